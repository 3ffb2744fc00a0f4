"""Packs a document into chunks of a limited size that follow its outline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import starmap
from numbers import Integral

from lexspan.outline.contexts import Contexts
from lexspan.outline.packing import Packer
from lexspan.outline.pieces import Pieces
from lexspan.outline.places import Places
from lexspan.outline.stretches import stretches_of
from lexspan.outline.tree.units import outline_of
from lexspan.text.chunk import Chunk
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.span import Span


@dataclass(frozen=True)
class Sizing:
    max_size: int
    size: Callable[[str], int] = len
    overlap: int = 0
    count_context: bool = False

    def __post_init__(self) -> None:
        for name, value, least in ("max_size", self.max_size, 1), ("overlap", self.overlap, 0):
            if not isinstance(value, Integral) or value < least:
                raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}")
        if not callable(self.size):
            raise InputError(f"size must be a function that measures a text, such as len, not {self.size!r}")


def chunks_of(document: Document, sentences: Sequence[Span], sizing: Sizing) -> list[Chunk]:
    outline = outline_of(document)
    places = Places(outline)
    pieces = Pieces(places, sentences, stretches_of(document, outline))
    del sentences  # a long text's take much memory
    contexts = Contexts(places, pieces, sizing)
    chunks = list(starmap(contexts.chunk, Packer(places, pieces, contexts.at, sizing)))
    if document.page_starts:
        for chunk in chunks:
            chunk.pages = document.pages_of(chunk)
    return chunks
