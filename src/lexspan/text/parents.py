"""Works out which heading or list item each block lies under."""

from collections.abc import Hashable
from typing import NamedTuple

from lexspan.text.block import Block


class Item:
    """An item of one of the file's own lists. It may hold several blocks, or none."""

    def __init__(self, list_name: Hashable, level: int, outer: "Item | None") -> None:
        self.list_name = list_name  # shared by a list and its sublists
        self.level, self.outer = level, outer


class Heading(NamedTuple):
    position: int  # among the blocks
    level: int
    item: Item | None  # which it opens


class Parents:
    """Finds each block's parent. Call `of_next` for every block of a document, in order."""

    def __init__(self) -> None:
        self._position = -1
        self._headings: list[Heading] = []  # that are open, the outermost first
        self._openers: dict[Item, int] = {}  # the position of each item's first stated block

    def of_next(self, block: Block, item: Item | None = None) -> int | None:
        """`item` is the innermost one that holds the block."""
        self._position += 1
        if block.kind == "footnote":
            return None
        opened = item if block.stated and item not in self._openers else None
        is_heading = block.stated and block.kind == "heading"
        for depth, heading in enumerate(self._headings):
            is_outranked = is_heading and (block.level <= heading.level or not heading.level)
            if is_outranked or ends(opened, heading.item):
                del self._headings[depth:]
                break
        while item and item not in self._openers:
            item = item.outer
        parent = self._openers[item] if item else self._headings[-1].position if self._headings else None
        if opened:
            self._openers[opened] = self._position
        if is_heading:
            self._headings.append(Heading(self._position, block.level, opened))
        return parent


def ends(new: Item | None, old: Item | None) -> bool:
    """Whether the new item closes the old one, which it does in the same list at the same or a higher level."""
    return new is not None and old is not None and new.list_name == old.list_name and new.level <= old.level
