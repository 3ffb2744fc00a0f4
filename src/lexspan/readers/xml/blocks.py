"""Makes a Document whose blocks carry the tree that the markup states."""

from collections.abc import Hashable, Iterable
from typing import cast

from lexspan.readers.drafts import BETWEEN_BLOCKS, Draft, block_of
from lexspan.readers.links import with_links
from lexspan.readers.xml.lines import Provision, Stretch
from lexspan.text.block import Block
from lexspan.text.document import Document
from lexspan.text.offsets import Offsets

AROUND_A_HEAD = "—–-: \n\xa0\u2002\u2003\u2009\u202f"


def document_of(drafts: list[Draft], provisions: list[Provision], warnings: Iterable[str]) -> Document:
    units = units_among(provisions)
    opened_by = {id(opener_of(unit)): unit for unit in units}
    text, starts = laid_out(drafts, opened_by)
    marks: dict[Hashable, Offsets] = {}
    for draft in drafts:
        for mark in draft.marks:
            marks.setdefault(mark.note, (starts[id(draft)] + mark.start, starts[id(draft)] + mark.end))
    enclosing: dict[object, Provision | None] = {unit: unit for unit in units}  # each provision's innermost unit
    for provision in provisions:
        enclosing.setdefault(provision, enclosing.get(provision.outer))

    blocks: list[Block] = []
    positions: dict[object, int] = {}  # of the block that opens each unit
    for draft in drafts:
        around = None if draft.kind == "footnote" else enclosing.get(draft.item)
        if around and around not in positions:  # it is yet to open, as below a marginal note
            around = enclosing.get(around.outer)
        block = block_of(draft, starts[id(draft)], marks.get(draft.note))
        block = block._replace(parent=positions.get(around), opens="nothing" if units else None)
        if unit := opened_by.get(id(draft)):
            positions[unit] = len(blocks)
            block = as_opener(block, unit, starts, 0 if block.parent is None else blocks[block.parent].level)
        blocks.append(block)
    return Document(text, with_links(blocks, marks), warnings)


def laid_out(drafts: list[Draft], opened_by: dict[int, Provision]) -> tuple[str, dict[int, int]]:
    """The whole text, and the offset of each draft by its id."""
    pieces: list[str] = []
    starts, start = {}, 0
    for draft, following in zip(drafts, [*drafts[1:], None], strict=False):
        gap = gap_between(opened_by.get(id(draft)), opened_by.get(id(following))) if following else ""
        if not gap.isspace():  # the dash of "1.—(1)" must lie in a block
            draft.text, gap = draft.text + gap, ""
        pieces += draft.text, gap
        starts[id(draft)] = start
        start += len(draft.text) + len(gap)
    return "".join(pieces), starts


def units_among(provisions: list[Provision]) -> list[Provision]:
    """Those that have a number or a heading. Where a number is no part of a citation, it opens a mere "heading"."""
    over_paragraphs: set[object] = set()
    for provision in reversed(provisions):
        if provision.opens == "paragraph" or provision in over_paragraphs:
            over_paragraphs.add(provision.outer)
    units = []
    uncitable: set[object] = set()  # no citation could tell the numbers within these from others
    for provision in provisions:
        if provision.number and not any(map(str.isalnum, text_of(provision.number))):
            provision.number = None  # a bullet
        if provision.heading and not any(map(str.isalnum, text_of(provision.heading))):
            provision.heading = None  # the dots that stand for a repealed one
        is_named = bool(provision.number or provision.heading)
        is_nameless = provision.role in ("entry", "addition") and not is_named
        is_stray = provision.role == "uncited" and provision not in over_paragraphs
        if is_nameless or is_stray or provision.outer in uncitable:
            uncitable.add(provision)
        if is_named and provision.opens != "nothing":
            if provision in uncitable or (provision in over_paragraphs and provision.opens == "unit"):
                provision.opens = "heading"
            units.append(provision)
    return units


def text_of(stretch: Stretch) -> str:
    return stretch.draft.text[stretch.start : stretch.end]


def opener_of(unit: Provision) -> Draft:
    return cast(Stretch, unit.number or unit.heading).draft


def gap_between(unit: Provision | None, following: Provision | None) -> str:
    """A number that has no text of its own shares a line with its first child's, as in "2 (1) The Minister"."""
    if not (unit and unit.number and following and following.number) or unit.has_label or following.has_label:
        return BETWEEN_BLOCKS
    is_bare = unit.number.end == len(unit.number.draft.text)
    return unit.gap if is_bare and following.level > unit.level else BETWEEN_BLOCKS


def as_opener(block: Block, unit: Provision, starts: dict[int, int], level_above: int) -> Block:
    number = text_of(unit.number).strip(AROUND_A_HEAD).removeprefix("[") if unit.number else None
    heading, is_heading = None, unit.has_label
    if unit.heading:
        printed = text_of(unit.heading)
        start = starts[id(unit.heading.draft)] + unit.heading.end - len(printed.lstrip(AROUND_A_HEAD))
        length = len(printed.lstrip(AROUND_A_HEAD).rstrip(f"{AROUND_A_HEAD}."))
        heading = (start, start + length) if length else None
        is_heading |= unit.heading.draft is opener_of(unit) and not opener_of(unit).text[unit.heading.end :].count(" ")
    return block._replace(
        kind="heading" if is_heading else "list_item",
        level=level_above + 1,
        number=number,
        stated=True,
        counted=bool(number),
        opens=unit.opens,
        heading=heading,
    )
