"""Finds the runs of citations in a text."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lexspan.outline.links.elements import Element
from lexspan.outline.links.grammar import POINTERS, Grammar
from lexspan.outline.links.paths import Cited, cited_in
from lexspan.outline.links.reader import Reader
from lexspan.outline.links.steps import PROVISIONS, RANKS, series_of
from lexspan.outline.tree.outline import Outline
from lexspan.outline.tree.source import lies_in

LONGEST_OPENING = 50  # characters before the first label
LIKE_A_NUMBER = re.compile(r"[(\[]?(?:\S*\d\S{0,3}|\w{1,4}\)|[IVX]+)\Z")


class Mention(NamedTuple):
    """A run of citations. The text from `earliest` to it holds no other, and no unit's own number."""

    start: int
    end: int
    cited: list[Cited]
    earliest: int

    @property
    def last_kind(self) -> str:
        """Of the outermost step of its last citation."""
        return self.cited[-1].path[0].kind


def mentions_in(outline: Outline, grammar: Grammar) -> Iterator[Mention]:
    """None holds a unit's own number, or lies in a table of contents."""
    text, starts = outline.text, outline.starts
    reader, done = Reader(grammar, text, 0), 0
    for anchor in grammar.anchors.starts_in(text, grammar.companions):
        if anchor >= reader.limit:
            following = bisect(starts, anchor)
            reader.limit = starts[following] if following < len(starts) else len(text)
            done = past_number(outline, following - 1) if following else 0
        if anchor >= done and (elements := elements_around(reader, anchor, done)):
            if (cited := cited_in(elements)) and not (outline.contents and lies_in(outline.contents, anchor)):
                yield Mention(cited[0].start, cited[-1].end, cited, done)
            done = cited[-1].end if cited else elements[-1].end


def past_number(outline: Outline, unit: int) -> int:
    """A marginal note may stand before it."""
    start, number = outline.starts[unit], outline.numbers[unit] or ""
    at = outline.text.find(number, start, outline.head_ends[unit])
    return at + len(number) if at >= 0 else start + 1


def elements_around(reader: Reader, anchor: int, earliest: int) -> list[Element]:
    """Those of the run that holds the word at `anchor`, or that stands right before it."""
    grammar, text = reader.grammar, reader.text
    before = text[anchor - 1 : anchor]
    if before.isdigit() and text[anchor].isalpha():
        return []
    is_one_letter = text[anchor].isalpha() and not text[anchor + 1 : anchor + 2].isalpha()
    if is_one_letter and (before in (".", "'", "’") or text[anchor : anchor + 2] == f"{text[anchor].upper()} "):
        return []  # the "s" of "Buyer's", "U.S." and "S 76th Street"
    window = max(earliest, anchor - LONGEST_OPENING)
    words = text[window:anchor].rsplit(None, 3)[-3:]
    lead = lead_of(grammar, words[-1]) if words else ""
    while lead == "link" and len(words) > 1:  # as in "2° de l'article"
        words.pop()
        lead = lead_of(grammar, words[-1]).replace("pointer", "")
    if lead == "pointer":
        if elements := reader.elements_at(text.rfind(words[-1].lstrip("("), window, anchor)):
            return elements if elements[0].steps[0].key or is_neighbour(elements[0]) else []
    elif lead == "number" and (opening := grammar.opening.search(text, window, anchor)):
        elements = reader.elements_at(opening.start())
        if elements and is_sure_opening(reader, elements, anchor):
            return elements
    return reader.elements_from(reader.labelled_at(anchor, ""))


def is_neighbour(element: Element) -> bool:
    """As "the preceding Article" is. "This Article" and "that section" lead nowhere new."""
    return element.steps[0].pointer in ("preceding", "following")


@lru_cache(maxsize=16384)
def lead_of(grammar: Grammar, word: str) -> str:
    """What a word before a label is: a "pointer", a "number", a "link" such as "of", or nothing."""
    if grammar.first_role(word.lstrip("("), POINTERS):
        return "pointer"
    if grammar.first_role(word, ("of", "determiners")):
        return "link"
    if len(word) == 1 and word.islower() and "5 a" in grammar.language.words.get("insertions", ()):
        return "number"  # as in "33 a §"
    return "number" if LIKE_A_NUMBER.match(word) or grammar.ordinals.has_word_at(word.lstrip("("), 0) else ""


def is_sure_opening(reader: Reader, elements: list[Element], anchor: int) -> bool:
    """A number with no label opens a reference only by its form: "2° de l'article 5", "[37] above", "5.2 below"."""
    first = elements[0]
    if first.steps[0].kind:
        return elements[-1].end > anchor
    number = reader.text[first.start : first.end]
    holder = next((element for element in elements if element.steps[0].kind), None)
    if holder and holder.start <= anchor:
        is_provision = RANKS[holder.steps[0].kind] >= RANKS[PROVISIONS[0]]
        return holder.joiner == "of" and is_provision and not number[-1].isdigit() and not first.steps[0].is_ordinal
    is_placed = reader.grammar.phrase("above", "below").match(reader.text, elements[-1].end)
    return bool(is_placed) and (number[0] in "([" or "1.1" in series_of(first.steps[0].key))
