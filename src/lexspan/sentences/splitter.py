"""What every sentence model offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, get_args

from lexspan.sentences.abbreviations import checked_abbreviations, spare_abbreviations
from lexspan.sentences.assembly import assemble
from lexspan.text.block import Block
from lexspan.text.document import Document, text_of
from lexspan.text.errors import InputError
from lexspan.text.span import Span

Convention = Literal["reading", "corpus"]
CONVENTIONS = get_args(Convention)


class Splitter(ABC):
    def split(
        self, source: str | Document, convention: Convention = "reading", abbreviations: Iterable[str] = ()
    ) -> list[Span]:
        text = text_of(source)
        if convention not in CONVENTIONS:
            raise InputError(f"the convention must be 'reading' or 'corpus', not {convention!r}")
        cuts = self._find_reading_cuts(text) if convention == "reading" else self._find_cuts(text)
        if abbreviations := checked_abbreviations(abbreviations):
            cuts = spare_abbreviations(text, cuts, abbreviations)
        if isinstance(source, Document) and source.given_blocks:
            cuts = sorted({*cuts, *block_ends(source.given_blocks)})
        return assemble(text, cuts, convention == "reading")

    @abstractmethod
    def _find_cuts(self, text: str) -> list[int]:
        """The rising offsets at which one sentence ends and another follows, by the corpus convention."""

    def _find_reading_cuts(self, text: str) -> list[int]:
        """The same, unless the model has learnt the reading convention. Its rules are applied afterwards."""
        return self._find_cuts(text)


def block_ends(blocks: Sequence[Block]) -> Iterator[int]:
    """Those that end a sentence. Between plain paragraphs the model decides, as one may go on in the next."""
    for block, following in pairwise(blocks):
        if not block.kind == following.kind == "paragraph":
            yield block.end
