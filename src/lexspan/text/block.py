"""A paragraph, heading or other part of a document's layout."""

from typing import Literal, NamedTuple

from lexspan.text.offsets import Offsets

BlockKind = Literal["paragraph", "heading", "list_item", "table_row", "footnote", "contents"]


class Block(NamedTuple):
    """``document.text[block.start:block.end]`` is its text. In a table row, tabs part the cells."""

    start: int
    end: int
    kind: BlockKind = "paragraph"
    level: int = 0  # of a heading or a list item, from 1; 0 where the file does not say
    number: str | None = None  # as printed at its start
    page: int | None = None  # on which it starts, from 1
    mark: Offsets | None = None  # of a footnote: where the text refers to it
