"""The result types of evidence."""

from typing import Any, NamedTuple

from lexspan.text.span import Span

SAFETY = "Personal safety"
URGENT_FROM = 0.5  # the score from which an urgent label applies, whatever the others' cut-off
SURE_FROM = 0.7  # a label with a lower score is doubtful
LIMITS = "This sorts requests, and gives no legal advice. It can miss danger, and replaces no reading by a person."
DETAILS = "citation", "pages", "value", "value_note", "value_sources"


class Highlight(Span):
    """A span that supports a label. Its score, from 0 to 1, says how surely.

    Its other attributes do not count when two highlights are compared.

    Attributes:
        citation, pages: As a chunk's.
        value: What a contract's clause comes to: an ISO date, a period such as "30 days", a name, or a cap.
        value_note: How the value was worked out, if the contract does not state it.
        value_sources: The definitions and other passages that were followed to reach the value.
    """

    __slots__ = ("_label", "_score", "citation", "pages", "value", "value_note", "value_sources")

    def __init__(self, start: int, end: int, text: str, label: str, score: float) -> None:
        super().__init__(start, end, text)
        self._label, self._score = label, score
        self.citation: str | None = None
        self.pages: list[int] = []
        self.value: str | None = None
        self.value_note: str | None = None
        self.value_sources: list[Highlight] = []

    @property
    def label(self) -> str:
        return self._label

    @property
    def score(self) -> float:
        return self._score

    def __repr__(self) -> str:
        place = f"start={self.start}, end={self.end}, text={self.text!r}"
        value = f", value={self.value!r}" if self.value else ""
        return f"Highlight({place}, label={self.label!r}, score={self.score}{value})"

    def to_dict(self) -> dict[str, Any]:
        """As plain values, fit for JSON. It has the keys of a value only if it has one."""
        names = "start", "end", "text", "label", "score", "citation", "pages"
        own = {name: getattr(self, name) for name in names}
        if self.value:
            sources = [source.to_dict() for source in self.value_sources]
            own |= {"value": self.value, "value_note": self.value_note, "value_sources": sources}
        return own

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values(), (None, {name: getattr(self, name) for name in DETAILS})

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
