"""The links that a file states, from their marks in the drafts to offsets in the document."""

from bisect import bisect
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from lexspan.text.block import Block, Link
from lexspan.text.offsets import Offsets


@dataclass(frozen=True)
class Anchor:
    """Marks a place that links may lead to, such as a bookmark or an element with an id."""

    name: str


@dataclass(frozen=True, eq=False)
class LinkTo:
    """Marks the words of a link. With no name, it leads into another instrument."""

    name: str | None
    to_paragraph: bool = False  # it shows the number of the paragraph that holds its anchor


def with_links(blocks: list[Block], marks: Mapping[Hashable, Offsets]) -> list[Block]:
    """A link whose anchor the text lacks is left out, and so are those of a table of contents."""
    starts = [block.start for block in blocks]
    links: dict[int, list[Link]] = {}
    for link, (start, end) in marks.items():
        if not isinstance(link, LinkTo) or (link.name is not None and Anchor(link.name) not in marks):
            continue
        target = None if link.name is None else marks[Anchor(link.name)][0]
        if (
            target is not None
            and link.to_paragraph
            and (holder := blocks[bisect(starts, target) - 1]).kind != "table_row"
        ):
            target = holder.start
        links.setdefault(bisect(starts, start) - 1, []).append((start, end, target))
    for index, own in links.items():
        if blocks[index].kind != "contents":
            blocks[index] = blocks[index]._replace(links=tuple(sorted(own, key=lambda link: link[:2])))
    return blocks
