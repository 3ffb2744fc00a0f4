"""Says where each unit's head, body and text end."""

import re

from lexspan.outline.tree.head import Head
from lexspan.outline.tree.outline import Outline
from lexspan.text.letters import CAPITAL
from lexspan.text.offsets import past_spaces

# A line break after which the sentence that led into a list goes on, or another starts.
AFTER_ITEM = re.compile(rf"[,;][ \t]*[\r\n]|\.[ \t]*[\r\n]\s*(?:{CAPITAL}|[“„«\"])")


def fill(outline: Outline, heads: list[Head], parents: list[int], text_end: int, width: int) -> None:
    """`width` is that of wrapped lines, or 0."""
    text, ends = outline.text, ends_of(outline.text, heads, parents, text_end)
    indices = {-1: -1}  # in the outline
    for index, (head, parent, end) in enumerate(zip(heads, parents, ends, strict=True)):
        if is_marginal_note(heads, ends, index):
            heads[index + 1].heading, indices[index] = head.heading, indices[parent]
            continue
        if parent >= 0 and end == ends[parent] and is_in_sentence(text, head):
            is_leaf = index + 1 == len(heads) or parents[index + 1] != index
            end = end_of_item(text, head, end, width) if is_leaf else end
        indices[index] = len(outline)
        outline.starts.append(head.start)
        outline.ends.append(end)
        outline.parents.append(indices[parent])
        outline.numbers.append(head.number)
        outline.headings.append(head.heading)
        outline.head_ends.append(min(head.end, end))
        outline.body_starts.append(min(past_spaces(text, max(head.end, head.text_start)), end))


def ends_of(text: str, heads: list[Head], parents: list[int], text_end: int) -> list[int]:
    ends = [0] * len(heads)
    end = text_end
    for index in reversed(range(len(heads))):
        while text[end - 1].isspace():
            end -= 1
        ends[index] = ends[index] or end
        if parents[index] >= 0 and not ends[parents[index]]:
            ends[parents[index]] = ends[index]
        end = heads[index].start
    return ends


def is_marginal_note(heads: list[Head], ends: list[int], index: int) -> bool:
    """Whether a heading with no number stands over one unit alone, which has none. It is then that unit's."""
    note = heads[index]
    if note.number or note.level or index + 1 == len(heads):
        return False
    unit = heads[index + 1]
    return not unit.heading and unit.start - note.end < 5 and ends[index + 1] == ends[index]


def is_in_sentence(text: str, head: Head) -> bool:
    return not (head.is_titled or head.heading) and text[head.text_start : head.text_start + 1].islower()


def end_of_item(text: str, head: Head, end: int, width: int) -> int:
    """The text after a list's last item is its parent's."""
    for found in AFTER_ITEM.finditer(text, head.text_start, end):
        length = found.start() - text.rfind("\n", max(0, found.start() - 2 * width), found.start())
        if not width or length < 0.8 * width:
            return found.start() + 1
    return end
