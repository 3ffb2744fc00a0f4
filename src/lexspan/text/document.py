"""A text with what its file says about it."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from lexspan.languages.detection import language_of
from lexspan.text.block import Block
from lexspan.text.errors import InputError
from lexspan.text.plain import blocks_in, marked_blocks_in
from lexspan.text.span import Span
from lexspan.text.warnings import DocumentWarning


class Document:
    """What `lexspan.read` returns. It goes wherever a text does, and offsets then count in its `text`.

    Attributes:
        text: The body in reading order, and then the footnotes.
        blocks: Its paragraphs, headings, list items, table rows, footnotes and lines of contents, in order.
        warnings: What could not be read, or may have been read wrongly. Each is a string with a `code`.
    """

    def __init__(
        self,
        text: str,
        blocks: Iterable[Block] | None = None,
        warnings: Iterable[str] = (),
        page_starts: Iterable[tuple[int, int]] = (),
    ) -> None:
        self.text = text
        self.warnings = [each if isinstance(each, DocumentWarning) else DocumentWarning(each) for each in warnings]
        self.given_blocks = None if blocks is None else list(blocks)  # plain text has none
        self.page_starts = list(page_starts)  # each offset at which the page changes, with the new page

    @cached_property
    def blocks(self) -> list[Block]:
        return blocks_in(self.text) if self.given_blocks is None else self.given_blocks

    @cached_property
    def marked_blocks(self) -> list[Block]:
        """The same, but of a plain text only the headings and table rows, which are far quicker to find."""
        return marked_blocks_in(self.text) if self.given_blocks is None else self.given_blocks

    @cached_property
    def language(self) -> str | None:
        """Its ISO 639 code, such as "de", or None if the text does not tell."""
        return language_of(self.text)

    def pages_of(self, span: Span) -> list[int]:
        """The pages of a PDF that a span lies on, counted from 1."""
        first, last = (bisect_right(self.page_starts, at, key=lambda x: x[0]) for at in (span.start, span.end - 1))
        return sorted({page for _, page in self.page_starts[first - 1 : last]})

    def __repr__(self) -> str:
        return f"<Document of {len(self.text):,} characters: {self.text[:40]!r}, warnings={self.warnings}>"


def text_of(source: object) -> str:
    if type(source) is str:
        return source
    if isinstance(source, str):
        return str.__str__(source)  # the compiled code takes no subclass, such as NumPy's
    if isinstance(source, Document):
        return source.text
    raise InputError(f"the text must be a str or a Document from lexspan.read, not {type(source).__name__}")


def document_of(source: object) -> Document:
    return source if isinstance(source, Document) else Document(text_of(source))
