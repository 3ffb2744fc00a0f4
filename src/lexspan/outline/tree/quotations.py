"""Finds the passages that a text quotes whole, such as the articles that an amendment inserts."""

import re
from collections import deque
from collections.abc import Iterator

from lexspan.languages.data import words_for
from lexspan.text.markers import marker_at
from lexspan.text.offsets import Offsets

PAIRS = {*words_for("quotation_marks"), '""', '“"', '"”'}  # of an opening and a closing mark
MARKS = '“”«»„‘’"'
LONGEST_STRAIGHT = 5000  # characters between straight marks, which are easily paired wrongly
LONGEST_TERM = 200  # characters
DEEPEST = 8  # quotations within each other
BREAKS = "\n\r\f\v\x85\u2028\u2029"
LINE_END = re.compile(rf"(?s).{{0,7}}?\s*?(?:[{BREAKS}]|\Z)")  # a few characters may follow the mark, as in `”; and`


def quotations_in(text: str) -> tuple[list[Offsets], list[int]]:
    """The offsets of each quotation that is set off and ends a line, and where each that is never closed starts."""
    quotations = []
    opened: deque[int] = deque(maxlen=DEEPEST)
    set_off = set()  # the starts of those that are set off and not yet closed
    for at in sorted(at for mark in MARKS for at in offsets_of(mark, text)):
        mark, opener = text[at], text[opened[-1]] if opened else ""
        if mark == "’" and (opener != "‘" or text[at + 1 : at + 2].isalpha()):
            continue  # an apostrophe
        if (
            mark == "’"
            and opened[-1] in set_off
            and at - opened[-1] > LONGEST_TERM
            and not LINE_END.match(text, at + 1)
        ):
            continue  # one that ends a word, as in "the parties’ rights"
        if opens(text, at, opener):
            opened.append(at)
            if is_set_off(text, at):
                set_off.add(at)
            continue
        while opened and text[opened[-1]] + mark not in PAIRS:
            opened.pop()
        if opened and (start := opened.pop()) in set_off:
            set_off.remove(start)
            if LINE_END.match(text, at + 1) and (mark != '"' or is_paired_surely(text, start, at)):
                quotations.append((start, at))
    return quotations, sorted(set_off)


def is_paired_surely(text: str, start: int, end: int) -> bool:
    """Of two straight marks. An amendment may be of any length, and opens with the number of what it inserts."""
    return end - start <= LONGEST_STRAIGHT or marker_at(text, start + 1) is not None


def offsets_of(mark: str, text: str) -> Iterator[int]:
    """`find` is many times faster than a pattern."""
    at = -1
    while (at := text.find(mark, at + 1)) >= 0:
        yield at


def opens(text: str, at: int, opener: str) -> bool:
    """`opener` is the mark of the innermost open quotation. Where the marks do not tell, the spaces beside them do."""
    mark = text[at]
    if mark == "’" or (mark == "”" and opener):
        return False
    if mark == "„" or (mark == "“" and opener != "„") or (mark == "«" and opener != "»"):
        return True
    previous, following = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    return (previous.isspace() or previous in "([—“«„‘") and not (following.isspace() or following in ".,;")


def is_set_off(text: str, start: int) -> bool:
    """Whether it opens a line or follows a colon."""
    while start and text[start - 1].isspace() and text[start - 1] not in BREAKS:
        start -= 1
    return not start or text[start - 1] in BREAKS + ":—"
