"""The pieces that chunks are made of: sentences, cut again where a unit or a row starts within one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from operator import itemgetter

from lexspan.outline.gaps import Gap, breaks_in, is_citation, looks_like_heading
from lexspan.outline.places import Places
from lexspan.outline.stretches import Stretch, stretches_of
from lexspan.text.document import Document
from lexspan.text.markers import LONGEST_HEADING
from lexspan.text.span import Span


class Pieces:
    def __init__(self, document: Document, sentences: Sequence[Span], places: Places) -> None:
        self.text, self._stretches = document.text, stretches_of(document, places.outline)
        self._stretch_starts = [stretch.start for stretch in self._stretches]
        edges = self._edges(places)
        self.starts = sorted({sentence.start for sentence in sentences} | edges.keys())
        ends = {following.start: sentence.end for sentence, following in pairwise(sentences)}
        self.ends = [ends.get(start) or self._end_before(start) for start in self.starts[1:]]
        self.ends += [sentence.end for sentence in sentences[-1:]]
        # The gap before each piece and after the last, where the document's structure gives it.
        self.given = [edges.get(start) for start in self.starts] + [Gap.WALL]
        self._is_heading = cache(self._judge_heading)
        self._bind_heads(places)
        self._bind_rows()

    def piece_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def after_spaces(self, offset: int) -> int:
        while self.text[offset : offset + 1].isspace():
            offset += 1
        return offset

    def _end_before(self, offset: int) -> int:
        while self.text[offset - 1].isspace():
            offset -= 1
        return offset

    def _edges(self, places: Places) -> dict[int, int]:
        """The gap at each offset where a unit, a row or what follows one starts."""
        outline, depths = places.outline, {-1: -1}
        edges: list[tuple[int, int]] = []
        for unit, parent in enumerate(outline.parents):
            depths[unit] = depths[parent] + 1
            edges.append((places.openings[unit], Gap.TOP - depths[unit]))
        outermost = {outline.ends[unit]: depths[unit] for unit in reversed(range(len(outline)))}
        edges += [(end, Gap.TOP - depth) for end, depth in outermost.items()]
        for stretch in self._stretches:
            edges += [(start, Gap.PARAGRAPH) for start, _ in stretch.rows]
            edges += [(at, Gap.SECTION if stretch.kind == "table" else Gap.WALL) for at in (stretch.start, stretch.end)]
        strongest = {self.after_spaces(offset): gap for offset, gap in sorted(edges, key=itemgetter(1))}
        strongest.pop(len(self.text), None)
        return strongest

    def _bind_heads(self, places: Places) -> None:
        outline = places.outline
        for opening, body_start, end in zip(places.openings, outline.body_starts, outline.ends, strict=True):
            if body_start < end:
                for piece in range(bisect_right(self.starts, opening), bisect_right(self.starts, body_start)):
                    if self.given[piece] != Gap.WALL:
                        self.given[piece] = Gap.HEAD

    def _bind_rows(self) -> None:
        for stretch in self._stretches:
            for start, end in stretch.rows if stretch.kind != "contents" else ():
                for piece in range(bisect_right(self.starts, start), bisect_left(self.starts, end)):
                    self.given[piece] = self.given[piece] or Gap.BOUND

    def gap_before(self, piece: int) -> int:
        if piece == 0:
            return Gap.WALL
        if (given := self.given[piece]) is not None:
            return given
        if self._is_heading(piece - 1):
            return Gap.BOUND
        if self.text[self.ends[piece - 1] - 1] == ":":
            return Gap.LEAD_IN
        starts_line = self._breaks_before(piece) > 0
        if starts_line and self._is_heading(piece):
            return Gap.SECTION
        if is_citation(self.text[self.starts[piece] : self.ends[piece]], starts_line):
            return Gap.BOUND
        return Gap.PARAGRAPH if starts_line else Gap.SENTENCE

    def _breaks_before(self, piece: int) -> int:
        if not 0 < piece < len(self.starts):
            return 2
        return breaks_in(self.text[self.ends[piece - 1] : self.starts[piece]])

    def _judge_heading(self, piece: int) -> bool:
        """By its form alone. What follows a colon on the next line is none."""
        if self.ends[piece] - self.starts[piece] > LONGEST_HEADING:
            return False
        breaks = self._breaks_before(piece)
        if breaks == 0 or (breaks == 1 and self.text[self.ends[piece - 1] - 1] == ":"):
            return False
        return looks_like_heading(self.text[self.starts[piece] : self.ends[piece]], self._breaks_before(piece + 1) > 0)

    def stretch_at(self, offset: int) -> Stretch | None:
        index = bisect_right(self._stretch_starts, offset) - 1
        return self._stretches[index] if index >= 0 and offset < self._stretches[index].end else None
