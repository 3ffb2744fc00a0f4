"""The result type of outlines."""

from typing import Any, Protocol

from lexspan.text.span import Span


class Tree(Protocol):
    """What a unit needs of its outline, in which it is known by its index."""

    text: str
    starts: list[int]
    ends: list[int]
    parents: list[int]
    numbers: list[str | None]
    headings: list[str | None]

    def unit(self, index: int) -> "Unit": ...
    def children(self, index: int) -> list[int]: ...
    def citation(self, index: int) -> str | None: ...


class Unit(Span):
    """A chapter, article, clause, list item or headed passage. It spans its children.

    It is a view of its outline, so its text and citation are made only when they are asked for.
    """

    __slots__ = ("_index", "_tree")

    def __init__(self, tree: Tree, index: int) -> None:
        super().__init__(tree.starts[index], tree.ends[index], "")
        self._tree, self._index = tree, index

    @property
    def text(self) -> str:
        return self._tree.text[self.start : self.end]

    @property
    def number(self) -> str | None:
        """As printed, such as "Article 6" or "(a)"."""
        return self._tree.numbers[self._index]

    @property
    def heading(self) -> str | None:
        return self._tree.headings[self._index]

    @property
    def parent(self) -> "Unit | None":
        parent = self._tree.parents[self._index]
        return self._tree.unit(parent) if parent >= 0 else None

    @property
    def children(self) -> list["Unit"]:
        return [self._tree.unit(child) for child in self._tree.children(self._index)]

    @property
    def citation(self) -> str | None:
        """Such as "Article 6(1)(a)". A unit with no number has that of the nearest numbered unit above it, if any."""
        return self._tree.citation(self._index)

    def __repr__(self) -> str:
        return f"Unit(start={self.start}, end={self.end}, citation={self.citation!r}, heading={self.heading!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._tree, self._index)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Unit):
            return False
        own = self.start, self.end, self.number, self.heading
        return own == (other.start, other.end, other.number, other.heading) and self.text == other.text

    def __hash__(self) -> int:
        return hash((self.start, self.end, self.number))
