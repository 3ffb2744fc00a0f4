"""Hands the search what a file states: the numbers that it counts, as facts, and its other blocks, as hints."""

from collections import Counter

from lexspan.outline.tree.candidates import Candidate, Hint, Kind
from lexspan.outline.tree.openings import Opening
from lexspan.outline.tree.styles import SERIES, STYLES, Reading, readings_of
from lexspan.text.block import Block
from lexspan.text.markers import Marker, marker_at
from lexspan.text.numerals import INSERTIONS

BELOW_HEADINGS = 10  # a list's levels count on from here


def counted_openings(blocks: list[Block], language: str | None) -> dict[int, Opening]:
    """By its offset, the number of each heading or item that the file counts."""
    openings: dict[int, Opening] = {}
    counted_above: list[Block | None] = []  # for each block, the nearest counted one that it lies in
    positions: Counter[tuple[int | None, str]] = Counter()  # how many items and headings each parent has had
    for block in blocks:
        above = None
        if block.parent is not None and 0 <= block.parent < len(counted_above):
            above = blocks[block.parent] if blocks[block.parent].start in openings else counted_above[block.parent]
        counted_above.append(above)
        if block.counted and block.number and block.kind in ("heading", "list_item"):
            positions[block.parent, block.kind] += 1
            position = positions[block.parent, block.kind]
            opening = openings[block.start] = opening_of(block.number, block.kind, position, language)
            opening.mark_counted(above.start if above else -1, above is not None and is_child(block, above))
    return openings


def opening_of(number: str, kind: str, position: int, language: str | None) -> Opening:
    """A number that the grammar does not know, such as "Req-1", is read as the position among its siblings."""
    marker = marker_at(f"{number} Xy", 0, language)
    if marker and marker.text_start > len(number) and (readings := readings_of(marker, number, language)):
        return Opening(marker._replace(end=len(number)), number, readings)
    style = STYLES.index("other heading" if kind == "heading" else "other item")
    reading = Reading(style, Kind.FIGURE, SERIES.index("1"), 0, (position * INSERTIONS,))
    return Opening(Marker(0, len(number), "", number, ".", len(number) + 1), number, [reading])


def is_child(block: Block, above: Block) -> bool:
    """Whether no unit can stand between them. One may between a heading and a list, such as a clause that was typed."""
    return above.kind == "list_item" or block.kind == "heading"


def note_blocks(text: str, candidates: list[Candidate], blocks: list[Block], are_all: bool) -> None:
    """Tells each candidate whether a heading or a numbered block starts there, and at what level.

    Markdown's headings are not all of a text's blocks, so they say nothing of its other lines.
    """
    levels = {}
    for block in blocks:
        if block.kind == "heading" or block.number:
            opening = text[block.start : block.start + 12]
            start = block.start + len(opening) - len(opening.lstrip("#*_ "))
            levels[start] = block.level + BELOW_HEADINGS if block.kind != "heading" and block.level else block.level
    for candidate in candidates:
        if candidate.start in levels:
            candidate.note_block(Hint.SHOWN, levels[candidate.start])
        elif are_all:
            candidate.note_block(Hint.NOT_SHOWN, 0)
