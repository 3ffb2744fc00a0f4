# cython: boundscheck=True, wraparound=False, infer_types=True
"""Gives a chunk what it needs to be understood alone: its citation, and the headings and lead-ins above it."""

from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData

from lexspan.outline.pieces cimport Pieces
from lexspan.outline.places cimport Places
from lexspan.text.span cimport Span

from functools import lru_cache

from lexspan.text.chunk import Chunk

# Many chunks repeat each line, so all of them are bounded.
cdef enum:
    LONGEST_TITLE = 500  # characters
    LONGEST_LINE = 200
    MOST_ANCESTORS = 10  # the innermost are kept


cdef class Contexts:
    cdef Places places
    cdef Pieces pieces
    cdef list headings, titles, introductions  # of each unit. An introduction is None until it is needed
    cdef str last_context
    cdef object count_context, max_size, size

    def __init__(self, Places places, Pieces pieces, sizing):
        self.places, self.pieces, self.headings = places, pieces, places.outline.headings
        self.titles = [title_of(number, heading) for number, heading in zip(places.outline.numbers, self.headings)]
        self.introductions = [None] * len(self.titles)
        self.count_context, self.max_size, self.size = sizing.count_context, sizing.max_size, lru_cache(64)(sizing.size)

    def chunk(self, Py_ssize_t start, Py_ssize_t end, str context):
        """It is a view of the document's text, so that the chunks do not hold all of it a second time."""
        place, stretch = self.places.of(start, end), self.pieces.stretch_at(start)
        if context != self.last_context:  # neighbours often have the same, and share one string
            self.last_context = context
        cdef Span chunk = Chunk.__new__(Chunk)
        chunk.start, chunk.end, chunk.held, chunk.holds_whole = start, end, self.pieces.text, True
        chunk.path, chunk.citation, chunk.context = self.path(place.unit), place.citation, self.last_context
        chunk.pages, chunk.kind = [], "text" if stretch is None or stretch.end < end else stretch.kind
        chunk.refers_to = chunk.definitions = None
        return chunk

    cdef list path(self, Py_ssize_t unit):
        """The titles of a unit and its ancestors, from the outermost."""
        titles = []
        while unit >= 0:
            titles.append(self.titles[unit])
            unit = self.places.parents[unit]
        titles.reverse()
        return titles

    def at(self, Py_ssize_t start):
        """The context of a chunk that starts here, from its outermost line.

        If it counts towards the size, it omits a heading that the chunk opens with, and takes at most half of the size.
        """
        unit = self.places.unit_at(start)
        lines = self.lines_above(unit)
        if unit >= 0 and (self.places.opening(unit) < start or (self.headings[unit] and not self.count_context)):
            lines.append(self.titles[unit])
        if last := self.table_header(start) or self.start_of_sentence(start):
            lines.append(last)
        cdef str context = "\n".join(lines)
        while self.count_context and context and 2 * self.size(context) > self.max_size:
            context = context.partition("\n")[2]
        return context

    cdef list lines_above(self, Py_ssize_t unit):
        lines = []
        while unit >= 0 and len(lines) < MOST_ANCESTORS and (unit := self.places.parents[unit]) >= 0:
            if self.introductions[unit] is None:
                self.introductions[unit] = self.introduction(unit)
            if self.introductions[unit]:
                lines.append(self.introductions[unit])
        lines.reverse()
        return lines

    cdef str introduction(self, Py_ssize_t unit):
        """Its title and lead-in. A heading has a line of its own, and a bare number shares that of the lead-in."""
        title, lead_in = self.titles[unit], self.lead_in(unit)
        if not (title and lead_in):
            return title or lead_in
        return f"{title}\n{lead_in}" if self.headings[unit] else f"{title} {lead_in}"

    cdef str lead_in(self, Py_ssize_t unit):
        """The unit's last sentence before its first child, unless a period closes it."""
        list_start = self.places.opening(unit + 1)
        last = self.pieces.at[self.pieces.holding(list_start - 1)]
        start, end = max(last.start, <Py_ssize_t>self.places.body_starts[unit]), min(last.end, list_start)
        return "" if start >= end or self.pieces.text[end - 1] == "." else self.first_words(start, end)

    cdef str table_header(self, Py_ssize_t start):
        """The first row of a table, for a chunk that starts below it."""
        table = self.pieces.stretch_at(start)
        if table is None or table.kind != "table" or start < table.rows[0][1]:
            return ""
        return self.first_words(table.start, table.rows[0][1])

    cdef str start_of_sentence(self, Py_ssize_t start):
        """For a chunk that starts in the middle of one."""
        opening = self.pieces.at[self.pieces.holding(start)].start
        return self.first_words(opening, start) if opening < start else ""

    cdef str first_words(self, Py_ssize_t start, Py_ssize_t end):
        return one_line(self.pieces.text, start, end, LONGEST_LINE)


cdef str title_of(number, heading):
    cdef str title = f"{number} {heading}" if number and heading else number or heading or ""
    line = one_line(title, 0, len(title), LONGEST_TITLE)
    return title if line == title else line  # most are a bare number, which the outline holds already


cdef str one_line(str text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t longest):
    """A slice of the text with single spaces. If it is too long, it is cut at a word."""
    cdef Py_UCS4[LONGEST_TITLE] line
    cdef Py_ssize_t length = 0, word_end = 0
    cdef bint after_space = False
    for i in range(start, min(end, start + 2 * longest)):
        character = text[i]
        if character.isspace():
            after_space = length > 0
            if length < longest:
                word_end = length
        elif length + after_space >= longest:
            return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, line, word_end) + " …"
        else:
            if after_space:
                line[length] = " "
                length += 1
            line[length] = character
            length, after_space = length + 1, False
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, line, length)
