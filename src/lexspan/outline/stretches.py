"""Finds the stretches of a document that are no running text: tables, tables of contents and footnotes."""

from typing import NamedTuple

from lexspan.outline.tree.outline import Outline
from lexspan.text.chunk import ChunkKind
from lexspan.text.document import Document
from lexspan.text.offsets import Offsets

KINDS: dict[str, ChunkKind] = {"table_row": "table", "footnote": "footnotes"}


class Stretch(NamedTuple):
    start: int
    end: int
    kind: ChunkKind
    rows: list[Offsets]  # or notes. Each is best kept whole


def stretches_of(document: Document, outline: Outline) -> list[Stretch]:
    """They are in order and do not overlap. A table of contents that is laid out as a table counts as contents."""
    found = [Stretch(start, end, "contents", []) for start, end in outline.contents] + tables_and_notes(document)
    apart: list[Stretch] = []
    for stretch in sorted(found, key=lambda stretch: stretch.start):
        if apart and stretch.start < apart[-1].end and stretch.kind == "contents":
            apart.pop()
        if not apart or stretch.start >= apart[-1].end:
            apart.append(stretch)
    return apart


def tables_and_notes(document: Document) -> list[Stretch]:
    """Each is a run of one table's rows, or of notes, with only white space between them."""
    runs: list[tuple[ChunkKind, list[Offsets]]] = []
    end = 0
    for block in document.marked_blocks:
        if kind := KINDS.get(block.kind):
            if block.opens_table or not runs or runs[-1][0] != kind or document.text[end : block.start].strip():
                runs.append((kind, []))
            runs[-1][1].append((block.start, block.end))
            end = block.end
    return [Stretch(rows[0][0], rows[-1][1], kind, rows) for kind, rows in runs]
