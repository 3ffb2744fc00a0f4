"""Finds the passages that a text quotes whole, such as the articles that an amendment inserts."""

from lexspan.outline.tree.characters cimport Characters, at, characters_of, is_break, is_space, past_gap

cdef enum:
    LONGEST_TAIL = 8  # characters after the closing mark, as in `”; and`
    LONGEST_STRAIGHT = 5000  # characters between straight marks, which are easily paired wrongly
    DEEPEST = 8

cdef dict CLOSERS = {"“": "”", "«": "»", "„": "“”", "‘": "’", "»": "«", '"': '"”'}


def quotations_in(str source not None):
    """The offsets of each quotation that is set off and ends a line, and where each that is never closed starts."""
    cdef Characters text = characters_of(source)
    cdef Py_ssize_t i, start
    cdef Py_UCS4 mark
    cdef list quotations = [], opened = []
    cdef set unclosed = set()
    for i in range(text.length):
        mark = at(text, i)
        if <int>mark < 128 and mark != '"' or mark not in '"“”«»„‘’':
            continue
        if opens(text, i, at(text, opened[-1]) if opened else 0):
            opened.append(i)
            if is_set_off(text, i):
                unclosed.add(i)
            del opened[:-DEEPEST]
        elif opened and not is_apostrophe(text, i, at(text, opened[-1])):
            while opened:
                start = opened.pop()
                if mark in <str>CLOSERS[at(text, start)]:
                    if start in unclosed and ends_line(text, i + 1) and (mark != '"' or i - start <= LONGEST_STRAIGHT):
                        quotations.append((start, i))
                    unclosed.discard(start)
                    break
    return quotations, sorted(unclosed)


cdef bint opens(Characters text, Py_ssize_t i, Py_UCS4 opener) noexcept:
    cdef Py_UCS4 mark = at(text, i), previous = at(text, i - 1)
    if mark in "”’":
        return False
    if mark == "„" or mark == "“" and opener != "„" or mark == "«" and opener != "»":
        return True
    return (is_space(previous) or previous in "([—“«„‘") and not is_space(at(text, i + 1)) and at(text, i + 1) not in ".,;"


cdef bint is_apostrophe(Characters text, Py_ssize_t i, Py_UCS4 opener) noexcept:
    if at(text, i) != "’":
        return False
    return opener != "‘" or at(text, i + 1).isalpha()


cdef bint is_set_off(Characters text, Py_ssize_t start) noexcept:
    """Whether it opens a line or follows a colon."""
    start -= 1
    while is_space(at(text, start)) and not is_break(at(text, start)):
        start -= 1
    return is_break(at(text, start)) or at(text, start) in ":—"


cdef bint ends_line(Characters text, Py_ssize_t end) noexcept:
    cdef Py_ssize_t i
    for i in range(end, end + LONGEST_TAIL):
        if is_break(at(text, past_gap(text, i))):
            return True
    return False
