# Reads a string's characters without the GIL.

from lexspan.text.characters cimport Characters, PyUnicode_READ, characters_of

cdef enum:
    GREEK_REACH = 32  # a number or a foreign name may stand between a Greek word and its sign


cdef inline Py_UCS4 at(Characters text, Py_ssize_t i) noexcept nogil:
    """0 past the end."""
    return PyUnicode_READ(text.width, text.data, i) if i < text.length else 0


cdef inline bint is_greek(Py_UCS4 character) noexcept nogil:
    return 0x386 <= <unsigned>character <= 0x3FF or 0x1F00 <= <unsigned>character <= 0x1FFF


cdef inline bint follows_greek(Characters text, Py_ssize_t sign) noexcept nogil:
    """Whether a Greek word comes shortly before this offset. A lone letter, as in "5 μg", is no word."""
    cdef Py_ssize_t i
    if text.width > 1:
        for i in range(max(sign - GREEK_REACH, 1), sign):
            if is_greek(at(text, i)) and is_greek(at(text, i - 1)):
                return True
    return False
