"""Finds a splitter's missed and false boundaries, and sorts them into kinds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import regex

from lexspan.languages.data import words_for
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.fast.word_lists import Role, abbreviations_of
from lexspan.sentences.tagging import LINE_END
from lexspan.text.letters import pattern_of
from lexspan.text.markers import LONGEST_HEADING, is_marker
from lexspan.text.offsets import Offsets

MISTAKE_KINDS = ABBREVIATION, CITATION, HEADING, LIST, LINE_WRAP, OTHER = (
    "abbreviation",
    "citation or bracket",
    "heading",
    "list",
    "line wrap",
    "other",
)
REACH = 200  # characters to each side that decide the kind
CONTEXT = 60  # characters to each side that are shown
LONGEST_UNLISTED = 6  # characters of an unknown word that is taken for an abbreviation after a false cut

LAST_WORD = re.compile(r"[^\W\d]+(\.[^\W\d]+)*\.\Z")
PLAIN_WORD = re.compile(r"[^\W\d]++(?!\.)")
OPEN_BRACKET = re.compile(r"[(\[][^)\]]*\Z")
SIGNAL = pattern_of(word for word in words_for("citation_signals") if word[0].isupper())
CITES = regex.compile(rf"[(\[§¶]|{SIGNAL}(?!\w)|\d+ \p{{Lu}}[\w.]*\. ?\d")
ENDS_CITATION = re.compile(r"[)\]]\W?\Z|[§¶] ?[\d.]+\Z")
STOP = re.compile(r"""[.?!:;,]["'”’»)\]]*\Z""")


@dataclass(frozen=True)
class Mistake:
    id: str
    offset: int  # the end of the text before the boundary
    error: str  # missed or false
    kind: str
    before: str
    after: str


def find_mistakes(gold: Iterable[Labelled], predictions: Iterable[list[Offsets]]) -> Iterator[Mistake]:
    for document, spans in zip(gold, predictions, strict=True):
        text = document.text
        true, found = boundaries(text, document.spans), boundaries(text, spans)
        plain_words = set(PLAIN_WORD.findall(text.lower()))
        for at in sorted(true ^ found):
            missed = at in true
            kind = kind_of(text[max(at - REACH, 0) : at], text[at : at + REACH], missed, plain_words)
            before, after = text[max(at - CONTEXT, 0) : at], text[at : at + CONTEXT]
            yield Mistake(document.id, at, "missed" if missed else "false", kind, before, after)


def boundaries(text: str, spans: Iterable[Offsets]) -> set[int]:
    """Where a span starts or ends, moved back over white space, other than at the text's two ends."""
    edges = set()
    for edge in (edge for span in spans for edge in span):
        while edge and text[edge - 1].isspace():
            edge -= 1
        edges.add(edge)
    return edges - {0, len(text.rstrip())}


def kind_of(before: str, after: str, missed: bool, plain_words: set[str]) -> str:
    """Sorts a mistake by the first rule that fits the text on its two sides. The result is only a rough guide."""
    following = after.lstrip()
    broken = LINE_END.search(after, 0, len(after) - len(following))
    line = LINE_END.split(before)[-1].strip()
    opening = following.split(maxsplit=1)[0] if following else ""
    marker_follows = broken and opening[-1:] in (*".)-–•*º°",) and is_marker(opening, True)
    if is_marker(line, True) or marker_follows:
        return LIST
    if broken and not STOP.search(before):
        is_title = len(line) <= LONGEST_HEADING and not line[0].islower() and not opening[:1].islower()
        return HEADING if missed and is_title else LINE_WRAP
    word = match[0].lower() if (match := LAST_WORD.search(before)) else ""
    if len(word) == 2 or word.count(".") > 1 or word in listed_abbreviations():
        return ABBREVIATION
    if OPEN_BRACKET.search(before) or CITES.match(following) or ENDS_CITATION.search(before):
        return CITATION
    if not missed and 0 < len(word) <= LONGEST_UNLISTED and word[:-1] not in plain_words:
        return ABBREVIATION
    return LINE_WRAP if broken and before.endswith(",") else OTHER


@cache
def listed_abbreviations() -> set[str]:
    listed = abbreviations_of(None, reading=False)
    return {word.lower() for word in listed[Role.LEADING] + listed[Role.CLOSING]}
