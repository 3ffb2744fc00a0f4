"""Tells whether a text's lines were wrapped."""

from cpython.unicode cimport PyUnicode_FindChar
from libc.string cimport memset

from lexspan.outline.tree.characters cimport Characters, at, characters_of

cdef enum:
    WIDEST_WRAP = 140  # characters


cdef inline int wrap_width(str source) noexcept:
    """The length of nearly the longest lines, if they hold most of the text and are short enough to be wrapped."""
    cdef Py_ssize_t[WIDEST_WRAP + 1] held  # characters, by the length of their line
    cdef Characters text = characters_of(source)
    cdef Py_UCS4 line_end = "\n" if "\n" in source else "\r"
    cdef Py_ssize_t i, end, length, start = 0, total = 0, longer = 0, broken = 0, lines = 0
    memset(held, 0, sizeof(held))
    while start <= text.length:
        end = PyUnicode_FindChar(source, line_end, start, text.length, 1)
        i = text.length if end < 0 else end
        length = i - start - (i > start and at(text, i - 1) == "\r")
        held[min(length, WIDEST_WRAP)] += length
        total += length
        if length >= 30:
            lines += 1
            broken += at(text, start + length - 1) not in ".;:"
        start = i + 1
    if 4 * held[WIDEST_WRAP] > total or lines < 3 or 3 * broken < lines:
        return 0
    total -= held[WIDEST_WRAP]
    for i in range(WIDEST_WRAP - 1, 0, -1):
        longer += held[i]
        if 10 * longer >= total:
            return i
    return 0
