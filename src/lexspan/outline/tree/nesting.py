"""Joins the numbered units and the headings with no number in one tree."""

from lexspan.outline.tree.head import Head

REACH = 16  # how many open units are searched for one of a heading's level. It keeps the time linear


def parents_of(heads: list[Head]) -> list[int]:
    """Numbered units keep the parents that the search gave them, unless a file's levels say otherwise.

    A heading with no number takes in what follows it, up to the next such heading or the end of its list.
    """
    stack: list[Head] = []
    depths: dict[Head | None, int] = {None: 0}  # for each open unit, the stack's height with it on top
    indices = {head: index for index, head in enumerate(heads)}
    parents = []
    for head, following in zip(heads, next_numbered(heads), strict=True):
        if head.style >= 0:
            height = height_for_number(head, stack, depths)
        else:
            height = height_for_title(head, following, stack, depths)
        for closed in stack[height:]:
            del depths[closed]
        del stack[height:]
        parents.append(indices[stack[-1]] if stack else -1)
        stack.append(head)
        depths[head] = len(stack)
    return parents


def next_numbered(heads: list[Head]) -> list[Head | None]:
    following: list[Head | None] = []
    last = None
    for head in reversed(heads):
        following.append(last)
        last = head if head.style >= 0 else last
    return following[::-1]


def height_for_number(head: Head, stack: list[Head], depths: dict[Head | None, int]) -> int:
    """How many of the open units stay open."""
    height = height_of_parent(head, depths)
    # A file's heading stays open until one of its level, and so do the units above it.
    for index in range(len(stack) - 1, max(height, len(stack) - REACH) - 1, -1):
        other = stack[index]
        if other.level and other.style >= 0 and head.level > other.level and other.style != head.style:
            return index + 1
    while height < len(stack) and stack[height].style < 0:
        title = stack[height]
        if title.level and head.level:
            stays = title.level < head.level
        else:
            stays = bool(title.level) or not head.is_first or all(own.style < 0 for own in stack[height:][:REACH])
        if not stays:
            break
        height += 1
    return height


def height_for_title(title: Head, following: Head | None, stack: list[Head], depths: dict[Head | None, int]) -> int:
    # The units into which the next numbered one goes stay open, unless it starts a list that could be the title's own.
    height = height_of_parent(following, depths) if following else 0
    if following and following.is_first and height and not (stack[height - 1].is_titled or stack[height - 1].heading):
        height = height_of_parent(stack[height - 1], depths)
    if not title.level:
        return height
    goes_on = following is not None and not (following.is_first or following.level)
    for index in range(len(stack) - 1, max(len(stack) - REACH, 0) - 1, -1):
        if 0 < stack[index].level < title.level:
            return max(index + 1, height) if goes_on else index + 1
    has_levels = any(own.level for own in stack[:height][-REACH:])
    return 0 if has_levels and not goes_on else height


def height_of_parent(head: Head, depths: dict[Head | None, int]) -> int:
    """Of the nearest ancestor that is still open."""
    while head.parent not in depths and head.parent:
        head.parent = head.parent.parent
    return depths[head.parent]
