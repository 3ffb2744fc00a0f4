"""Finds the blocks of plain text and Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from lexspan.text.block import Block, BlockKind
from lexspan.text.markers import PAUSE, STOP, is_heading, marker_at
from lexspan.text.offsets import Offsets
from lexspan.text.parents import Parents

LINE = re.compile(r"\S(?:[^\r\n\f]*\S)?")
MARKDOWN_HEADING = re.compile(r"(#{1,6}) +")
TABLE_ROW = re.compile(r"\|.*\||[^\t]+\t[^\t]*\t.*")
CELL_BETWEEN_PIPES = re.compile(r"\|\s*+((?:\\.|[^|])*+)(?=\|)")
CONTENTS_LINE = re.compile(r"(?:\.{4}|(?:\. ){4}|…{2})[. ]{0,3}\s*+(?:\d{1,4}|[ivx]{1,5})\Z")
SHORTEST_WRAPPED = 40  # characters of a line that may go on in the next


def blocks_in(text: str) -> Iterator[Block]:
    parents = Parents()
    for start, end in unwrapped_lines(text):
        block = block_of(text, start, end)
        yield block._replace(parent=parents.of_next(block))


def unwrapped_lines(text: str) -> Iterator[Offsets]:
    """Lines that were wrapped count as one."""
    start = end = 0
    last = ""
    for line in LINE.finditer(text):
        if last and not goes_on(last, text[end : line.start()], line[0]):
            yield start, end
            last = ""
        if not last:
            start = line.start()
        last, end = line[0], line.end()
    if last:
        yield start, end


def goes_on(line: str, gap: str, following: str) -> bool:
    if (gap.count("\n") or gap.count("\r")) > 1 or kind_by_form(line) or kind_by_form(following):
        return False
    is_closed = bool(STOP.search(line) or PAUSE.search(line)) or line.endswith((":", "—"))
    if marker_at(following):
        return not is_closed and len(line) >= SHORTEST_WRAPPED and not is_heading(following)
    return following[0].islower() or (len(line) >= SHORTEST_WRAPPED and not STOP.search(line))


def kind_by_form(line: str) -> BlockKind | None:
    """Of a line that is a block by itself."""
    if MARKDOWN_HEADING.match(line):
        return "heading"
    if CONTENTS_LINE.search(line[-30:]):
        return "contents"
    return "table_row" if TABLE_ROW.fullmatch(line) else None


def block_of(text: str, start: int, end: int) -> Block:
    own = text[start:end]
    hashes = MARKDOWN_HEADING.match(own)
    kind, number = kind_and_number(own[hashes.end() :] if hashes else own)
    kind = kind_by_form(own) or kind
    if kind == "table_row":
        is_piped = own[0] == own[-1] == "|"
        return Block(
            start, end, kind, 0, number, cells=(cells_between_pipes if is_piped else cells_between_tabs)(own, start)
        )
    return Block(start, end, kind, len(hashes[1]) if hashes else 0, number, stated=bool(hashes))


def cells_between_tabs(row: str, start: int) -> tuple[Offsets, ...]:
    """`start` is the row's offset."""
    cells = []
    for cell in row.split("\t"):
        cells.append((start, start + len(cell)))
        start += len(cell) + 1
    return tuple(cells)


def cells_between_pipes(row: str, start: int) -> tuple[Offsets, ...]:
    cells = CELL_BETWEEN_PIPES.finditer(row)
    return tuple((start + cell.start(1), start + cell.start(1) + len(cell[1].rstrip())) for cell in cells)


def kind_and_number(paragraph: str) -> tuple[BlockKind, str | None]:
    """For a paragraph of which nothing is known but its text."""
    marker = marker_at(paragraph)
    is_plain_figure = marker and not (marker.division or marker.frame) and marker.numeral.isdigit()
    if marker and is_plain_figure and not paragraph[marker.text_start :][:1].isupper():
        marker = None  # as in "30 days later"
    number = paragraph[: marker.end] if marker else None
    if paragraph and is_heading(paragraph) and (marker or paragraph.isupper()):
        return "heading", number
    return ("list_item" if marker and not marker.division else "paragraph"), number


def tables_in(text: str) -> Iterator[list[Offsets]]:
    """The rows of each run of two or more. It is far quicker than finding every block."""
    if "\t" not in text and "|" not in text:
        return
    for is_table, lines in groupby(LINE.finditer(text), key=lambda line: bool(TABLE_ROW.fullmatch(line[0]))):
        if is_table and len(rows := [line.span() for line in lines]) > 1:
            yield rows
