"""Says where in an outline a stretch of text lies, and cites it."""

from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from lexspan.outline.tree.outline import Outline

LONGEST_GAP = 8  # characters between a heading and the number on the line below it


class Place(NamedTuple):
    unit: int  # the innermost that holds the stretch, or -1
    citation: str | None


class Places:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.openings = list(map(self._opening, range(len(outline))))
        self.title = cache(self._title)
        self._paths: dict[int, tuple[str, ...]] = {-1: ()}

    def _opening(self, unit: int) -> int:
        """Its start, or that of its heading where that stands on the line above."""
        text, start, heading = self.outline.text, self.outline.starts[unit], self.outline.headings[unit]
        if not heading or heading in text[start : self.outline.head_ends[unit]]:
            return start
        earliest = max(start - len(heading) - LONGEST_GAP, self.outline.head_ends[unit - 1] if unit else 0)
        found = text.rfind(heading, earliest, start)
        return start if found < 0 else found

    def unit_at(self, offset: int) -> int:
        unit = bisect_right(self.openings, offset) - 1
        while unit >= 0 and self.outline.ends[unit] <= offset:
            unit = self.outline.parents[unit]
        return unit

    def furthest_end(self, start: int) -> int:
        """For a stretch from here that does not run out of the middle of a unit, or of a preamble."""
        unit = self.unit_at(start)
        if unit < 0:
            following = bisect_right(self.openings, start)
            return self.openings[following] if following < len(self.openings) else len(self.outline.text)
        while unit >= 0 and self.openings[unit] == start:
            unit = self.outline.parents[unit]
        return self.outline.ends[unit] if unit >= 0 else len(self.outline.text)

    def of(self, start: int, end: int) -> Place:
        """A stretch over several siblings is cited from the first to the last."""
        outline = self.outline
        unit, first = self.unit_at(start), -1
        while unit >= 0 and end < outline.ends[unit] and self._only_heading_follows(unit, start, end):
            unit += 1  # a chapter's heading with its first article is cited as that article
        while unit >= 0 and outline.ends[unit] < end:
            unit, first = outline.parents[unit], unit
        whole = self._cited(unit)
        last = bisect_right(self.openings, end - 1) - 1
        if first < 0 and not whole:
            first = max(bisect_right(self.openings, start), unit + 1)
        if not 0 <= first <= last or (whole and outline.ends[last] < end):
            return Place(unit, whole)
        while outline.parents[last] > unit:  # a parent comes before its children
            last = outline.parents[last]
        return Place(unit, range_of(self._cited(first), self._cited(last), whole))

    def _only_heading_follows(self, unit: int, start: int, end: int) -> bool:
        """Between the start and the unit's first child."""
        child = unit + 1
        if child == len(self.outline) or self.outline.parents[child] != unit:
            return False
        return start <= self.openings[child] <= self.outline.body_starts[unit] < end

    def _cited(self, unit: int) -> str | None:
        return self.outline.citation(unit) if unit >= 0 else None

    def _title(self, unit: int) -> str:
        return " ".join(f"{self.outline.numbers[unit] or ''} {self.outline.headings[unit] or ''}".split())

    def path(self, unit: int) -> tuple[str, ...]:
        unknown = []
        while unit not in self._paths:
            unknown.append(unit)
            unit = self.outline.parents[unit]
        for child in reversed(unknown):
            self._paths[child] = (*self._paths[unit], self.title(child))
            unit = child
        return self._paths[unit]


def range_of(first: str | None, last: str | None, whole: str | None) -> str | None:
    """As in "Article 6(1)(a)–(c)" and "§ 5 – § 7"."""
    if not first or not last or first == last:
        return first or last
    if whole in (first, last):
        return whole
    if whole and first.startswith(f"{whole}(") and last.startswith(f"{whole}("):
        return f"{first}–{last.removeprefix(whole)}"
    return f"{first} – {last}"
