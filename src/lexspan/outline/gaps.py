"""How good a place each gap in a text is to cut it, as far as the words on its two sides tell."""

import re
from functools import lru_cache

from lexspan.text.markers import PROSE, is_heading, marker_at

LONGEST_CITATION = 600  # characters
BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
SIGNAL = re.compile(
    r"\(?((But )?([Ss]ee|[Cc]f\.)|Accord\b|Compare .* with|E\.g\.|Id\.|Ibid|Pp?\. \d"
    r"|Vgl\.|Siehe|Ebd\.|Cfr\.|Voir|V[ée]ase|Vid\.|Vide|Vedi)(?!\w)"
)
RUNNING_WORDS = re.compile(r"(?: [a-zß-ÿ]{2,}){5} ")
FIGURE = re.compile("[0-9]")
IN_BRACKETS = re.compile(r"[(\[][^()]*(\([^()]*\)[^()]*)*[)\]]\.?")
# Up to the last end of a clause, of a part of one, and of a word. A number stays with its sign.
INNER_CUTS = [re.compile(rf"(?s).*{mark}(?=\s)") for mark in ("[;:–—]", r"(?:[;:–—,]|[^()]{5}\))", r"[^\s§¶]", r"\S")]


class Gap:
    """From the worst place to cut to the best. At the edge of a unit it is TOP, less the unit's depth."""

    HEAD = 0  # after a unit's number or heading
    INNER = 1  # inside a sentence
    BOUND = 2  # inside a row, before a citation, or after what looks like a heading
    LEAD_IN = 3  # after a colon
    SENTENCE = 4
    PARAGRAPH = 5
    SECTION = 6  # before what looks like a heading
    TOP = 10**9
    WALL = TOP + 1  # which no chunk crosses


@lru_cache(maxsize=256)
def breaks_in(spaces: str) -> int:
    return len(BREAK.findall(spaces))


def looks_like_heading(sentence: str, ends_line: bool) -> bool:
    """Of a sentence that starts a line."""
    return is_heading(sentence, ends_line) and not SIGNAL.match(sentence)


def is_citation(sentence: str, starts_line: bool) -> bool:
    """It opens with a signal, stands in brackets, or has numbers and next to no prose."""
    if SIGNAL.match(sentence):
        return True
    if len(sentence) > LONGEST_CITATION:
        return False
    bare = sentence.partition(" (")[0]
    has_numbers = "." in sentence[:-1] and not RUNNING_WORDS.search(bare) and FIGURE.search(bare)
    if not (IN_BRACKETS.fullmatch(sentence) or (has_numbers and 5 * len(PROSE.findall(bare)) < len(bare.split()))):
        return False
    marker = marker_at(sentence)
    return not marker or not (starts_line or ")" in marker.frame or not marker.numeral)


def inner_cut(text: str, start: int, limit: int) -> int | None:
    """The best end up to `limit` for a part of a sentence. A clause in the first half counts only as a comma does."""
    earliest = [(start + limit) // 2, start, start, start]
    for pattern, first in zip(INNER_CUTS, earliest, strict=True):
        if found := pattern.match(text, first, limit + 1):
            return found.end()
    return None
