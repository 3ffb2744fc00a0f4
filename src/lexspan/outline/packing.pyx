# cython: boundscheck=True, wraparound=False, infer_types=True
"""Chooses where a chunk ends: at the best gap within its size."""

from lexspan.outline.pieces cimport *
from lexspan.outline.places cimport Places

import re
import sys

from lexspan.text.errors import InputError

cdef int FIRST_GUESS = 4  # characters for each unit of size, until some text has been measured
LONGEST_REACH = sys.maxsize // 2  # so that an offset can be added to it
cdef double INERTIA = 0.125  # the weight of the last guess in the next, so that a short text sways it little
cdef double SLACK = 1.3  # a sentence that seems up to this much too long is measured before it is cut
cdef int MOST_FITS = 3  # a chunk that fits is tried again, longer, until it has fitted so many times
# A chunk can stand alone with this share of the size and so many characters. A hit on one matter is more exact.
cdef double ENOUGH_SHARE = 1.0 / 3, ENOUGH_CHARACTERS = 300
# Within five characters before a closing bracket, it shows a marker such as "(iii)" or "; 4)", and no remark.
MARKER_START = re.compile(r"[()]|[;:–—,]\s")


cdef class Packer:
    """It measures only the chunks that it proposes, and learns from each how many characters fit."""

    cdef Places places
    cdef Pieces pieces
    cdef str text
    cdef object context_at, size, max_size, overlap, count_context
    cdef Py_ssize_t reach  # how many characters are expected to fit
    cdef dict measured  # whether each of these pieces fits alone

    def __init__(self, Places places, Pieces pieces, context_at, sizing):
        self.places, self.pieces, self.text, self.context_at = places, pieces, pieces.text, context_at
        self.size, self.max_size = sizing.size, int(sizing.max_size)
        self.overlap, self.count_context = sizing.overlap, sizing.count_context
        self.reach = min(self.max_size if self.size is len else FIRST_GUESS * self.max_size, LONGEST_REACH)
        self.measured = {}

    def __iter__(self):
        """Yields the start, end and context of each chunk. `fresh` is the first character that is in no chunk yet."""
        cdef Py_ssize_t start, end, fresh
        start = fresh = past_spaces(self.text, 0)
        while fresh < len(self.text):
            start, end, context = (self.overlap and self.overlapping(start, fresh)) or self.starting_at(fresh)
            yield start, end, context
            fresh = past_spaces(self.text, end)

    cdef tuple starting_at(self, Py_ssize_t start):
        for context in self.context_at(start), "":
            if (end := self.end(start, start, context)) > start:
                return start, end, context
        raise InputError(f"max_size is too small for the one character {self.text[start]!r}")

    cdef tuple overlapping(self, Py_ssize_t last_start, Py_ssize_t fresh):
        """A chunk that repeats as many sentences as it can without a worse cut, or None."""
        if not AFTER_COLON <= self.gap_at(fresh) < WALL:
            return None
        earlier = range(self.pieces.holding(last_start) + 1, self.pieces.holding(fresh))
        starts = [self.pieces.at[piece].start for piece in earlier if self.pieces.gap_before(piece) >= SENTENCE]
        for start in starts[-self.overlap :]:
            context = self.context_at(start)
            end = self.end(start, fresh, context)
            if end > fresh and self.gap_at(past_spaces(self.text, end)) >= AFTER_COLON:
                return start, end, context
        return None

    cdef int gap_at(self, Py_ssize_t offset) except -1:
        piece = self.pieces.holding(offset)
        return self.pieces.gap_before(piece) if self.pieces.at[piece].start == offset else IN_SENTENCE

    cdef Py_ssize_t end(self, Py_ssize_t start, Py_ssize_t fresh, str context):
        """The end of a chunk from `start` that fits and holds the character at `fresh`. If there is none, `fresh`."""
        ceiling = self.places.furthest_end(start)
        cdef str prefix = f"{context}\n" if context and self.count_context else ""
        if self.size is len:
            return self.best_end(start, fresh, min(start + self.reach - len(prefix), ceiling))
        cdef Py_ssize_t longest = fresh, fits = 0
        while fits < MOST_FITS:
            limit = max(start + self.reach - len(prefix), self.least_limit(start, fresh))
            end = self.best_end(start, fresh, min(limit, ceiling))
            if end <= longest:
                break
            if self.measure(prefix + self.text[start:end]) <= self.max_size:
                longest, fits = end, fits + 1
            else:
                ceiling = end - 1
        return longest

    cdef Py_ssize_t least_limit(self, Py_ssize_t start, Py_ssize_t fresh):
        """A reach that was guessed too short must not cut a sentence that fits."""
        piece = self.pieces.holding(fresh)
        end = self.pieces.at[piece].end
        return end if end > start + self.reach and self.fits_alone(piece) else fresh + 1

    cdef measure(self, str text):
        size = self.size(text)
        reach = self.max_size * (len(text) + INERTIA * self.reach) / (size + INERTIA * self.max_size)
        self.reach = round(min(reach, LONGEST_REACH))
        return size

    cdef bint fits_alone(self, Py_ssize_t piece):
        if piece not in self.measured:
            start, end = self.pieces.at[piece].start, self.pieces.at[piece].end
            may_fit = end - start <= max(SLACK * self.reach, self.max_size)
            self.measured[piece] = may_fit and self.size(self.text[start:end]) <= self.max_size
        return self.measured[piece]

    cdef Py_ssize_t best_end(self, Py_ssize_t start, Py_ssize_t fresh, Py_ssize_t limit):
        """At the edge of the outermost unit within the limit, if there is one."""
        cdef Piece* at = self.pieces.at
        first = piece = best = self.pieces.holding(fresh) + 1
        if at[first - 1].end > limit:
            return cut_in_sentence(self.text, fresh, limit) or max(limit, fresh)
        while at[piece].gap != WALL and at[piece].end <= limit:
            piece += 1
            best = piece if at[piece].gap >= at[best].gap else best
        if at[best].gap <= SECTION:
            return self.end_within_unit(start, limit, first, piece)
        own_edge = at[self.pieces.holding(start)].gap
        between_siblings = min(at[best].gap, own_edge) if own_edge > SECTION else at[best].gap
        return self.focused_end(start, limit, first, best, between_siblings)

    cdef Py_ssize_t end_within_unit(self, Py_ssize_t start, Py_ssize_t limit, Py_ssize_t first, Py_ssize_t last):
        """The chunk may end before any piece from the first to the last, which crosses the limit."""
        cdef Piece* at = self.pieces.at
        best = self.last_best(first, last, SECTION)
        if at[best].gap == SECTION:
            return at[best - 1].end
        if at[best].gap == PARAGRAPH and at[best - 1].end - start >= ENOUGH_SHARE * (limit - start):
            return at[best - 1].end if at[best].starts_row else self.focused_end(start, limit, first, best, PARAGRAPH)
        best = self.last_best(first, last, SENTENCE)
        strands_heading = at[best].gap == AFTER_HEAD or (at[best].gap == BOUND and not self.fits_alone(last))
        if strands_heading and at[last + 1].gap != AFTER_HEAD:  # then it takes part of a sentence, but of no heading
            return cut_in_sentence(self.text, at[last].start, limit) or at[best - 1].end
        return at[best - 1].end

    cdef Py_ssize_t last_best(self, Py_ssize_t first, Py_ssize_t last, int good_enough):
        """The last piece with the best gap before it. All gaps that are good enough count as equal."""
        best = last
        for piece in range(last, first - 1, -1):
            if self.pieces.gap_before(piece) >= good_enough:
                return piece
            best = piece if self.pieces.at[piece].gap > self.pieces.at[best].gap else best
        return best

    cdef Py_ssize_t focused_end(self, Py_ssize_t start, Py_ssize_t limit, Py_ssize_t first, Py_ssize_t best, int gap):
        """Before the best piece, or at an earlier gap as good as `gap` if the text on both sides can stand alone."""
        cdef Piece* at = self.pieces.at
        enough = max(ENOUGH_SHARE * (limit - start), ENOUGH_CHARACTERS)
        for piece in range(first, best):
            if at[piece].gap >= gap and start + enough <= at[piece - 1].end <= at[best - 1].end - enough / 2:
                return at[piece - 1].end
        return at[best - 1].end


cdef Py_ssize_t cut_in_sentence(str text, Py_ssize_t start, Py_ssize_t limit):
    """The last end of a clause in the second half, else of a part of a clause, else of a word. It is 0 if none."""
    cdef Py_ssize_t half = (start + limit) // 2, part = 0, word = 0, sign = 0
    cdef Py_UCS4 mark
    for end in range(limit, start, -1):
        if not text[end].isspace() or (mark := text[end - 1]).isspace():
            continue
        if part and end <= half:
            break
        if mark in ";:–—" and end > half:
            return end
        closes_remark = mark == ")" and end - 6 >= start and not MARKER_START.search(text, end - 6, end - 1)
        if mark in ";:–—," or closes_remark:
            part = part or end
        elif mark in "§¶":  # it stays with its number if it can
            sign = sign or end
        else:
            word = word or end
    return part or word or sign
