"""What is known of a document before any unit is chosen."""

from bisect import bisect, bisect_left
from typing import TypeVar

from lexspan.outline.tree.candidates import Candidate
from lexspan.outline.tree.head import Head
from lexspan.outline.tree.loose_numbers import lists_of_ones, loose_numbers_in
from lexspan.outline.tree.quotations import quotations_in
from lexspan.outline.tree.scan import Scan
from lexspan.outline.tree.sifting import outside, sifted, true_quotations
from lexspan.outline.tree.stated import counted_openings, note_blocks
from lexspan.text.block import Block
from lexspan.text.document import Document, text_of
from lexspan.text.markers import LONGEST_NUMBERED_HEADING
from lexspan.text.offsets import Offsets

Placed = TypeVar("Placed", Candidate, Block, Head)


class Source:
    """The lists are in reading order.

    Attributes:
        text: The body, without the footnotes.
        width: At which its lines were wrapped, or 0.
        scanned: Every candidate outside tables of data.
        candidates: Those that are not quoted, listed in a table of contents, or the number of a page.
        contents: The tables of contents.
        loose: The stretches whose numbers stand apart from their text.
        ones: The lists whose items are all typed "1.".
        headings: Those that the file marks, outside the tables of contents. Prose in a heading's style is none.
        title_lines: The short lines with no marker and no closing punctuation, outside them too.
        closings: Where a phrase such as "In witness whereof" could start.
    """

    def __init__(self, document: Document) -> None:
        whole, blocks = text_of(document.text), document.marked_blocks
        self.text = whole[: min((block.start for block in blocks if block.kind == "footnote"), default=len(whole))]
        self.blocks = [block for block in blocks if block.end <= len(self.text)]
        self.has_blocks = document.given_blocks is not None
        scan = Scan(self.text, counted_openings(self.blocks, document.language), document.language)
        if self.blocks:
            note_blocks(self.text, scan.candidates, self.blocks, self.has_blocks)
        quotations, unclosed = quotations_in(self.text)
        self._quotations = joined(self.text, true_quotations(quotations, scan.candidates))
        excluded = [(block.start, block.end) for block in document.given_blocks or () if holds_no_unit(block)]
        self.scanned = outside(scan.candidates, excluded, but_for_counted=True)
        self.candidates, contents = sifted(self.text, self.scanned, self._quotations, unclosed)
        self.loose = loose_numbers_in(self.text, self.candidates)
        self.ones = lists_of_ones(self.text, self.candidates)
        self.candidates = outside(self.candidates, self.loose + self.ones, but_for_counted=True)
        self.contents = joined(self.text, contents + [(x.start, x.end) for x in self.blocks if x.kind == "contents"])
        headings = [x for x in self.blocks if x.kind == "heading" and x.end - x.start <= LONGEST_NUMBERED_HEADING]
        self.headings = [x for x in headings if not lies_in(self.contents, x.start)]
        self.title_lines = [line for line in scan.title_lines if not lies_in(self.contents, line[0])]
        self.width, self.closings = scan.width, scan.closings

    def is_quoted(self, offset: int) -> bool:
        return lies_in(self._quotations, offset)

    def scanned_in(self, start: int, end: int) -> list[Candidate]:
        return starting_in(self.scanned, start, end)

    def candidates_in(self, start: int, end: int) -> list[Candidate]:
        return starting_in(self.candidates, start, end)


def starting_in(items: list[Placed], start: int, end: int) -> list[Placed]:
    return items[bisect_left(items, start, key=lambda x: x.start) : bisect_left(items, end, key=lambda x: x.start)]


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


def lies_in(stretches: list[Offsets], offset: int) -> bool:
    index = bisect(stretches, (offset + 1, 0))
    return index > 0 and offset < stretches[index - 1][1]
