"""The result types of evidence."""

from typing import Any, NamedTuple

from lexspan.core.span import Span


class Highlight(Span):
    """A span that supports a label. Its score, from 0 to 1, says how surely."""

    __slots__ = ("_label", "_score")

    def __init__(self, start: int, end: int, text: str, label: str, score: float) -> None:
        super().__init__(start, end, text)
        self._label, self._score = label, score

    @property
    def label(self) -> str:
        return self._label

    @property
    def score(self) -> float:
        return self._score

    def __repr__(self) -> str:
        place = f"start={self.start}, end={self.end}, text={self.text!r}"
        return f"Highlight({place}, label={self.label!r}, score={self.score})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.start, self.end, self.text, self.label, self.score)


class Suggestion(NamedTuple):
    """A label that may apply to a text. Its score, from 0 to 1, says how surely."""

    label: str
    score: float
    highlights: list[Highlight]
