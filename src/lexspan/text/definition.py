"""The result type of definitions."""

from typing import Any

from lexspan.text.span import Span


class Definition(Span):
    """The passage that defines a term: an entry with its list, a table's row, or the sentence that names something.

    Attributes:
        term: Without its quotation marks. It lies inside the passage.
    """

    __slots__ = ("_source", "term")

    def __init__(self, source: str, start: int, end: int, term: Span) -> None:
        """`source` is the document's text. It is sliced on demand, as one long sentence may define many terms."""
        super().__init__(start, end, "")
        self._source, self.term = source, term

    @property
    def text(self) -> str:
        return self._source[self.start : self.end]

    def __repr__(self) -> str:
        return f"Definition(start={self.start}, end={self.end}, term={self.term.text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._source, self.start, self.end, self.term)

    def __hash__(self) -> int:
        return hash((self.start, self.end, self.term))
