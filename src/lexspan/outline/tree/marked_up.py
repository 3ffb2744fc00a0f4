"""Builds the outline of a file that states its whole tree, as legal XML does. Nothing is inferred."""

import re

from lexspan.outline.tree.outline import Outline
from lexspan.text.block import Block
from lexspan.text.document import Document, text_of
from lexspan.text.offsets import Offsets, past_spaces

MOST_COPIED = 2000  # characters of a heading, which a file may mark at any length
AFTER_A_HEAD = re.compile(r"(?:[ \xa0]?[.:—–]){0,3}")


def states_its_tree(document: Document) -> bool:
    return any(block.opens for block in document.given_blocks or ())


def marked_up_outline(document: Document) -> Outline:
    """The units nest and are in order whatever the blocks say, as these may come from a request."""
    blocks = document.blocks
    outline = Outline(text_of(document.text), document.language, contents=contents_in(blocks))
    opened_by: dict[int | None, int] = {}  # each unit, by its block's index
    open_units = [-1]  # the outermost first
    above: Block | None = None  # the last block, if it lies directly in the innermost open unit
    for index, block in enumerate(blocks):
        if not outline.text[block.start : block.end].strip():
            continue
        while open_units[-1] > opened_by.get(block.parent, -1):
            open_units.pop()
            above = None
        if block.opens and block.opens != "nothing":
            opened_by[index] = len(outline)
            if block.opens != "unit":
                outline.roles[len(outline)] = block.opens
            add_unit(outline, block, open_units[-1], above)
            open_units.append(opened_by[index])
        elif open_units[-1] >= 0:
            outline.ends[open_units[-1]] = block.end
        above = None if index in opened_by else block
    close_units(outline)
    return outline


def add_unit(outline: Outline, block: Block, parent: int, above: Block | None) -> None:
    """It starts at its heading, if that is the block `above` its number."""
    text, number = outline.text, block.number or ""
    heading_start, heading_end = block.heading or (block.start, block.start)
    number_end = max(text.find(number, block.start, block.end), block.start) + len(number)
    head_end = max(number_end, heading_end)
    punctuation = AFTER_A_HEAD.match(text, head_end)
    outline.starts.append(above.start if above and above.start <= heading_start < above.end else block.start)
    outline.ends.append(block.end)
    outline.parents.append(parent)
    outline.numbers.append(block.number)
    outline.headings.append(
        " ".join(text[heading_start : min(heading_end, heading_start + MOST_COPIED)].split()) or None
    )
    outline.head_ends.append(punctuation.end() if punctuation else head_end)


def close_units(outline: Outline) -> None:
    """Each unit spans its children, and its head ends before them."""
    for unit in reversed(range(len(outline))):
        outline.head_ends[unit] = min(outline.head_ends[unit], outline.ends[unit])
        if (parent := outline.parents[unit]) >= 0:
            outline.ends[parent] = max(outline.ends[parent], outline.ends[unit])
            outline.head_ends[parent] = min(outline.head_ends[parent], outline.starts[unit])
    for head_end, end in zip(outline.head_ends, outline.ends, strict=True):
        outline.body_starts.append(min(past_spaces(outline.text, head_end), end))


def contents_in(blocks: list[Block]) -> list[Offsets]:
    """Each run of lines of contents."""
    runs: list[Offsets] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "contents":
            start = runs.pop()[0] if before and before.kind == "contents" else block.start
            runs.append((start, block.end))
    return runs
