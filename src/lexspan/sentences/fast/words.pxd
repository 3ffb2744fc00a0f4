# Reads the word on either side of a position, and looks it up in the lexicon.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lexspan.sentences.fast.bits cimport *
from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.vectors cimport bit_of_each, fetch, highest_bit, lowest_bit

cdef enum:
    LONGEST_WORD = 16  # a longer one is read in parts
    LEXICON_SLOTS = 1 << 16


cdef struct Entry:
    uint16_t check  # the low half of its key; the high half gives its slot
    uint16_t rank  # from 1 for the most useful word, or 0 if unknown
    uint16_t roles  # as an abbreviation: two bits for each language
    uint8_t habits  # three bits for how often a period follows it, and three for how often it has a capital
    uint8_t language  # from 1 if it belongs to one language, else 0


cdef struct Word:
    # A run of codes between blanks. Its core is what lies between its outer punctuation.
    const Code* start
    const Code* end
    uint32_t length  # of the core
    uint32_t key  # hash of the core, without case
    uint32_t ending  # the core's last two letters
    uint32_t shape  # the kinds of code that the core starts with, ends with and holds
    uint32_t prefix  # the punctuation before the core
    uint32_t suffix  # the punctuation after it
    Entry entry


cdef inline uint32_t blanks_from(const Code* at) noexcept nogil:
    return bit_of_each(at, 5) & ~bit_of_each(at, 6)


cdef inline uint32_t key_of(const Code* start, int size) noexcept nogil:
    cdef uint64_t caseless = 0xDFDFDFDFDFDFDFDFULL, key = load_first(start, size) & caseless
    key += (load_first(start + 8, size - 8) & caseless) * 0xC2B2AE3D27D4EB4FULL
    return (key ^ key >> 32) * 0x9E3779B97F4A7C15ULL >> 32


cdef inline void read_word(Word* word, const Code* start, int size) noexcept nogil:
    # Masks with a bit for each code.
    cdef uint32_t whole = (1 << size) - 1
    cdef uint32_t core = bit_of_each(start, 6) & whole, numbers = bit_of_each(start, 7) & core
    cdef uint32_t small = bit_of_each(start, 5) & whole
    cdef int last = highest_bit(core << 1 | 1), first = lowest_bit(core | 1 << last)
    cdef uint32_t inner = ~core & ((1 << last) - (1 << first))
    cdef int joint = highest_bit(inner << 1 | 1)  # just past the last inner punctuation
    cdef Code joiner = start[joint - 1] * (inner != 0)
    # dell'art. is looked up as art.
    cdef int stem = joint if (joiner == APOSTROPHE) & (last - joint > 1) else first

    word.start, word.end, word.length = start, start + size, last - first
    word.key = key_of(start + stem, last - stem)
    word.ending = (small != 0) * ((start[last - 2] & 0x1F) << 5 | start[last - 1] & 0x1F)
    word.prefix = load_first(start, first)
    word.suffix = load_first(start + last, size - last)
    word.shape = (core != 0) * (
        kind_of(start[first]) | kind_of(start[last - 1]) << 8 | joiner << 16
        | (inner & (inner - 1) != 0) << 24 | (small != 0) << 25 | (numbers != 0) << 26
        | ((core & ~small & ~numbers) >> first > 1) << 27
    )


cdef inline void word_before(Word* word, const Code* end) noexcept nogil:
    """Empty at the start of the text."""
    while is_white(end[-1]):
        end -= 1
    cdef int size = LONGEST_WORD - highest_bit(blanks_from(end - LONGEST_WORD) << 1 | 1)
    read_word(word, end - size, size)


cdef inline void word_after(Word* word, const Code* start) noexcept nogil:
    """Empty at the end of the text."""
    while is_white(start[0]):
        start += 1
    read_word(word, start, lowest_bit(blanks_from(start) | 1 << LONGEST_WORD))


cdef inline void fetch_entry(const Word* word, const Entry* lexicon) noexcept nogil:
    """Starts the read that `look_up` will need, so that the waits for several words overlap."""
    fetch(&lexicon[word.key >> 16])


cdef inline void look_up(Word* word, const Entry* lexicon) noexcept nogil:
    """A key has two possible slots, side by side. An unknown word gets an entry of zeros."""
    cdef uint32_t slot = word.key >> 16
    cdef const Entry* entry = &lexicon[slot ^ (lexicon[slot].check != <uint16_t>word.key)]
    cdef uint64_t known = load(<const Code*>entry) * (entry.check == <uint16_t>word.key)
    memcpy(&word.entry, &known, sizeof(Entry))
