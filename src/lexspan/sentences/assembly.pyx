"""Turns any model's cuts into sentences. The offset promises and the reading convention are kept here."""

from lexspan.text.span cimport span_of

from lexspan.sentences.items import ends_sentence
from lexspan.text.markers import is_marker

cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t)
    Py_ssize_t PyUnicode_FindChar(object, Py_UCS4, Py_ssize_t, Py_ssize_t, int)
    str PyUnicode_Substring(object, Py_ssize_t, Py_ssize_t)

cdef enum:
    LONGEST_MARKER = 32
    LONGEST_CONJUNCTION = 6  # and/or


cdef struct Characters:
    const void* data
    int width
    Py_ssize_t length


cdef inline Py_UCS4 at(Characters text, Py_ssize_t i) noexcept:
    return PyUnicode_READ(text.width, text.data, i) if i < text.length else 0


cdef inline int count_breaks(Characters text, Py_ssize_t start, Py_ssize_t end) noexcept:
    """The line breaks in a run of white space. A page break counts as one, whatever surrounds it."""
    cdef int breaks = 0
    cdef Py_ssize_t i
    for i in range(start, end):
        if at(text, i) == "\f":
            return 1
        if at(text, i) in "\n\v\x85\u2028\u2029" or at(text, i) == "\r" and at(text, i + 1) != "\n":
            breaks += breaks < 2
    return breaks


cdef inline bint goes_on(Characters text, Py_ssize_t i) noexcept:
    """Whether a word in small letters starts here, and not a marker such as "b)" or "iv."."""
    cdef Py_ssize_t end = i
    while at(text, end).isalpha() and end - i < 4:
        end += 1
    return at(text, i).islower() and at(text, end) not in ".)"


cdef inline Py_ssize_t past_spaces(Characters text, Py_ssize_t i) noexcept:
    while at(text, i).isspace():
        i += 1
    return i


cdef inline Py_ssize_t past_conjunction(Characters text, Py_ssize_t start) noexcept:
    """Past a space and a short word in small letters, if they are here."""
    cdef Py_ssize_t end = start + 1
    while end - start <= LONGEST_CONJUNCTION and (at(text, end).islower() or at(text, end) == "/"):
        end += 1
    return end if at(text, start) == " " and end > start + 1 else start


cdef list missed_item_ends(str text, Characters characters, list cuts, Py_UCS4 sign):
    """The ends of lines with this semicolon or colon that the convention cuts, and the model did not."""
    cdef list ends = []
    cdef Py_ssize_t pause = -1, end, following, passed = 0
    cdef int breaks
    while (pause := PyUnicode_FindChar(text, sign, pause + 1, characters.length, 1)) >= 0:
        end = past_conjunction(characters, pause + 1)
        following = past_spaces(characters, end)
        breaks = count_breaks(characters, end, following)
        if breaks and following < characters.length and not goes_on(characters, following):
            while passed < len(cuts) and <Py_ssize_t>cuts[passed] < end:
                passed += 1
            if passed == len(cuts) or <Py_ssize_t>cuts[passed] > following:
                if ends_sentence(text, pause, end, following, breaks):
                    ends.append(end)
    return ends


def assemble(str text not None, list cuts not None, bint reading, set edges=None):
    """`edges` are offsets at which a sentence ends whatever the model and the convention say."""
    cdef Characters characters = Characters(PyUnicode_DATA(text), PyUnicode_KIND(text), len(text))
    cdef list sentences = []
    cdef Py_ssize_t index, cut, end, following
    cdef Py_ssize_t start  # of the sentence
    cdef Py_ssize_t piece  # the start of its part since the last cut
    cdef Py_ssize_t previous_end = 0  # of the piece before
    cdef int breaks
    cdef bint starts_line, is_answer, joins

    if edges:
        cuts = sorted(edges.union(cuts))
    if reading:
        ends = missed_item_ends(text, characters, cuts, ";") + missed_item_ends(text, characters, cuts, ":")
        if ends:
            cuts = sorted(cuts + ends)
    piece = start = past_spaces(characters, 0)
    for index in range(len(cuts) + 1):
        cut = min(<Py_ssize_t>cuts[index], characters.length) if index < len(cuts) else characters.length
        if cut <= piece:
            continue
        end, following = cut, past_spaces(characters, cut)
        while at(characters, end - 1).isspace():
            end -= 1

        joins = False
        if reading and following < characters.length:
            if at(characters, end - 1) in ":;":
                breaks = count_breaks(characters, end, following)
                joins = breaks == 0 or breaks == 1 and goes_on(characters, following)
            elif end - piece <= LONGEST_MARKER and not count_breaks(characters, end, following):
                starts_line = previous_end == 0 or count_breaks(characters, previous_end, piece) > 0
                is_answer = not starts_line and at(characters, previous_end - 1) == "?"  # "How many? 12."
                joins = not is_answer and is_marker(PyUnicode_Substring(text, piece, end), starts_line)
        if not joins or edges and (end in edges or following in edges):
            sentences.append(span_of(text, start, end))
            start = following
        previous_end, piece = end, following
    return sentences
