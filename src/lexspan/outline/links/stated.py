"""Takes the links that a file states as fact, over what their words say."""

import re
from bisect import bisect, bisect_left
from collections.abc import Iterator

from lexspan.languages.data import words_for
from lexspan.outline.links.linker import Tied
from lexspan.outline.links.numbering import Numbering
from lexspan.outline.tree.source import lies_in
from lexspan.text.block import Link

LONGEST_HEAD = 300  # characters by which an anchor may stand before its unit, as on a heading above the number
LIKE_A_NUMBER = re.compile(r"(?:\w+\.?\s)?[(\[]?(?:\d[\w.()-]*|[^\W\d]{1,4}\)|[IVX]+|[A-Z])[\].]?")


def with_stated_links(numbering: Numbering, tied: list[Tied], links: list[Link]) -> list[Tied]:
    """Both lists are in reading order."""
    starts, ends = [own.start for own in tied], [own.end for own in tied]
    added: list[Tied] = []
    is_stated = set()
    for start, end, anchor in links:
        unit = None if anchor is None else unit_opened_at(numbering, anchor)
        overlapped = range(bisect(ends, start), bisect_left(starts, end))
        if anchor is not None and len(overlapped) > 1:  # one link over a list, or one end of "3-5"
            overlapped = overlapped[-1:] if overlapped[0] in is_stated else overlapped[:1]
        for index in overlapped:
            tied[index] = tied[index]._replace(target=target_of(numbering, tied[index], anchor, unit), is_broken=False)
            is_stated.add(index)
        if overlapped or unit is None or not cites_by_itself(numbering, start, end, unit):
            continue
        before = [*tied[max(overlapped.start - 1, 0) : overlapped.start], *added[-1:]]
        if added and added[-1].end == start:  # Word has a field for each level of "5.2(a)"
            added[-1] = Tied(added[-1].start, end, unit)
        elif not any(own.target == unit and start - own.end < 5 for own in before):  # "clause 5 (Payment)" is one
            added.append(Tied(start, end, unit))
    return sorted(tied + added, key=lambda own: own.start)


def cites_by_itself(numbering: Numbering, start: int, end: int, unit: int) -> bool:
    """Whether a link shows a number or its unit's heading in running text, and is not there to navigate by."""
    outline, around = numbering.outline, numbering.outline.unit_at(start)
    opens_line = not start or outline.text[start - 1] in "\n\t"
    if opens_line or lies_in(outline.contents, start) or (around >= 0 and start < outline.head_ends[around]):
        return False
    words = " ".join(outline.text[start:end].split())
    return bool(LIKE_A_NUMBER.fullmatch(words)) or words.lower() == (outline.headings[unit] or "").lower()


def unit_opened_at(numbering: Numbering, anchor: int) -> int | None:
    """The unit in whose number or heading an anchor stands, or at the start of whose text."""
    unit = numbering.outline.unit_at(anchor)
    return unit if unit >= 0 and anchor <= numbering.outline.body_starts[unit] else None


def target_of(numbering: Numbering, cited: Tied, anchor: int | None, unit: int | None) -> int | None:
    """The words may go deeper than the link, as where "(a)" is typed after a field that shows "5.2"."""
    if anchor is None or cited.target is None:
        return unit
    outline = numbering.outline
    if unit is not None:
        return cited.target if unit in numbering.holders(cited.target) else unit
    is_near = outline.starts[cited.target] - LONGEST_HEAD <= anchor < outline.ends[cited.target]
    return cited.target if is_near else None


def lost_links(text: str) -> Iterator[Tied]:
    """Where Word has printed an error in place of a number, as the clause was deleted."""
    for message in words_for("lost_reference"):
        at = -1
        while (at := text.find(message, at + 1)) >= 0:
            yield Tied(at, at + len(message), None, is_broken=True)
