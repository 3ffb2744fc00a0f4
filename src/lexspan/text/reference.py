"""The result type of cross-references."""

from typing import Any

from lexspan.text.span import Span
from lexspan.text.unit import Unit


class Reference(Span):
    """Words that point at a unit, such as "Section 8.2" or "paragraph 37 above".

    Attributes:
        target: The unit of this document that it points at. It is None if the reference points into another
            instrument, is broken, or could mean several units.
        is_broken: Whether it names no other instrument, and yet this document has no such unit.
    """

    __slots__ = ("is_broken", "target")

    def __init__(self, start: int, end: int, text: str, target: Unit | None = None, is_broken: bool = False) -> None:
        super().__init__(start, end, text)
        self.target, self.is_broken = target, is_broken

    def __repr__(self) -> str:
        place = f"start={self.start}, end={self.end}, text={self.text!r}"
        return f"Reference({place}, target={self.target!r}{', is_broken=True' * self.is_broken})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.start, self.end, self.text, self.target, self.is_broken)
