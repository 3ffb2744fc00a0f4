"""A paragraph, heading or other part of a document's layout."""

from typing import Literal, NamedTuple

from lexspan.text.offsets import Offsets

BlockKind = Literal["paragraph", "heading", "list_item", "table_row", "footnote", "contents"]
# A judgment's "paragraph" is cited by its own number. A "heading" is a unit whose number is not cited, and an
# "addition" an annex or a separate opinion.
Opens = Literal["nothing", "unit", "paragraph", "heading", "addition"]

Link = tuple[int, int, int | None]


class Block(NamedTuple):
    """``document.text[block.start:block.end]`` is its text.

    Attributes:
        level: Of a heading, or of a list item within its own list, from 1. It is 0 where the file does not say.
        number: As printed at its start.
        page: On which it starts, from 1.
        mark: Of a footnote: where the text refers to it.
        parent: The index in `document.blocks` of the stated list item that encloses it, or else of the stated heading
            that it lies under. In Word, a list of its own under a clause has only the heading, as the file does not
            tie it to the clause. Word's lists also count on across headings, so one may stand between two siblings.
        cells: Of a table row: the offsets of each cell's text.
        stated: Whether the file itself makes it a heading or list item, as Word's styles and numbering, HTML's tags
            and Markdown's "#" do. If not, its kind and number were inferred from the form of its text.
        counted: Whether the file's own counter gives its number, as Word's numbering, an `ol` or a CSS counter does.
            A bullet is not counted. Nor is a number that was typed, even into a stated heading or item: "2024" in the
            heading "2024 Budget" only looks like one.
        opens: What it opens in the outline, if the file states its whole tree, as legal XML does. Its `parent` is then
            the block that opens the unit around it. In other files it is None, and the outline is inferred.
        heading: The offsets of the heading of the unit that it `opens`. A marginal note stands in the block before.
        opens_table: Whether it is a table's first row. This tells apart two tables with no text between them.
        links: Those that the file states, such as Word's REF fields: the start and end of each one's words, and the
            offset that it leads to. That is None if it leads into another instrument.
    """

    start: int
    end: int
    kind: BlockKind = "paragraph"
    level: int = 0
    number: str | None = None
    page: int | None = None
    mark: Offsets | None = None
    parent: int | None = None
    cells: tuple[Offsets, ...] = ()
    stated: bool = False
    counted: bool = False
    opens: Opens | None = None
    heading: Offsets | None = None
    opens_table: bool = False
    links: tuple[Link, ...] = ()
