"""What every sentence model offers."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Literal, get_args

from lexspan.sentences.abbreviations import checked_abbreviations, spare_abbreviations
from lexspan.sentences.assembly import assemble
from lexspan.text.block import Block
from lexspan.text.document import Document, text_of
from lexspan.text.errors import InputError
from lexspan.text.lines import lines_with_marks
from lexspan.text.plain import headings_and_tables
from lexspan.text.span import Span

Convention = Literal["reading", "corpus"]
CONVENTIONS = get_args(Convention)
NO_ABBREVIATIONS = ()  # the default, whose check would slow the split of a short text


class Splitter:
    """No ABC, as `isinstance` on one takes a quarter of a short text's split."""

    def split(
        self, source: str | Document, convention: Convention = "reading", abbreviations: Iterable[str] = ()
    ) -> list[Span]:
        text = text_of(source)
        is_reading = convention == "reading"
        if not is_reading and convention != "corpus":
            raise InputError(f"the convention must be 'reading' or 'corpus', not {convention!r}")
        cuts = self._find_reading_cuts(text) if is_reading else self._find_cuts(text)
        if abbreviations is not NO_ABBREVIATIONS and (abbreviations := checked_abbreviations(abbreviations)):
            cuts = spare_abbreviations(text, cuts, abbreviations)
        if isinstance(source, Document) and source.given_blocks:
            return assemble(text, cuts, is_reading, ends_of(source.given_blocks))
        if is_reading and (lines := lines_with_marks(text)):  # the corpus convention ignores a plain text's blocks
            headings, tables = headings_and_tables(text, lines)
            return assemble(text, cuts, is_reading, {edge for line in chain(headings, *tables) for edge in line})
        return assemble(text, cuts, is_reading)

    def _find_cuts(self, text: str) -> Sequence[int]:
        """The rising offsets at which one sentence ends and another follows, by the corpus convention."""
        raise NotImplementedError

    def _find_reading_cuts(self, text: str) -> Sequence[int]:
        """The same, unless the model has learnt the reading convention. Its rules are applied afterwards."""
        return self._find_cuts(text)


def ends_of(blocks: list[Block]) -> set[int]:
    """The ends of the blocks that end a sentence. Between two paragraphs the model decides, as a sentence may go on."""
    return {
        block.end
        for block, following in pairwise(blocks)
        if not (block.kind == following.kind == "paragraph" or shares_line(block, following))
    }


def shares_line(block: Block, following: Block) -> bool:
    """As the two numbers do in "2 (1) The Minister", each of which opens a unit of legal XML."""
    return block.opens is not None and following.start - block.end <= 1
