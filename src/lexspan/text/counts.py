"""Counts that add up, and the precision, recall and F1 that follow from them."""

from collections.abc import Set
from dataclasses import dataclass


@dataclass(frozen=True)
class Counts:
    right: int = 0
    found: int = 0
    true: int = 0

    @classmethod
    def of(cls, found: Set[object], true: Set[object]) -> "Counts":
        return cls(len(found & true), len(found), len(true))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.found + other.found, self.true + other.true)

    @property
    def f1(self) -> float:
        return percent(2 * self.right, self.found + self.true)

    def figures(self) -> dict[str, float]:
        return {"precision": percent(self.right, self.found), "recall": percent(self.right, self.true), "f1": self.f1}


def percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
