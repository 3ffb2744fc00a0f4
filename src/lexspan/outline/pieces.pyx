# cython: boundscheck=True, wraparound=False, infer_types=True
"""The pieces that chunks are made of, and how good a place the gap before each is to cut at.

A piece is a sentence, cut again wherever a unit or a row starts or ends. The outline and the tables rank some gaps.
The others are judged by the words on their two sides, and only if a chunk could end there.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from lexspan.outline.places cimport Places
from lexspan.text.span cimport Span

import re

from lexspan.languages.data import words_for
from lexspan.text.letters import pattern_of
from lexspan.text.markers import LONGEST_HEADING, PROSE, is_heading, marker_at

cdef Py_ssize_t LONGEST_CITATION = 600  # characters
cdef int RUNNING_WORDS = 5  # so many words in small letters, one after another, are prose
SIGNAL = re.compile(rf"\(?{pattern_of(words_for('citation_signals'))}(?!\w)")
IN_BRACKETS = re.compile(r"[(\[][^()]*(\([^()]*\)[^()]*)*[)\]]\.?")


cdef class Pieces:
    def __init__(self, Places places, sentences, list stretches):
        cdef Span sentence
        cdef Py_ssize_t start, end
        self.text, self.stretches = places.text, stretches
        edges = edges_of(places, stretches)
        starts = sorted([sentence.start for sentence in sentences if sentence.start not in edges] + list(edges))
        self.at = <Piece*>PyMem_Malloc(len(starts) * sizeof(Piece))
        if not self.at:
            raise MemoryError
        self.count = len(starts) - 1
        for piece in range(self.count + 1):
            start, end = starts[piece], starts[min(piece + 1, self.count)]
            while end > start and self.text[end - 1].isspace():
                end -= 1
            self.at[piece] = Piece(start, end, edges.get(starts[piece], UNJUDGED), -1, False, UNJUDGED)
        bind_heads(self, places)
        bind_rows(self)

    def __dealloc__(self):
        PyMem_Free(self.at)

    cdef Py_ssize_t holding(self, Py_ssize_t offset) noexcept:
        """The last piece that starts at or before the offset, by binary search."""
        cdef Py_ssize_t low = 0, high = self.count + 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.at[middle].start <= offset else (low, middle)
        return low

    cdef stretch_at(self, Py_ssize_t offset):
        index = self.at[self.holding(offset)].stretch
        return self.stretches[index] if index >= 0 else None

    cdef int gap_before(self, Py_ssize_t piece) except -1:
        if self.at[piece].gap == UNJUDGED:
            self.at[piece].gap = self.judge_gap(piece) if piece else WALL
        return self.at[piece].gap

    cdef int judge_gap(self, Py_ssize_t piece) except -1:
        if self.is_heading(piece - 1):
            return BOUND
        if self.text[self.at[piece - 1].end - 1] == ":":
            return AFTER_COLON
        if self.is_heading(piece):
            return SECTION
        starts_line = self.breaks_before(piece) > 0
        if is_citation(self.text[self.at[piece].start : self.at[piece].end], starts_line):
            return BOUND
        return PARAGRAPH if starts_line else SENTENCE

    cdef bint is_heading(self, Py_ssize_t piece):
        """Judged by its form alone. It must start a line, and not the one right below a colon."""
        cdef Piece* own = &self.at[piece]
        if own.is_heading == UNJUDGED:
            own.is_heading, breaks = False, self.breaks_before(piece)
            is_set_off = breaks > 1 or (breaks == 1 and self.text[self.at[piece - 1].end - 1] != ":")
            if is_set_off and own.end - own.start <= LONGEST_HEADING:
                line = self.text[own.start : own.end]
                own.is_heading = is_heading(line, self.breaks_before(piece + 1) > 0) and not SIGNAL.match(line)
        return own.is_heading

    cdef int breaks_before(self, Py_ssize_t piece):
        """How many line breaks there are. The text's start and end count as a blank line."""
        if not 0 < piece < self.count:
            return 2
        cdef int breaks = 0
        for i in range(self.at[piece - 1].end, self.at[piece].start):
            breaks += self.text[i] in "\n\v\f\x85\u2028\u2029" or (self.text[i] == "\r" and self.text[i + 1] != "\n")
        return breaks


