"""From a document to its outline."""

from array import array
from bisect import bisect

from lexspan.outline.tree.extents import fill
from lexspan.outline.tree.headings import add_headings
from lexspan.outline.tree.nesting import parents_of
from lexspan.outline.tree.numbered import bundled_weights, candidates_of, numbered_heads
from lexspan.outline.tree.outline import Outline
from lexspan.outline.tree.titles import markdown_headings, with_given_titles, with_guessed_titles
from lexspan.text.block import Block
from lexspan.text.document import Document, text_of
from lexspan.text.offsets import Offsets
from lexspan.text.unit import Unit

BELOW_HEADINGS = 10  # a list's levels count on from here


def units_of(document: Document) -> list[Unit]:
    outline = outline_of(document)
    return [outline.unit(index) for index in range(len(outline))]


def outline_of(document: Document, weights: "array[float] | None" = None) -> Outline:
    text = text_of(document.text)
    blocks = markdown_headings(text) if document.given_blocks is None else document.given_blocks
    text = text[: min((block.start for block in blocks if block.kind == "footnote"), default=len(text))]
    blocks = [block for block in blocks if block.end <= len(text)]
    excluded = [(block.start, block.end) for block in blocks if block.kind == "contents" or is_data(text, block)]
    candidates, contents = candidates_of(text, excluded)
    contents = joined(text, contents + [(block.start, block.end) for block in blocks if block.kind == "contents"])
    if blocks:
        candidates.mark_given(given_levels(text, blocks), document.given_blocks is not None)
    heads = numbered_heads(text, candidates, weights or bundled_weights())
    add_headings(text, heads, len(text), candidates.width)
    if headings := [block for block in blocks if block.kind == "heading" and is_outside(block.start, contents)]:
        heads = with_given_titles(text, heads, headings)
    else:
        lines = [line for line in candidates.title_lines if is_outside(line[0], contents)]
        heads = with_guessed_titles(text, heads, lines)
    outline = Outline(text_of(document.text), document.language, contents=contents)
    fill(outline, heads, parents_of(heads), len(text), candidates.width)
    return outline


def is_data(text: str, block: Block) -> bool:
    """A row of two cells is often a number beside its clause."""
    return block.kind == "table_row" and text.count("\t", block.start, block.end) > 1


def given_levels(text: str, blocks: list[Block]) -> dict[int, int]:
    """By the offset at which each heading or numbered block has its first word."""
    levels = {}
    for block in blocks:
        if block.kind == "heading" or block.number:
            opening = text[block.start : block.start + 12]
            is_item = block.kind != "heading" and block.level
            start = block.start + len(opening) - len(opening.lstrip("#*_ "))
            levels[start] = block.level + BELOW_HEADINGS if is_item else block.level
    return levels


def joined(text: str, stretches: list[Offsets]) -> list[Offsets]:
    """In order, with those that touch made one."""
    result: list[Offsets] = []
    for start, end in sorted(stretches):
        if result and not text[result[-1][1] : start].strip():
            start, earlier_end = result.pop()
            end = max(end, earlier_end)
        result.append((start, end))
    return result


def is_outside(offset: int, stretches: list[Offsets]) -> bool:
    index = bisect(stretches, (offset + 1, 0))
    return not index or stretches[index - 1][1] <= offset
