# The alphabet that the splitter reads: one byte a character, with accents, line-end styles and
# kinds of space folded away. So NFC and NFD, or LF and CRLF, are the same text to the model.
#
# The top three bits give the class:
#   000 punctuation   001 space         010 capital   011 small letter
#   100 mark          101 other blank   110 number

from cpython.array cimport array

from lexspan.sentences.fast.vectors cimport translate_most

cdef enum:
    # Dropped or replaced before the scan.
    IGNORED = 0
    RETURN = 1
    # Punctuation that the scan runs past.
    SYMBOL = 2
    COMMA = 3
    HYPHEN = 4
    DASH = 5
    APOSTROPHE = 6
    SLASH = 7
    SECTION = 8
    BULLET = 9
    STAR = 10
    UNDERSCORE = 11
    CURRENCY = 12
    AMPERSAND = 13
    INVERTED = 14
    PICTURE = 15
    AT = 16
    SPACE = 0x20
    # Each case has 32 letters: a to z, then six that other Latin letters share. Greek and Cyrillic use all 32.
    UPPER = 0x40
    LOWER = 0x60
    # Marks, at which the scan stops.
    PERIOD = 0x80
    QUESTION = 0x81
    EXCLAMATION = 0x82
    ELLIPSIS = 0x83
    COLON = 0x84
    SEMICOLON = 0x85
    CLOSE = 0x86
    CLOSE_SQUARE = 0x87
    OPEN = 0x88
    OPEN_SQUARE = 0x89
    QUOTE = 0x8A
    CLOSE_QUOTE = 0x8B
    # Blanks at which it stops. EDGE pads the text.
    TAB = 0xA0
    LINE = 0xA1
    PAGE = 0xA2
    EDGE = 0xA3
    # Numbers.
    DIGIT = 0xC0
    SUPERSCRIPT = 0xC1
    ORDINAL = 0xC2

    PADDING = 128

ctypedef unsigned char Code
ctypedef size_t (*Translate)(int, const void*, size_t, const Code*, Code*) noexcept nogil


cdef class Offsets:
    cdef Py_ssize_t* items
    cdef Py_ssize_t count, room
    cdef int grow(self) except -1 nogil


cdef inline int append(Offsets offsets, Py_ssize_t offset, bint is_wanted) except -1 nogil:
    """Does not branch on `is_wanted`."""
    if offsets.count == offsets.room:
        offsets.grow()
    offsets.items[offsets.count] = offset
    offsets.count += is_wanted
    return 0


cdef class CodedText:
    cdef Code* buffer
    cdef const Code* start
    cdef const Code* end
    cdef Offsets dropped
    cdef int read(self, str text, bint knows_scripts, Translate translate_most) except -1
    cdef array in_text(self, Offsets offsets)


cdef inline CodedText coded_text(str text, bint knows_scripts):
    """Inline, so that it takes the vectors of the module that calls it.

    Weights before format 3 do not know the scripts: they learnt no Greek or Cyrillic letters, and no Greek punctuation.
    """
    cdef CodedText coded = CodedText.__new__(CodedText)
    coded.read(text, knows_scripts, translate_most)
    return coded


cdef inline bint within(Code code, Code first, Code last) noexcept nogil:
    return <Code>(code - first) <= <Code>(last - first)

cdef inline bint is_blank(Code code) noexcept nogil:
    return code & 0x60 == SPACE

cdef inline bint is_white(Code code) noexcept nogil:
    return is_blank(code) & (code != EDGE)

cdef inline bint is_alphanumeric(Code code) noexcept nogil:
    return code & 0x40 != 0

cdef inline bint is_letter(Code code) noexcept nogil:
    return code & 0xC0 == UPPER

cdef inline bint is_upper(Code code) noexcept nogil:
    return code & 0xE0 == UPPER

cdef inline bint is_lower(Code code) noexcept nogil:
    return code & 0xE0 == LOWER

cdef inline bint is_stop(Code code) noexcept nogil:
    return within(code, PERIOD, ELLIPSIS)

cdef inline Code kind_of(Code code) noexcept nogil:
    """UPPER or LOWER for a letter, else the code itself."""
    return code & ~(is_letter(code) * 0x1F)
