# The alphabet that the splitter reads: one byte a character, with accents, line-end styles and
# kinds of space folded away. So NFC and NFD, or LF and CRLF, are the same text to the model.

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
    # Words are made of the codes from ORDINAL to LAST_LETTER. Each case has 32: a to z, then others.
    ORDINAL = 32
    SUPERSCRIPT = 33
    DIGIT = 34
    UPPER = 63
    LOWER = 95
    LAST_LETTER = 126
    # Blanks run from SPACE to EDGE, which pads the text. The scan stops at each code above SPACE.
    SPACE = 127
    TAB = 128
    LINE = 129
    PAGE = 130
    EDGE = 131
    PERIOD = 132
    QUESTION = 133
    EXCLAMATION = 134
    ELLIPSIS = 135
    COLON = 136
    SEMICOLON = 137
    CLOSE = 138
    CLOSE_SQUARE = 139
    OPEN = 140
    OPEN_SQUARE = 141
    QUOTE = 142

    PADDING = 16

ctypedef unsigned char Code


cdef class CodedText:
    cdef str text
    cdef Code* buffer
    cdef const Code* start
    cdef const Code* end
    cdef void restore(self, Py_ssize_t* offsets, Py_ssize_t count) noexcept


cdef inline bint within(Code code, Code first, Code last) noexcept nogil:
    return <Code>(code - first) <= <Code>(last - first)

cdef inline bint is_blank(Code code) noexcept nogil:
    return within(code, SPACE, EDGE)

cdef inline bint is_alphanumeric(Code code) noexcept nogil:
    return within(code, ORDINAL, LAST_LETTER)

cdef inline bint is_letter(Code code) noexcept nogil:
    return within(code, UPPER, LAST_LETTER)

cdef inline bint is_upper(Code code) noexcept nogil:
    return within(code, UPPER, LOWER - 1)

cdef inline bint is_lower(Code code) noexcept nogil:
    return within(code, LOWER, LAST_LETTER)

cdef inline bint is_stop(Code code) noexcept nogil:
    return within(code, PERIOD, ELLIPSIS)
