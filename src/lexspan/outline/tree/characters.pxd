"""Reads a string's characters in place."""

from lexspan.text.characters cimport Characters, PyUnicode_READ, characters_of

cdef enum:
    SHAPES = 32 * 32 * 32


cdef inline Py_UCS4 at(Characters text, Py_ssize_t i) noexcept:
    """A text has line breaks all around it."""
    return PyUnicode_READ(text.width, text.data, i) if <size_t>i < <size_t>text.length else "\n"


cdef inline bint is_break(Py_UCS4 character) noexcept:
    return not 13 < <int>character < 0x85 and character in "\n\r\f\v\x85\u2028\u2029"


cdef inline bint is_space(Py_UCS4 character) noexcept:
    if <int>character < 128:
        return <int>character <= 32 and (character == " " or character.isspace())
    return character.isspace() or character in "\u200b\ufeff"


cdef inline bint is_capital(Py_UCS4 character) noexcept:
    """Here and below, ASCII is told without Python's tables, which would take a tenth of the time."""
    return "A" <= character <= "Z" if <int>character < 128 else character.isupper()


cdef inline bint is_letter(Py_UCS4 character) noexcept:
    """An accent that is a character of its own counts too."""
    if <int>character < 128:
        return 97 <= (<int>character | 32) <= 122
    return character.isalpha() or 0x300 <= <int>character < 0x370


cdef inline Py_ssize_t past_gap(Characters text, Py_ssize_t i) noexcept:
    """Past the white space on this line."""
    while is_space(at(text, i)) and not is_break(at(text, i)):
        i += 1
    return i


cdef inline Py_ssize_t past_space(Characters text, Py_ssize_t i) noexcept:
    while i < text.length and is_space(at(text, i)):
        i += 1
    return i


cdef inline Py_ssize_t past_word(Characters text, Py_ssize_t i) noexcept:
    """To the next white space, or past the next long dash."""
    while 32 < <int>at(text, i) < 128:
        i += 1
    while not is_space(at(text, i)):
        i += 1
        if at(text, i - 1) == "—":
            break
    return i


cdef inline int shape_of(Characters text, Py_ssize_t start, Py_ssize_t end) noexcept:
    """A hash below SHAPES of a word's length and its first and last letter, in either case. It is 0 beyond ASCII.

    A word whose shape no listed word has can be rejected before a string is made of it.
    """
    cdef int bits = 0
    for i in range(start, end):
        bits |= <int>at(text, i)
    return 0 if bits > 127 else ((<int>at(text, start) & 31) * 32 + (<int>at(text, end - 1) & 31)) * 32 + ((end - start) & 31)


cdef inline bytes shapes_of(words):
    """For each shape, whether one of the words has it."""
    cdef bytearray listed = bytearray(SHAPES)
    for word in words:
        listed[shape_of(characters_of(word), 0, len(word))] = listed[0] = True
    return bytes(listed)


cdef inline Py_ssize_t past_letters(Characters text, Py_ssize_t i) noexcept:
    while is_letter(at(text, i)):
        i += 1
    return i
