"""Finds the parts of a document that are no running text: tables, tables of contents and footnotes."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lexspan.outline.tree.outline import Outline
from lexspan.text.chunk import ChunkKind
from lexspan.text.document import Document
from lexspan.text.offsets import Offsets
from lexspan.text.plain import tables_in

KINDS: dict[str, ChunkKind] = {"table_row": "table", "footnote": "footnotes"}


class Stretch(NamedTuple):
    start: int
    end: int
    kind: ChunkKind
    rows: list[Offsets]  # or notes. Each is best kept whole


def stretches_of(document: Document, outline: Outline) -> list[Stretch]:
    """In order, and apart. A table of contents that is laid out as a table counts as contents."""
    found = [Stretch(start, end, "contents", []) for start, end in outline.contents] + list(tables_and_notes(document))
    apart: list[Stretch] = []
    for stretch in sorted(found, key=lambda stretch: stretch.start):
        if apart and stretch.start < apart[-1].end and stretch.kind == "contents":
            apart.pop()
        if not apart or stretch.start >= apart[-1].end:
            apart.append(stretch)
    return apart


def tables_and_notes(document: Document) -> Iterator[Stretch]:
    if document.given_blocks is None:
        yield from (stretch_of("table", rows) for rows in tables_in(document.text))
    for kind, blocks in groupby(document.given_blocks or (), key=lambda block: block.kind):
        if kind in KINDS:
            yield stretch_of(KINDS[kind], [(block.start, block.end) for block in blocks])


def stretch_of(kind: ChunkKind, rows: list[Offsets]) -> Stretch:
    return Stretch(rows[0][0], rows[-1][1], kind, rows)
