"""Turns a string into the splitter's alphabet, and offsets in that alphabet back into code points."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memchr, memset

from unicodedata import normalize

cdef extern from "Python.h" nogil:
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t)

cdef enum:
    PLANE = 0x10000

cdef Code[PLANE] ALPHABET


cdef void fill_alphabet():
    cdef Py_UCS4 character, base
    cdef int point
    for point in range(PLANE):
        character = point
        if character.isalpha():
            ALPHABET[point] = (UPPER if character.isupper() else LOWER) + 26 + point % 6
        else:
            ALPHABET[point] = SPACE if character.isspace() else DIGIT if character.isdigit() else SYMBOL
    for point in range(26):
        ALPHABET[0x41 + point], ALPHABET[0x61 + point] = UPPER + point, LOWER + point
    for first, last in (0xC0, 0x52F), (0x1E00, 0x1FFF):  # accented Latin, Greek and Cyrillic
        for point in range(first, last + 1):
            base = normalize("NFD", chr(point))[0]
            ALPHABET[point] = ALPHABET[<unsigned>base]
    memset(&ALPHABET[0x300], IGNORED, 0x70)  # combining accents
    memset(&ALPHABET[0x2600], PICTURE, 0x1C0)
    for code, characters in (
        (IGNORED, "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"),
        (RETURN, "\r"), (LINE, "\n\v\x85\u2028\u2029"), (PAGE, "\f"), (TAB, "\t"),
        (PERIOD, "."), (QUESTION, "?"), (EXCLAMATION, "!"), (ELLIPSIS, "…"), (INVERTED, "¿¡"),
        (COMMA, ","), (COLON, ":"), (SEMICOLON, ";"), (HYPHEN, "-‐‑"), (DASH, "‒–—―−"),
        (OPEN, "("), (CLOSE, ")"), (OPEN_SQUARE, "[{"), (CLOSE_SQUARE, "]}"),
        (QUOTE, '"“„‟«'), (CLOSE_QUOTE, "”»"), (APOSTROPHE, "'‘’‚‹›`´"),
        (SLASH, "/"), (AT, "@"), (AMPERSAND, "&"),
        (SECTION, "§¶#"), (BULLET, "•·◦▪■●‣\uf0b7"), (STAR, "*†‡"), (UNDERSCORE, "_"),
        (CURRENCY, "$€£%"), (ORDINAL, "ºª°"), (SUPERSCRIPT, "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    ):
        for character in <str>characters:
            ALPHABET[<unsigned>character] = code


fill_alphabet()


cdef inline Code code_of(unsigned point) noexcept nogil:
    return ALPHABET[point] if point < PLANE else <Code>PICTURE


cdef inline bint is_dropped(Code code, Code following) noexcept nogil:
    return code == IGNORED or (code == RETURN and following == LINE)


cdef void translate(int width, const void* data, Py_ssize_t length, Code* codes) noexcept nogil:
    cdef Py_ssize_t i
    if width == 1:
        for i in range(length):
            codes[i] = ALPHABET[(<const unsigned char*>data)[i]]
    elif width == 2:
        for i in range(length):
            codes[i] = ALPHABET[(<const unsigned short*>data)[i]]
    else:
        for i in range(length):
            codes[i] = code_of((<const unsigned*>data)[i])


cdef Py_ssize_t compact(Code* codes, Py_ssize_t length) noexcept nogil:
    """Removes what is dropped and returns the new length."""
    cdef Py_ssize_t i, kept = 0
    if not memchr(codes, IGNORED, length) and not memchr(codes, RETURN, length):
        return length
    for i in range(length):
        if not is_dropped(codes[i], codes[i + 1]):
            codes[kept] = <Code>LINE if codes[i] == RETURN else codes[i]
            kept += 1
    return kept


cdef class CodedText:
    """The codes of a text from `start` to `end`, with PADDING edges on both sides."""

    def __cinit__(self, str text not None):
        cdef Py_ssize_t length = len(text)
        cdef int width = PyUnicode_KIND(text)
        cdef const void* data = PyUnicode_DATA(text)
        self.text = text
        self.buffer = <Code*>PyMem_Malloc(length + 2 * PADDING)
        if not self.buffer:
            raise MemoryError
        cdef Code* codes = self.buffer + PADDING
        with nogil:
            translate(width, data, length, codes)
            codes[length] = EDGE
            length = compact(codes, length)
        memset(self.buffer, EDGE, PADDING)
        memset(codes + length, EDGE, PADDING)
        self.start, self.end = codes, codes + length

    def __dealloc__(self):
        PyMem_Free(self.buffer)

    cdef void restore(self, Py_ssize_t* offsets, Py_ssize_t count) noexcept:
        """Turns rising offsets of codes into offsets of the text's characters, in place."""
        cdef Py_ssize_t length = len(self.text), i, done = 0, kept = 0
        cdef int width = PyUnicode_KIND(self.text)
        cdef const void* data = PyUnicode_DATA(self.text)
        cdef Code code, following
        if self.end - self.start == length:
            return
        with nogil:
            following = code_of(PyUnicode_READ(width, data, 0))
            for i in range(length):  # a string's data ends with a NUL, so i + 1 is readable
                code, following = following, code_of(PyUnicode_READ(width, data, i + 1))
                if not is_dropped(code, following):
                    if done < count and offsets[done] == kept:
                        offsets[done] = i
                        done += 1
                    kept += 1
