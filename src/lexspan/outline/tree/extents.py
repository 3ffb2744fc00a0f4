"""Says where each unit's head, body and text end."""

import re

from lexspan.outline.tree.head import Head
from lexspan.outline.tree.nesting import parents_of
from lexspan.outline.tree.outline import Outline
from lexspan.outline.tree.parts import Part
from lexspan.text.letters import CAPITAL
from lexspan.text.offsets import past_spaces

# A line break after which the sentence that led into a list goes on, or another starts.
AFTER_ITEM = re.compile(rf"[,;][ \t]*[\r\n]|\.[ \t]*[\r\n]\s*(?:{CAPITAL}|[“„«\"])")
PARAGRAPH_END = re.compile(r"\.[ \t]*\r?\n[ \t]*\r?\n")


def add_part(outline: Outline, part: Part, width: int) -> None:
    """Its title holds all its units. `width` is that of wrapped lines, or 0."""
    text, heads, parents = outline.text, part.heads, parents_of(part.heads)
    if part.title:
        heads, parents = [part.title, *heads], [-1, *(parent + 1 for parent in parents)]
    ends = ends_of(text, heads, parents, part.end)
    last_of_short = last_of_short_lists(text, heads, parents, ends)
    indices = {-1: -1}  # in the outline
    for index, (head, parent, end) in enumerate(zip(heads, parents, ends, strict=True)):
        if is_marginal_note(heads, ends, index):
            heads[index + 1].heading, indices[index] = head.heading, indices[parent]
            continue
        if parent >= 0 and end == ends[parent] and is_in_sentence(text, head):
            is_leaf = index + 1 == len(heads) or parents[index + 1] != index
            end = end_of_item(text, head, end, width) if is_leaf else end
        if index in last_of_short:
            end = end_of_paragraph(text, head, end)
        indices[index] = len(outline)
        if head.role:
            outline.roles[len(outline)] = head.role
        outline.starts.append(head.start)
        outline.ends.append(end)
        outline.parents.append(indices[parent])
        outline.numbers.append(head.number)
        outline.headings.append(head.heading)
        outline.head_ends.append(min(head.end, end))
        outline.body_starts.append(min(past_spaces(text, max(head.end, head.text_start)), end))


def ends_of(text: str, heads: list[Head], parents: list[int], text_end: int) -> list[int]:
    """A unit ends where the next that is not within it starts, or at its limit."""
    ends = [text_end] * len(heads)
    for index, parent in enumerate(parents):
        closed = index - 1
        while closed > parent:
            ends[closed], closed = heads[index].start, parents[closed]
    for index, head in enumerate(heads):
        end = min(ends[index], ends[parents[index]]) if parents[index] >= 0 else ends[index]
        end = min(end, head.limit) if head.limit else end
        while text[end - 1].isspace():
            end -= 1
        ends[index] = end
    return ends


def is_marginal_note(heads: list[Head], ends: list[int], index: int) -> bool:
    """Whether a heading with no number stands over one unit alone, which has none. It is then that unit's."""
    note = heads[index]
    if note.number or note.level or note.role or index + 1 == len(heads):
        return False
    unit = heads[index + 1]
    return not unit.heading and unit.start - note.end < 5 and ends[index + 1] == ends[index]


def last_of_short_lists(text: str, heads: list[Head], parents: list[int], ends: list[int]) -> set[int]:
    """The last item of each inner list whose others are one paragraph each. What follows is the parent's."""
    found, run = set(), 0  # how many such items have come in a row
    for index in range(1, len(heads)):
        head, previous = heads[index], heads[index - 1]
        is_item = parents[index] == parents[index - 1] and not (head.heading or head.is_titled or head.role)
        is_item = is_item and parents[index] >= 0 and head.follows(previous)
        run = run + 1 if is_item and end_of_paragraph(text, previous, ends[index - 1]) == ends[index - 1] else 0
        following = heads[index + 1] if index + 1 < len(heads) else None
        if run >= 2 and not (following and (parents[index + 1] == index or following.follows(head, missing=2))):
            found.add(index)
    return found


def end_of_paragraph(text: str, head: Head, end: int) -> int:
    found = PARAGRAPH_END.search(text, head.text_start, end)
    return found.start() + 1 if found else end


def is_in_sentence(text: str, head: Head) -> bool:
    return not (head.is_titled or head.heading) and text[head.text_start : head.text_start + 1].islower()


def end_of_item(text: str, head: Head, end: int, width: int) -> int:
    """The text after a list's last item is its parent's."""
    for found in AFTER_ITEM.finditer(text, head.text_start, end):
        length = found.start() - text.rfind("\n", max(0, found.start() - 2 * width), found.start())
        if not width or length < 0.8 * width:
            return found.start() + 1
    return end
