"""Turns a string into the splitter's alphabet, and offsets in that alphabet back into code points."""

from cpython.array cimport array, clone
from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_RawFree, PyMem_RawRealloc
from libc.string cimport memcpy, memmove, memset

from lexspan.sentences.characters cimport Characters, at, characters_of, follows_greek
from lexspan.sentences.fast.vectors cimport next_code

from unicodedata import normalize

cdef enum:
    PLANE = 0x10000

cdef array NO_OFFSETS = array("q")
cdef Code[PLANE] ALPHABET
cdef Code[PLANE] ALPHABET_WITH_SCRIPTS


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


cdef void add_scripts():
    """Gives each Greek and Cyrillic letter its own code within its script, and each other letter one for both cases."""
    cdef Code* alphabet = ALPHABET_WITH_SCRIPTS
    cdef unsigned point, small
    memcpy(alphabet, ALPHABET, PLANE)
    for point in [*range(0xC0, 0x530), *range(0x1E00, 0x2000)]:
        small = ord(normalize("NFD", chr(point).upper()[0].lower())[0])
        if is_letter(alphabet[point]) and small >= 0x80:
            alphabet[point] = kind_of(alphabet[point]) + (small % 32 if small >= 0x370 else 26 + small % 6)
    alphabet[0x37E], alphabet[0x387] = SEMICOLON, BULLET  # Greek signs that NFC turns into ";" and "·"


fill_alphabet()
add_scripts()


cdef void translate(Characters text, Py_ssize_t start, const Code* alphabet, Code* codes) noexcept nogil:
    cdef Py_ssize_t i
    if text.width == 1:
        for i in range(start, text.length):
            codes[i] = alphabet[(<const unsigned char*>text.data)[i]]
    elif text.width == 2:
        for i in range(start, text.length):
            codes[i] = alphabet[(<const unsigned short*>text.data)[i]]
    else:
        for i in range(start, text.length):
            codes[i] = alphabet[<unsigned>at(text, i)] if <unsigned>at(text, i) < PLANE else <Code>PICTURE


cdef void recode_after_greek(Characters text, Code* codes, Code sign, Code meaning) noexcept nogil:
    cdef const Code* end = codes + text.length
    cdef const Code* found = next_code(codes, end, sign)
    while found < end:
        if follows_greek(text, found - codes):
            codes[found - codes] = meaning
        found = next_code(found + 1, end, sign)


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
            append(dropped, kept, True)
        if stop == returned:
            returned = next_code(unread, end, RETURN)
        else:
            ignored = next_code(unread, end, IGNORED)


cdef class Offsets:
    """A list that can grow without the GIL."""

    cdef int grow(self) except -1 nogil:
        self.room = 2 * self.room + 64
        items = <Py_ssize_t*>PyMem_RawRealloc(self.items, self.room * sizeof(Py_ssize_t))
        if not items:
            raise MemoryError
        self.items = items
        return 0

    def __dealloc__(self):
        PyMem_RawFree(self.items)


cdef class CodedText:
    """The codes of a text from `start` to `end`, with PADDING edges on both sides. `coded_text` makes one."""

    cdef int read(self, str text, bint knows_scripts, Translate translate_most) except -1:
        cdef Characters characters = characters_of(text)
        cdef Py_ssize_t done, length = characters.length
        cdef const Code* alphabet = &ALPHABET_WITH_SCRIPTS[0] if knows_scripts else &ALPHABET[0]
        self.dropped = Offsets.__new__(Offsets)
        self.buffer = <Code*>PyMem_Malloc(length + 2 * PADDING)
        if not self.buffer:
            raise MemoryError
        cdef Code* codes = self.buffer + PADDING
        with nogil:
            done = translate_most(characters.width, characters.data, length, alphabet, codes)
            translate(characters, done, alphabet, codes)
            memset(codes + length, EDGE, PADDING)
            if knows_scripts and characters.width > 1:
                recode_after_greek(characters, codes, SEMICOLON, QUESTION)
                recode_after_greek(characters, codes, BULLET, SEMICOLON)
            length = compact(codes, length, self.dropped)
        memset(self.buffer, EDGE, PADDING)
        memset(codes + length, EDGE, PADDING)
        self.start, self.end = codes, codes + length
        return 0

    cdef array in_text(self, Offsets offsets):
        """Rising offsets of codes, as offsets of the text's characters."""
        cdef Py_ssize_t i, passed = 0
        cdef array restored = clone(NO_OFFSETS, offsets.count, False)
        for i in range(offsets.count):
            while passed < self.dropped.count and self.dropped.items[passed] <= offsets.items[i]:
                passed += 1
            restored.data.as_longlongs[i] = offsets.items[i] + passed
        return restored

    def __dealloc__(self):
        PyMem_Free(self.buffer)
