"""Tells whether a text's lines were wrapped."""

from libc.string cimport memset

from lexspan.outline.tree.characters cimport Characters, at, is_break

cdef enum:
    WIDEST_WRAP = 140  # characters


cdef inline int wrap_width(Characters text) noexcept:
    """The length of nearly the longest lines, if they hold most of the text and are short enough to be wrapped."""
    cdef Py_ssize_t[WIDEST_WRAP + 1] held  # characters, by the length of their line
    cdef Py_ssize_t i, start = 0, total = 0, longer = 0, broken = 0, lines = 0
    memset(held, 0, sizeof(held))
    for i in range(text.length + 1):
        if is_break(at(text, i)):
            held[min(i - start, WIDEST_WRAP)] += i - start
            total += i - start
            if i - start >= 30:
                lines += 1
                broken += at(text, i - 1) not in ".;:"
            start = i + 1
    if 4 * held[WIDEST_WRAP] > total or lines < 3 or 3 * broken < lines:
        return 0
    total -= held[WIDEST_WRAP]
    for i in range(WIDEST_WRAP - 1, 0, -1):
        longer += held[i]
        if 10 * longer >= total:
            return i
    return 0
