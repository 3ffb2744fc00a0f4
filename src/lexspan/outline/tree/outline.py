"""A document's tree, as lists that are cheap to walk."""

from bisect import bisect_right
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from lexspan.outline.citations import Citations, Role
from lexspan.text.offsets import Offsets
from lexspan.text.unit import Unit
from lexspan.text.warnings import DocumentWarning


@dataclass(eq=False, repr=False)
class Outline:
    """Each list up to `body_starts` has an entry for each unit, in reading order. A parent precedes its children."""

    text: str
    language: str | None
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)  # of the unit with its children, without white space
    parents: list[int] = field(default_factory=list)  # -1 at the top
    numbers: list[str | None] = field(default_factory=list)
    headings: list[str | None] = field(default_factory=list)
    head_ends: list[int] = field(default_factory=list)  # past its number, its heading and their punctuation
    body_starts: list[int] = field(default_factory=list)  # of what follows: its text, its first child, or its end
    contents: list[Offsets] = field(default_factory=list)  # the tables of contents, in order
    roles: dict[int, Role] = field(default_factory=dict)  # of the units that are cited in a way of their own
    warnings: list[DocumentWarning] = field(default_factory=list)
    reads_as_judgment: bool = False  # by its words

    def __len__(self) -> int:
        return len(self.starts)

    def unit(self, index: int) -> Unit:
        if index not in self._units:
            self._units[index] = Unit(self, index)
        return self._units[index]

    def unit_at(self, at: int) -> int:
        """The index of the innermost unit that holds the offset, or -1."""
        unit = bisect_right(self.starts, at) - 1
        while unit >= 0 and self.ends[unit] <= at:
            unit = self.parents[unit]
        return unit

    def children(self, index: int) -> list[int]:
        """Those of -1 are the units at the top."""
        return self._children.get(index, [])

    def citation(self, index: int) -> str | None:
        return self._citations.of(index)

    @cached_property
    def is_judgment(self) -> bool:
        """By its words, or by a markup that gives it a judgment's paragraphs."""
        return self.reads_as_judgment or "paragraph" in self.roles.values()

    @cached_property
    def _units(self) -> dict[int, Unit]:
        return {}

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        for index, parent in enumerate(self.parents):
            children.setdefault(parent, []).append(index)
        return children

    @cached_property
    def _citations(self) -> Citations:
        return Citations(self.language, self.numbers, self.headings, self.parents, self.roles)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the caches, whose units refer back to the outline."""
        return type(self), tuple(getattr(self, own.name) for own in fields(self))
