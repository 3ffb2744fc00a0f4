"""From a document to its outline."""

from array import array
from bisect import bisect
from weakref import WeakKeyDictionary

from lexspan.outline.tree.extents import fill
from lexspan.outline.tree.headings import add_headings
from lexspan.outline.tree.nesting import parents_of
from lexspan.outline.tree.numbered import numbered_heads, sifted
from lexspan.outline.tree.outline import Outline
from lexspan.outline.tree.scan import Scan
from lexspan.outline.tree.stated import counted_openings, note_blocks
from lexspan.outline.tree.titles import with_given_titles, with_guessed_titles
from lexspan.outline.tree.weights import bundled_weights
from lexspan.text.block import Block
from lexspan.text.document import Document, text_of
from lexspan.text.offsets import Offsets
from lexspan.text.unit import Unit

OUTLINES: WeakKeyDictionary[Document, Outline] = WeakKeyDictionary()


def units_of(document: Document) -> list[Unit]:
    outline = outline_of(document)
    return [outline.unit(index) for index in range(len(outline))]


def outline_of(document: Document) -> Outline:
    """It is worked out once for each document."""
    if document not in OUTLINES:
        OUTLINES[document] = inferred_outline(document, bundled_weights())
    return OUTLINES[document]


def inferred_outline(document: Document, weights: "array[float]") -> Outline:
    whole = text_of(document.text)
    blocks = document.marked_blocks
    text = whole[: min((block.start for block in blocks if block.kind == "footnote"), default=len(whole))]
    blocks = [block for block in blocks if block.end <= len(text)]
    excluded = [(block.start, block.end) for block in document.given_blocks or () if holds_no_unit(block)]
    scan = Scan(text, counted_openings(blocks))
    candidates, contents = sifted(text, scan.candidates, excluded)
    contents = joined(text, contents + [(block.start, block.end) for block in blocks if block.kind == "contents"])
    if blocks:
        note_blocks(text, candidates, blocks, document.given_blocks is not None)
    heads = numbered_heads(text, candidates, weights)
    add_headings(text, heads, scan.width)
    if headings := [block for block in blocks if block.kind == "heading" and is_outside(block.start, contents)]:
        heads = with_given_titles(text, heads, headings)
    else:
        lines = [line for line in scan.title_lines if is_outside(line[0], contents)]
        heads = with_guessed_titles(text, heads, lines)
    outline = Outline(whole, document.language, contents=contents)
    fill(outline, heads, parents_of(heads), len(text), scan.width)
    return outline


def holds_no_unit(block: Block) -> bool:
    """A row of two cells is often a number beside its clause. So is any line with tabs in a plain text."""
    return block.kind == "contents" or len(block.cells) > 2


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
