"""Turns any model's cuts into sentences. The offset promises and the reading convention are kept here."""

from cpython.array cimport array, clone

from lexspan.sentences.characters cimport Characters, at, characters_of, follows_greek
from lexspan.text.span cimport span_of

from lexspan.sentences.items import ends_sentence
from lexspan.text.markers import is_marker

cdef extern from "Python.h":
    Py_ssize_t PyUnicode_FindChar(object, Py_UCS4, Py_ssize_t, Py_ssize_t, int)
    str PyUnicode_Substring(object, Py_ssize_t, Py_ssize_t)

cdef enum:
    LONGEST_MARKER = 32
    LONGEST_CONJUNCTION = 6  # and/or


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


cdef inline bint is_pause(Characters text, Py_ssize_t i) noexcept:
    """A colon or a semicolon. In Greek, ";" is the question mark."""
    return at(text, i) == ":" or at(text, i) == ";" and not follows_greek(text, i)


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


cdef list missed_item_ends(str text, Characters characters, array cuts, Py_UCS4 sign):
    """The ends of lines with this semicolon or colon that the convention cuts, and the model did not."""
    cdef list ends = []
    cdef Py_ssize_t pause = -1, end, following, passed = 0, count = len(cuts)
    cdef int breaks
    while (pause := PyUnicode_FindChar(text, sign, pause + 1, characters.length, 1)) >= 0:
        end = past_conjunction(characters, pause + 1)
        following = past_spaces(characters, end)
        breaks = count_breaks(characters, end, following)
        if breaks and following < characters.length and not goes_on(characters, following):
            while passed < count and cuts.data.as_longlongs[passed] < end:
                passed += 1
            if passed == count or cuts.data.as_longlongs[passed] > following:
                if ends_sentence(text, pause, end, following, breaks):
                    ends.append(end)
    return ends


cdef array merged(array cuts, others):
    """Both, in rising order."""
    cdef array both = clone(cuts, len(cuts) + len(others), False)
    cdef Py_ssize_t offset, count = len(cuts), taken = 0, filled = 0
    for offset in sorted(others):
        while taken < count and cuts.data.as_longlongs[taken] < offset:
            both.data.as_longlongs[filled] = cuts.data.as_longlongs[taken]
            taken, filled = taken + 1, filled + 1
        both.data.as_longlongs[filled] = offset
        filled += 1
    both[filled:] = cuts[taken:]
    return both


def assemble(str text not None, offsets not None, bint reading, set edges=None):
    """`offsets` are the model's cuts. `edges` are offsets at which a sentence ends whatever the model and the convention say."""
    cdef Characters characters = characters_of(text)
    cdef list sentences = []
    cdef Py_ssize_t index, count, cut, end, following
    cdef Py_ssize_t start  # of the sentence
    cdef Py_ssize_t piece  # the start of its part since the last cut
    cdef Py_ssize_t previous_end = 0  # of the piece before
    cdef int breaks
    cdef bint starts_line, is_answer, joins

    cdef array cuts = offsets if type(offsets) is array and offsets.typecode == "q" else array("q", offsets)
    if edges:
        cuts = merged(cuts, edges)
    if reading:
        ends = missed_item_ends(text, characters, cuts, ";") + missed_item_ends(text, characters, cuts, ":")
        if ends:
            cuts = merged(cuts, ends)
    piece = start = past_spaces(characters, 0)
    count = len(cuts)
    for index in range(count + 1):
        cut = min(cuts.data.as_longlongs[index], characters.length) if index < count else characters.length
        if cut <= piece:
            continue
        end, following = cut, past_spaces(characters, cut)
        while at(characters, end - 1).isspace():
            end -= 1

        joins = False
        if reading and following < characters.length:
            if is_pause(characters, end - 1):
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
