"""Joins the numbered units and the titles, which are headings with no number, in one tree.

Numbered units keep the parents that the search gave them, unless a file's heading levels say otherwise. A title takes
in what follows it, up to the next title or the end of its list.
"""

from lexspan.outline.tree.head import Head

LONGEST_LEAD_IN = 1500  # characters between a title and the first clause that it stands over
REACH = 16  # to keep the time linear, only the 16 innermost open units are searched for a heading of some level


def parents_of(heads: list[Head]) -> list[int]:
    """The index of each one's parent, or -1."""
    open_units, indices = OpenUnits(), {head: index for index, head in enumerate(heads)}
    parents = []
    for head, following in zip(heads, next_numbered(heads), strict=True):
        open_units.close_ended(head.start)
        depth = open_units.depth_for_number(head) if head.reading else open_units.depth_for_title(head, following)
        parents.append(indices[open_units.stack[depth - 1]] if depth else -1)
        open_units.open(head, depth)
    return parents


def next_numbered(heads: list[Head]) -> list[Head | None]:
    following: list[Head | None] = []
    last = None
    for head in reversed(heads):
        following.append(last)
        last = head if head.reading else last
    return following[::-1]


def ends_heading(head: Head, other: Head) -> bool:
    """By their levels. Many files give a chapter and its articles one level, and then their numbers decide."""
    return 0 < head.level < other.level or (0 < head.level == other.level and not differ_in_style(head, other))


def differ_in_style(first: Head, second: Head) -> bool:
    return None not in (first.style, second.style) and first.style != second.style


class OpenUnits:
    """The last unit and its ancestors, from the outermost. A new unit's depth is how many of them stay open."""

    def __init__(self) -> None:
        self.stack: list[Head] = []
        self._depths_below: dict[Head | None, int] = {None: 0}  # of each open unit's children

    def open(self, head: Head, depth: int) -> None:
        while len(self.stack) > depth:
            del self._depths_below[self.stack.pop()]
        self.stack.append(head)
        self._depths_below[head] = depth + 1

    def close_ended(self, offset: int) -> None:
        while self.stack and self.stack[-1].limit and self.stack[-1].limit <= offset:
            del self._depths_below[self.stack.pop()]

    def depth_for_number(self, head: Head) -> int:
        stack, depth = self.stack, self._depth_by_search(head)
        while head.is_stated and depth and ends_heading(head, stack[depth - 1]):
            depth -= 1
        # A file's numbered heading stays open for a heading of a deeper level and another style.
        for index in reversed(range(max(depth, len(stack) - REACH), len(stack)) if head.level else ()):
            if 0 < stack[index].level < head.level and differ_in_style(stack[index], head):
                return index + 1
        while depth < len(stack) and not stack[depth].reading and self._title_holds(depth, head):
            depth += 1
        return depth

    def depth_for_title(self, title: Head, following: Head | None) -> int:
        """`following` is the next numbered unit, whose ancestors stay open."""
        stack, depth = self.stack, self._depth_by_search(following) if following else 0
        if following and following.is_first and depth and not (stack[depth - 1].is_titled or stack[depth - 1].heading):
            depth = self._depth_by_search(stack[depth - 1])  # its list is the title's own, and no mere paragraph's
        if not title.level:
            return depth
        list_goes_on = following is not None and not (following.is_first or following.level)
        for index in reversed(range(max(len(stack) - REACH, 0), len(stack))):
            if 0 < stack[index].level < title.level:
                return max(index + 1, depth) if list_goes_on else index + 1
        has_levels = any(unit.level for unit in stack[max(depth - REACH, 0) : depth])
        return 0 if has_levels and not list_goes_on else depth

    def _title_holds(self, index: int, head: Head) -> bool:
        """Whether the open title stays open for a numbered unit. A guessed one ends where a second list starts."""
        title = self.stack[index]
        if head.is_first and not title.is_stated and head.heading and head.start - title.end > LONGEST_LEAD_IN:
            return False  # it is the title of a cover page or a preamble
        if title.level:
            return not head.level or title.level < head.level
        return not head.is_first or not any(unit.reading for unit in self.stack[index : index + REACH])

    def _depth_by_search(self, head: Head) -> int:
        """Below the parent that the search gave it, or below that one's nearest ancestor that is still open."""
        while head.parent and head.parent not in self._depths_below:
            head.parent = head.parent.parent
        return self._depths_below[head.parent]
