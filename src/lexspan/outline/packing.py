"""Chooses where a chunk ends: at the best gap within its size."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache

from lexspan.outline.gaps import Gap, inner_cut
from lexspan.outline.pieces import Pieces

FIRST_GUESS = 4  # characters for each unit of size
MOST_FITS = 3  # longer chunks that are tried after one that fits
ENOUGH = 1 / 3  # of the size, for a chunk to stand alone. A hit is more exact if it holds one matter
LEAST_ALONE = 300  # characters
SLACK = 1.3  # a sentence that seems this much too long is measured before it is cut


class Packer:
    """It measures only the chunks that it proposes, and learns from each how many characters fit."""

    def __init__(self, pieces: Pieces, size: Callable[[str], int], max_size: int) -> None:
        self._pieces, self._text, self._size, self._max_size = pieces, pieces.text, size, max_size
        self._gap_before = cache(pieces.gap_before)
        self._fits_alone = cache(self._measure_alone)
        self._reach = max_size if size is len else FIRST_GUESS * max_size  # in characters

    def gap_at(self, offset: int) -> int:
        """Before the next character that is not white space."""
        start = self._pieces.after_spaces(offset)
        if start == len(self._text):
            return Gap.WALL
        piece = self._pieces.piece_at(start)
        return self._gap_before(piece) if self._pieces.starts[piece] == start else Gap.INNER

    def end(self, start: int, done: int, ceiling: int, prefix: str) -> int:
        """Of a chunk from `start` that fits behind the prefix and holds the character at `done`; else `done` itself."""
        if self._size is len:
            return self._best_end(start, done, min(start + self._reach - len(prefix), ceiling))
        best, fits = done, 0
        while fits < MOST_FITS:
            limit = max(start + self._reach - len(prefix), self._least_limit(start, done))
            end = self._best_end(start, done, min(limit, ceiling))
            if end <= best:
                break
            if self._measure(prefix + self._text[start:end]) <= self._max_size:
                best, fits = end, fits + 1
            else:
                ceiling = end - 1
        return best

    def _least_limit(self, start: int, done: int) -> int:
        """A wrong guess must not cut a sentence that fits."""
        piece = self._pieces.piece_at(done)
        end = self._pieces.ends[piece]
        return end if end > start + self._reach and self._fits_alone(piece) else done + 1

    def _measure(self, text: str) -> int:
        size = self._size(text)
        weight = 1 / 8  # of the last guess, so that a short text sways it little
        self._reach = round(self._max_size * (len(text) + weight * self._reach) / (size + weight * self._max_size))
        return size

    def _measure_alone(self, piece: int) -> bool:
        start, end = self._pieces.starts[piece], self._pieces.ends[piece]
        may_fit = end - start <= max(SLACK * self._reach, self._max_size)
        return may_fit and self._size(self._text[start:end]) <= self._max_size

    def _best_end(self, start: int, done: int, limit: int) -> int:
        pieces = self._pieces
        first = bisect_right(pieces.starts, done)
        crossing = bisect_right(pieces.ends, limit)  # the first piece that does not end within the limit
        if Gap.WALL in pieces.given[bisect_right(pieces.starts, start) : first]:
            return done
        edges = []
        for piece, gap in enumerate(pieces.given[first : crossing + 1], first):
            if gap and gap > Gap.SECTION:
                edges.append((gap, piece))
                if gap == Gap.WALL:
                    break
        if edges:
            return self._focused_end(start, limit, edges, min(max(edges)[0], self._edge_at(start)))
        return self._end_within_unit(start, done, limit, range(first, crossing + 1))

    def _edge_at(self, start: int) -> int:
        gap = self._pieces.given[self._pieces.piece_at(start)]
        return gap if gap and gap > Gap.SECTION else Gap.WALL

    def _focused_end(self, start: int, limit: int, gaps: list[tuple[int, int]], between_siblings: int) -> int:
        """The last of the best gaps, or an earlier one between siblings if both sides can stand alone."""
        ends, enough = self._pieces.ends, max(ENOUGH * (limit - start), LEAST_ALONE)
        last = ends[max(gaps)[1] - 1]
        for gap, piece in gaps:
            if gap >= between_siblings and start + enough <= ends[piece - 1] <= last - enough / 2:
                return ends[piece - 1]
        return last

    def _end_within_unit(self, start: int, done: int, limit: int, candidates: range) -> int:
        pieces, crossing = self._pieces, candidates.stop - 1
        gaps = [(self._gap_before(piece), piece) for piece in candidates]
        late = [(gap, piece) for gap, piece in gaps if pieces.ends[piece - 1] - start >= ENOUGH * (limit - start)]
        if gaps and max(gaps)[0] == Gap.SECTION:
            return pieces.ends[max(gaps)[1] - 1]
        if late and max(late)[0] == Gap.PARAGRAPH:
            is_table = pieces.given[max(late)[1]] is not None
            return self._focused_end(start, limit, late, Gap.WALL if is_table else Gap.PARAGRAPH)
        gap, best = max(((min(gap, Gap.SENTENCE), piece) for gap, piece in gaps), default=(Gap.HEAD, 0))
        if gap == Gap.HEAD or (gap == Gap.BOUND and not self._fits_alone(crossing)):
            is_heading = pieces.given[crossing + 1 : crossing + 2] == [Gap.HEAD]
            cut = inner_cut(self._text, max(pieces.starts[crossing], done), limit)
            if cut and not (best and is_heading):
                return cut
        return pieces.ends[best - 1] if best else max(limit, done)
