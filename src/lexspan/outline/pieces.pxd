cdef enum:  # How good a place the gap between two pieces is to cut at, from the worst to the best.
    UNJUDGED = -1
    AFTER_HEAD = 0  # after a unit's number or heading
    IN_SENTENCE = 1
    BOUND = 2  # inside a row, before a citation, or after what looks like a heading
    AFTER_COLON = 3
    SENTENCE = 4
    PARAGRAPH = 5  # or between rows
    SECTION = 6  # before what looks like a heading, or at the edge of a table
    TOP_UNIT = 1_000_000_000  # at the edge of a unit at the top. Each level below that is one less
    WALL = TOP_UNIT + 1  # which no chunk crosses


cdef struct Piece:
    Py_ssize_t start, end
    int gap  # before it
    int stretch  # the index of the table, contents or footnotes that it lies in, or -1
    bint starts_row
    signed char is_heading  # or UNJUDGED


cdef class Pieces:
    cdef str text
    cdef list stretches
    cdef Piece* at  # after the last comes an empty one, behind a wall
    cdef Py_ssize_t count

    cdef Py_ssize_t holding(self, Py_ssize_t offset) noexcept
    cdef stretch_at(self, Py_ssize_t offset)
    cdef int gap_before(self, Py_ssize_t piece) except -1
    cdef int judge_gap(self, Py_ssize_t piece) except -1
    cdef bint is_heading(self, Py_ssize_t piece)
    cdef int breaks_before(self, Py_ssize_t piece)


cdef inline Py_ssize_t past_spaces(str text, Py_ssize_t offset):
    while offset < len(text) and text[offset].isspace():
        offset += 1
    return offset
