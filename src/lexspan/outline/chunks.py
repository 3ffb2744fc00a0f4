"""Packs a document into chunks of a limited size that follow its outline."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral

from lexspan.outline.contexts import Contexts
from lexspan.outline.gaps import Gap
from lexspan.outline.packing import Packer
from lexspan.outline.pieces import Pieces
from lexspan.outline.places import Places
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
    return list(Chunker(document, sentences, sizing).chunks())


class Chunker:
    def __init__(self, document: Document, sentences: Sequence[Span], sizing: Sizing) -> None:
        self._document, self._text, self._sizing = document, document.text, sizing
        self._places = Places(outline_of(document))
        self._pieces = Pieces(document, sentences, self._places)
        self._contexts = Contexts(self._places, self._pieces)
        self._packer = Packer(self._pieces, sizing.size, int(sizing.max_size))
        self._size_of_context = lru_cache(maxsize=64)(sizing.size)

    def chunks(self) -> Iterator[Chunk]:
        start = done = self._pieces.after_spaces(0)
        while done < len(self._text):
            start, end, context = self._overlapping(start, done) or self._fresh(done)
            yield self._chunk(start, end, context)
            done = self._pieces.after_spaces(end)

    def _fresh(self, start: int) -> tuple[int, int, str]:
        for context in self._context(start), "":
            if (end := self._end(start, start, context)) > start:
                return start, end, context
        raise InputError(f"max_size is too small for the one character {self._text[start]!r}")

    def _overlapping(self, last_start: int, done: int) -> tuple[int, int, str] | None:
        """The overlap shrinks where it would force a worse cut."""
        overlap, starts, gap_at = self._sizing.overlap, self._pieces.starts, self._packer.gap_at
        if not overlap or gap_at(done) < Gap.LEAD_IN:
            return None
        earlier = starts[bisect_right(starts, last_start) : bisect_left(starts, done)]
        for start in [start for start in earlier if gap_at(start) >= Gap.SENTENCE][-overlap:]:
            context = self._context(start)
            end = self._end(start, done, context)
            if end > done and gap_at(end) >= Gap.LEAD_IN:
                return start, end, context
        return None

    def _end(self, start: int, done: int, context: str) -> int:
        prefix = f"{context}\n" if context and self._sizing.count_context else ""
        return self._packer.end(start, done, self._places.furthest_end(start), prefix)

    def _context(self, start: int) -> str:
        """Where it counts, it loses its outermost lines until it leaves the text half of the size."""
        lines = self._contexts.lines(start, repeat_heading=not self._sizing.count_context)
        if self._sizing.count_context:
            while lines and 2 * self._size_of_context("\n".join(lines)) > self._sizing.max_size:
                del lines[0]
        return "\n".join(lines)

    def _chunk(self, start: int, end: int, context: str) -> Chunk:
        unit, citation = self._places.of(start, end)
        stretch = self._pieces.stretch_at(start)
        kind = stretch.kind if stretch and end <= stretch.end else "text"
        chunk = Chunk(start, end, self._text[start:end], self._places.path(unit), citation, context, kind=kind)
        if self._document.page_starts:
            chunk.pages = self._document.pages_of(chunk)
        return chunk