cdef dict edges_of(Places places, list stretches):
    """The gap at each offset where a unit or a row starts, or where text follows one. The text's end is a wall."""
    cdef dict edges = {len(places.text): WALL}
    cdef list depths = []
    cdef Py_ssize_t unit, parent
    for unit, parent in enumerate(places.parents):
        depths.append(depths[parent] + 1 if parent >= 0 else 0)
        add_edge(edges, places.text, places.opening(unit), TOP_UNIT - <int>depths[unit])
        add_edge(edges, places.text, places.end(unit), TOP_UNIT - <int>depths[unit])
    for stretch in stretches:
        for start, _ in stretch.rows:
            add_edge(edges, places.text, start, PARAGRAPH)
        for offset in stretch.start, stretch.end:
            add_edge(edges, places.text, offset, SECTION if stretch.kind == "table" else WALL)
    return edges


cdef add_edge(dict edges, str text, Py_ssize_t offset, int gap):
    start = past_spaces(text, offset)
    edges[start] = max(gap, <int>edges.get(start, gap))


cdef bind_heads(Pieces pieces, Places places):
    """Keeps each unit's number and heading with the start of its body."""
    cdef Py_ssize_t unit, body_start
    for unit, body_start in enumerate(places.body_starts):
        if body_start < places.end(unit):
            for piece in range(pieces.holding(places.opening(unit)) + 1, pieces.holding(body_start) + 1):
                if pieces.at[piece].gap != WALL:
                    pieces.at[piece].gap = AFTER_HEAD


cdef bind_rows(Pieces pieces):
    """Tells each piece its stretch, and keeps the sentences of each row or footnote together."""
    for index, stretch in enumerate(pieces.stretches):
        first = pieces.holding(past_spaces(pieces.text, stretch.start))
        for piece in range(first, pieces.holding(stretch.end - 1) + 1):
            pieces.at[piece].stretch = index
        for start, end in stretch.rows:
            first = pieces.holding(past_spaces(pieces.text, start))
            pieces.at[first].starts_row = True
            for piece in range(first + 1, pieces.holding(end - 1) + 1):
                pieces.at[piece].gap = max(pieces.at[piece].gap, BOUND)


cdef bint is_citation(str sentence, bint starts_line):
    """Whether it opens with a signal such as "See", stands in brackets, or has figures and next to no prose."""
    if SIGNAL.match(sentence):
        return True
    if len(sentence) > LONGEST_CITATION:
        return False
    if not ((sentence[0] in "([" and IN_BRACKETS.fullmatch(sentence)) or is_mostly_figures(sentence)):
        return False
    marker = marker_at(sentence)  # a list item is no citation
    return not marker or not (starts_line or ")" in marker.frame or not marker.numeral)


cdef bint is_mostly_figures(str sentence):
    """As in "Roe v. Doe, 410 U.S. 113 (holding that …)". What follows an opening bracket may be prose."""
    if sentence.find(".", 0, -1) < 0:
        return False
    cdef str cited = sentence.partition(" (")[0]
    if has_running_words(cited) or not any(character.isdecimal() for character in cited):
        return False
    return 5 * len(PROSE.findall(cited)) < len(cited.split())


cdef bint has_running_words(str text):
    cdef int words = 0, letters = -1  # of the current word, or -1 if it is not all in small letters
    for character in text:
        if character == " ":
            words, letters = words + 1 if letters > 1 else 0, 0
            if words == RUNNING_WORDS:
                return True
        else:
            letters = letters + 1 if letters >= 0 and character.islower() else -1
    return False
