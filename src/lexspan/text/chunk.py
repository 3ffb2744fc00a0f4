"""The result type of chunking."""

from collections.abc import Iterable
from typing import Any, Literal

from lexspan.text.definition import Definition
from lexspan.text.span import Span
from lexspan.text.unit import Unit

ChunkKind = Literal["text", "table", "contents", "footnotes"]


class Chunk(Span):
    """A span for a search index.

    Attributes:
        path: The number and heading of each unit that holds it, from the outermost.
        citation: Such as "Article 6(1)(a)", or None outside any numbered unit.
        context: The headings and lead-ins above it, a line each. Index it with the text.
        pages: Those of a PDF that it lies on.
        kind: "text", or "table", "contents" or "footnotes" if it holds nothing else.
        refers_to: The units that its references point at, each once. None unless it was made with `links=True`.
        definitions: Those of the defined terms that it uses, each once. None as for `refers_to`.
    """

    __slots__ = ("citation", "context", "definitions", "kind", "pages", "path", "refers_to")

    def __init__(
        self,
        start: int,
        end: int,
        text: str,
        path: Iterable[str] = (),
        citation: str | None = None,
        context: str = "",
        pages: Iterable[int] = (),
        kind: ChunkKind = "text",
        refers_to: list[Unit] | None = None,
        definitions: list[Definition] | None = None,
    ) -> None:
        super().__init__(start, end, text)
        self.path, self.citation, self.context, self.pages, self.kind = list(path), citation, context, list(pages), kind
        self.refers_to, self.definitions = refers_to, definitions

    def __repr__(self) -> str:
        return f"Chunk(start={self.start}, end={self.end}, text={self.text!r}, citation={self.citation!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        own = self.path, self.citation, self.context, self.pages, self.kind, self.refers_to, self.definitions
        return type(self), (self.start, self.end, self.text, *own)
