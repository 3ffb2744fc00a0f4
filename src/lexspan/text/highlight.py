"""The result types of evidence."""

from typing import Any, NamedTuple

from lexspan.text.span import Span

SAFETY = "Personal safety"
URGENT_FROM = 0.5  # the score from which an urgent label applies, whatever the others' cut-off
SURE_FROM = 0.7  # a label with a lower score is doubtful
LIMITS = "This sorts requests, and gives no legal advice. It can miss danger, and replaces no reading by a person."


class Highlight(Span):
    """A span that supports a label. Its score, from 0 to 1, says how surely.

    Its `citation` and `pages` are as a chunk's, and do not count when two highlights are compared.
    """

    __slots__ = ("_label", "_score", "citation", "pages")

    def __init__(self, start: int, end: int, text: str, label: str, score: float) -> None:
        super().__init__(start, end, text)
        self._label, self._score = label, score
        self.citation: str | None = None
        self.pages: list[int] = []

    @property
    def label(self) -> str:
        return self._label

    @property
    def score(self) -> float:
        return self._score

    def __repr__(self) -> str:
        place = f"start={self.start}, end={self.end}, text={self.text!r}"
        return f"Highlight({place}, label={self.label!r}, score={self.score})"

    def to_dict(self) -> dict[str, Any]:
        """As plain values, fit for JSON."""
        names = "start", "end", "text", "label", "score", "citation", "pages"
        return {name: getattr(self, name) for name in names}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values(), (None, {"citation": self.citation, "pages": self.pages})

    def _values(self) -> tuple[int, int, str, str, float]:
        return self.start, self.end, self.text, self.label, self.score

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Highlight) and self._values() == other._values()

    __hash__ = Span.__hash__


class Suggestion(NamedTuple):
    """A label that may apply to a text. Its score, from 0 to 1, says how surely."""

    label: str
    score: float
    highlights: list[Highlight]

    def to_dict(self) -> dict[str, Any]:
        """As plain values, fit for JSON."""
        return {"label": self.label, "score": self.score, "highlights": [x.to_dict() for x in self.highlights]}
