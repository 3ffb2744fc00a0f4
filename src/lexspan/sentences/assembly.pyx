"""Turns any model's cuts into sentences. The offset promises and the reading convention are kept here."""

from lexspan.core.span cimport Span

from lexspan.sentences.markers import is_marker

cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t)
    Py_ssize_t PyUnicode_FindChar(object, Py_UCS4, Py_ssize_t, Py_ssize_t, int)
    str PyUnicode_Substring(object, Py_ssize_t, Py_ssize_t)

cdef enum:
    LONGEST_MARKER = 32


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


cdef inline Py_ssize_t past_word(Characters text, Py_ssize_t i) noexcept:
    """Past at most four letters or digits."""
    cdef Py_ssize_t end = i
    while at(text, end).isalnum() and end - i < 4:
        end += 1
    return end


cdef list item_ends(str text, Characters characters):
    """After each ";" or "; or" that ends a line before a marker such as "(b)". The corpora disagree on these."""
    cdef list ends = []
    cdef Py_ssize_t end = 0, following, closing
    while (end := PyUnicode_FindChar(text, ";", end, characters.length, 1) + 1) > 0:
        if at(characters, end) == " " and at(characters, end + 1).islower():
            end = past_word(characters, end + 1)
        following = end
        while at(characters, following).isspace():
            following += 1
        if count_breaks(characters, end, following):
            following += at(characters, following) == "("
            closing = past_word(characters, following)
            if closing > following and at(characters, closing) == ")" and at(characters, closing + 1).isspace():
                ends.append(end)
    return ends


def assemble(str text not None, list cuts not None, bint reading):
    cdef Characters characters = Characters(PyUnicode_DATA(text), PyUnicode_KIND(text), len(text))
    cdef list sentences = []
    cdef Py_ssize_t index, cut, end, following
    cdef Py_ssize_t start = 0  # of the sentence
    cdef Py_ssize_t piece  # the start of its part since the last cut
    cdef int breaks = 1
    cdef bint starts_line, joins
    cdef Span sentence

    if reading and (ends := item_ends(text, characters)):
        cuts = sorted(cuts + ends)
    while at(characters, start).isspace():
        start += 1
    piece = start
    for index in range(len(cuts) + 1):
        cut = min(<Py_ssize_t>cuts[index], characters.length) if index < len(cuts) else characters.length
        if cut <= piece:
            continue
        end = following = cut
        while at(characters, end - 1).isspace():
            end -= 1
        while at(characters, following).isspace():
            following += 1

        joins = False
        if reading and following < characters.length:
            starts_line, breaks = breaks > 0, count_breaks(characters, end, following)
            if at(characters, end - 1) in ":;":
                joins = breaks == 0 or breaks == 1 and goes_on(characters, following)
            elif breaks == 0 and end - piece <= LONGEST_MARKER:
                joins = is_marker(PyUnicode_Substring(text, piece, end), starts_line)
        if not joins:
            sentence = Span.__new__(Span)
            sentence.start, sentence.end, sentence.text = start, end, PyUnicode_Substring(text, start, end)
            sentences.append(sentence)
            start = following
        piece = following
    return sentences
