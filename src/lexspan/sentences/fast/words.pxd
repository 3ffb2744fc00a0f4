# Reads the word on either side of a position, and looks it up in the lexicon.

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from lexspan.sentences.fast.codes cimport *

cdef enum:
    LONGEST_WORD = 32  # reading stops here, so the work at a gap is bounded
    LEXICON_SLOTS = 1 << 16


cdef struct Entry:
    uint32_t key  # 0 in an empty slot
    uint16_t rank  # from 1 among the most useful words, else 0
    uint8_t habits  # how often it takes a period or a capital, and its kind of abbreviation
    uint8_t language  # from 1 if it belongs to one language, else 0


cdef struct Word:
    # A run of codes between blanks. Its core is what lies between its outer punctuation.
    const Code* start
    const Code* end
    uint32_t length  # of the core
    uint32_t key  # hash of the core, without case
    uint32_t ending  # the core's last three codes
    uint32_t shape  # the core's runs of capitals, small letters and digits, and its punctuation
    uint32_t prefix  # the punctuation before the core
    uint32_t suffix  # the punctuation after it
    Entry entry


cdef inline uint32_t mix(uint32_t state, uint32_t value) noexcept nogil:
    return (state + value) * 0x9E3779B1U


cdef inline Code kind_of(Code code) noexcept nogil:
    return <Code>LOWER if is_lower(code) else <Code>UPPER if is_upper(code) else code


cdef inline void read_word(Word* word, const Code* start, const Code* end) noexcept nogil:
    cdef uint32_t key = 0, ending = 0, shape = 0, prefix = 0, suffix = 0
    cdef Code code, kind, last_kind = 0
    word.start, word.end = start, end
    while end > start and not is_alphanumeric(end[-1]):
        end -= 1
        suffix = mix(suffix, end[0])
    while start < end and not is_alphanumeric(start[0]):
        prefix = mix(prefix, start[0])
        start += 1
    word.length = end - start
    while start < end:
        code, kind = start[0], kind_of(start[0])
        code += (kind == UPPER) * (LOWER - UPPER)
        key = mix(key, code)
        ending = ending << 8 | code
        shape = shape if kind == last_kind else mix(shape, kind)
        last_kind = kind
        start += 1
        if code == APOSTROPHE and end - start > 1:  # dell'art. is looked up as art.
            key = 0
    word.key, word.ending, word.shape = key, ending & 0xFFFFFF, shape
    word.prefix, word.suffix = prefix, suffix


cdef inline void word_before(Word* word, const Code* end) noexcept nogil:
    """Empty at the start of the text."""
    while within(end[-1], SPACE, PAGE):
        end -= 1
    cdef const Code* start = end
    while not is_blank(start[-1]) and end - start < LONGEST_WORD:
        start -= 1
    read_word(word, start, end)


cdef inline void word_after(Word* word, const Code* start) noexcept nogil:
    """Empty at the end of the text."""
    while within(start[0], SPACE, PAGE):
        start += 1
    cdef const Code* end = start
    while not is_blank(end[0]) and end - start < LONGEST_WORD:
        end += 1
    read_word(word, start, end)


cdef inline void look_up(Word* word, const Entry* lexicon) noexcept nogil:
    """A key has two possible slots, its halves. An unknown word gets an entry of zeros."""
    cdef Entry unknown = Entry(0, 0, 0, 0)
    cdef const Entry* high = &lexicon[word.key >> 16]
    cdef const Entry* low = &lexicon[word.key & 0xFFFF]
    low = low if low.key == word.key else &unknown
    word.entry = (high if high.key == word.key else low)[0]
