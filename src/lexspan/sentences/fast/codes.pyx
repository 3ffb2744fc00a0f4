"""Turns a string into the splitter's alphabet, and offsets in that alphabet back into code points."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_RawFree, PyMem_RawRealloc
from libc.string cimport memmove, memset

from lexspan.sentences.fast.vectors cimport next_code

from unicodedata import normalize

cdef extern from "Python.h" nogil:
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)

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


cdef void translate(int width, const void* data, Py_ssize_t start, Py_ssize_t end, Code* codes) noexcept nogil:
    cdef Py_ssize_t i
    if width == 1:
        for i in range(start, end):
            codes[i] = ALPHABET[(<const unsigned char*>data)[i]]
    elif width == 2:
        for i in range(start, end):
            codes[i] = ALPHABET[(<const unsigned short*>data)[i]]
    else:
        for i in range(start, end):
            codes[i] = code_of((<const unsigned*>data)[i])


cdef Py_ssize_t compact(Code* codes, Py_ssize_t length, Offsets dropped) except -1 nogil:
    """Drops what is ignored and the first half of each CRLF, notes where, and returns the new length."""
    cdef const Code* end = codes + length
    cdef const Code* ignored = next_code(codes, end, IGNORED)
    cdef const Code* returned = next_code(codes, end, RETURN)
    cdef const Code* unread = codes
    cdef const Code* stop
    cdef Py_ssize_t kept = 0
    while True:
        stop = ignored if ignored < returned else returned
        if unread != codes + kept:
            memmove(codes + kept, unread, stop - unread)
        kept += stop - unread
        if stop == end:
            return kept
        unread = stop + 1
        if stop == returned and unread[0] != LINE:
            codes[kept] = LINE
            kept += 1
        else:
            dropped.append(kept)
        if stop == returned:
            returned = next_code(unread, end, RETURN)
        else:
            ignored = next_code(unread, end, IGNORED)


cdef class Offsets:
    """A list that can grow without the GIL."""

    cdef int append(self, Py_ssize_t offset) except -1 nogil:
        if self.count == self.room:
            self.room = 2 * self.room + 64
            items = <Py_ssize_t*>PyMem_RawRealloc(self.items, self.room * sizeof(Py_ssize_t))
            if not items:
                raise MemoryError
            self.items = items
        self.items[self.count] = offset
        self.count += 1
        return 0

    def __dealloc__(self):
        PyMem_RawFree(self.items)


cdef class CodedText:
    """The codes of a text from `start` to `end`, with PADDING edges on both sides. `coded_text` makes one."""

    cdef int read(self, str text, Translate translate_most) except -1:
        cdef Py_ssize_t length = len(text)
        cdef int width = PyUnicode_KIND(text)
        cdef const void* data = PyUnicode_DATA(text)
        self.dropped = Offsets.__new__(Offsets)
        self.buffer = <Code*>PyMem_Malloc(length + 2 * PADDING)
        if not self.buffer:
            raise MemoryError
        cdef Code* codes = self.buffer + PADDING
        with nogil:
            translate(width, data, translate_most(width, data, length, ALPHABET, codes), length, codes)
            memset(codes + length, EDGE, PADDING)
            length = compact(codes, length, self.dropped)
        memset(self.buffer, EDGE, PADDING)
        memset(codes + length, EDGE, PADDING)
        self.start, self.end = codes, codes + length
        return 0

    cdef list in_text(self, Offsets offsets):
        """Rising offsets of codes, as offsets of the text's characters."""
        cdef Py_ssize_t i, passed = 0
        cdef list restored = [None] * offsets.count
        for i in range(offsets.count):
            while passed < self.dropped.count and self.dropped.items[passed] <= offsets.items[i]:
                passed += 1
            restored[i] = offsets.items[i] + passed
        return restored

    def __dealloc__(self):
        PyMem_Free(self.buffer)
