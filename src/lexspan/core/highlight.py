"""The result type of evidence."""

from typing import Any

from lexspan.core.span import Span


class Highlight(Span):
    """A span that supports a label. Its score, from 0 to 1, is the mean probability that its words do."""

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
