"""What a reader says of each block, and the Document that these make."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lexspan.readers.links import with_links
from lexspan.text.block import Block, BlockKind
from lexspan.text.document import Document
from lexspan.text.offsets import Offsets
from lexspan.text.parents import Item, Parents
from lexspan.text.plain import cells_between_tabs, kind_and_number

BETWEEN_BLOCKS = "\n\n"
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")  # so that a footnote's mark never joins the number before it


class NoteMark(NamedTuple):
    """The mark of a footnote. Anchors and links travel in the same way."""

    start: int
    end: int
    note: Hashable


@dataclass
class Draft:
    """Offsets count in its own text. A tab follows a number that the file counts, and parts a row's cells."""

    text: str
    kind: BlockKind | None = None  # where the file does not say, the text's form decides
    level: int = 0
    number: str | None = None  # with which the text starts
    marks: list[NoteMark] = field(default_factory=list)
    note: Hashable = None  # of a footnote: the name by which its mark knows it
    page_starts: list[tuple[int, int]] = field(default_factory=list)  # from offset 0, in a file that has pages
    item: Item | None = None  # the innermost one that holds it
    stated: bool = False
    counted: bool = False
    opens_table: bool = False


def document_from(drafts: Iterable[Draft], warnings: Iterable[str] = ()) -> Document:
    """The footnotes go after the body, so that none lands inside a sentence."""
    in_order = sorted((draft for draft in drafts if draft.text.strip()), key=lambda draft: draft.kind == "footnote")
    blocks: list[Block] = []
    page_starts: list[tuple[int, int]] = []
    marks: dict[Hashable, Offsets] = {}
    parents = Parents()
    start = 0
    for draft in in_order:
        for mark in draft.marks:
            marks.setdefault(mark.note, (start + mark.start, start + mark.end))
        for offset, page in draft.page_starts:
            if not page_starts or page != page_starts[-1][1]:
                page_starts.append((start + offset, page))
        block = block_of(draft, start, marks.get(draft.note))
        blocks.append(block._replace(parent=parents.of_next(block, draft.item)))
        start += len(draft.text) + len(BETWEEN_BLOCKS)
    return Document(
        BETWEEN_BLOCKS.join(draft.text for draft in in_order), with_links(blocks, marks), warnings, page_starts
    )


def block_of(draft: Draft, start: int, mark: Offsets | None) -> Block:
    kind, number = ("table_row", None) if draft.kind == "table_row" else kind_and_number(draft.text)
    page = draft.page_starts[0][1] if draft.page_starts else None
    block = Block(start, start + len(draft.text), draft.kind or kind, draft.level, draft.number or number, page, mark)
    if draft.kind == "table_row":
        return block._replace(cells=cells_between_tabs(draft.text, start), opens_table=draft.opens_table)
    if draft.stated and draft.kind in ("heading", "list_item"):
        return block._replace(stated=True, counted=draft.counted)
    return block
