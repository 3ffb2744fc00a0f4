"""Finds what stands above each piece: its headings, and its list's lead-in or else the piece before."""

from array import array

from lexspan.evidence.pieces import WORD, Pieces
from lexspan.outline.tree.outline import Outline

NONE = (0, 0)
SHORT_LINE = 60  # characters of a piece that may be a heading which the outline lacks
LONGEST = 300  # characters of a heading or of the text before that count


def contexts_of(pieces: Pieces, outline: Outline) -> "array[int]":
    """For each piece, six starts and ends: its own, of two headings, of two short lines, and of what it follows."""
    headings, stretches = headings_of(outline), list[int]()
    line = earlier_line = before = NONE
    list_end = -1
    for piece, (start, end, unit, last) in enumerate(zip(*pieces, strict=True)):
        stretches += (start, end, *headings[unit], *line, *earlier_line, *before)
        if last > piece or piece >= list_end:
            before, list_end = (max(start, end - LONGEST), end), max(last, list_end)
        if end - start <= SHORT_LINE and WORD.search(outline.text, start, end):
            line, earlier_line = (start, end), line
    return array("q", stretches)


def headings_of(outline: Outline) -> dict[int, tuple[int, ...]]:
    """For each unit, the stretch of the nearest heading, and that of the next above it."""
    headings: dict[int, tuple[int, ...]] = {-1: NONE + NONE}
    for unit, (start, end, parent) in enumerate(zip(outline.starts, outline.head_ends, outline.parents, strict=True)):
        above = headings[parent]
        headings[unit] = (start, min(end, start + LONGEST), *above[:2]) if outline.headings[unit] else above
    return headings
