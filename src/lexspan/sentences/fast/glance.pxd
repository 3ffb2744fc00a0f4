# The features of the first stage. They are few, and nearly all that they read stays in the cache.
# Saved weights depend on every detail here.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from lexspan.sentences.fast.bits cimport load
from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.rows cimport *
from lexspan.sentences.fast.scan cimport Scan
from lexspan.sentences.fast.vectors cimport bit_of_each, highest_bit, places_of
from lexspan.sentences.fast.words cimport LEXICON_SLOTS, LONGEST_WORD, Word, blanks_from, key_of, look_up

cdef enum:
    GLANCE_ROWS = 9248  # kernel.pyx checks it
    FILTER_SIZE = LEXICON_SLOTS // 8  # a bit for each slot, set where a word may be an abbreviation
    FAIRLY_CERTAIN = 3


cdef inline uint64_t kinds_of(uint64_t codes) noexcept nogil:
    """As `kind_of`, for eight codes at once."""
    return codes & ~((codes >> 6 & ~codes >> 7 & 0x0101010101010101ULL) * 0x1F)


cdef inline void add_long(Features* features, uint64_t value, int bits) noexcept nogil:
    """As `add_hashed`, for a value of 64 bits and a size of 2 ** bits."""
    add(features, value * 0x9E3779B97F4A7C15ULL >> (64 - bits), 1 << bits)


cdef inline uint32_t abbreviation_traits(const Scan* scan, const uint8_t* abbreviations) noexcept nogil:
    """Those of the word before the gap, or 0 if the filter rules it out. That spares most reads of the lexicon."""
    cdef const Code* period = scan.left - 1
    cdef const Code* earliest = period - LONGEST_WORD
    cdef Word word
    if period[0] != PERIOD:
        return 0
    # The word runs back over letters, figures and periods, but not over a bracket or hyphen: "(i.V.m.", "l-Onor."
    cdef uint32_t inside = bit_of_each(earliest, 6) | places_of(earliest, PERIOD)
    cdef int size = LONGEST_WORD - highest_bit((inside ^ 0xFFFF) << 1 | 1)
    word.key = key_of(period - size, size)
    word.key *= abbreviations[word.key >> 19] >> (word.key >> 16 & 7) & 1  # no known word has the key 0
    look_up(&word, scan.lexicon)
    return traits(scan, &word)


cdef inline void describe_glance(Features* features, const Scan* scan, const uint8_t* abbreviations) noexcept nogil:
    cdef uint64_t behind = kinds_of(load(scan.left - 8)), ahead = <uint32_t>kinds_of(load(scan.right))
    cdef int outside_word = highest_bit((blanks_from(scan.left - 8) & 0x7F) << 1 | 1)  # of the eight codes behind
    cdef uint32_t language = scan.language * (scan.certainty >= FAIRLY_CERTAIN)
    cdef uint32_t sentence_length = highest_bit(min(scan.left - scan.sentence_start, 511) | 1)
    cdef uint32_t line_length = (scan.breaks > 0) * (1 + min(<size_t>(scan.left - scan.line_start) >> 3, 9))
    cdef uint32_t state = (scan.small_starts & 1) << 2 | scan.quotes << 1 | (scan.brackets > 0)

    start_features(features)
    # The kind of code on each side, with the gap and the language.
    add_long(features, behind >> 56 | (ahead & 0xFF) << 8 | gap_of(scan) << 16 | language << 19, 10)
    add(features, abbreviation_traits(scan, abbreviations), 256)
    # The shapes of the word before, of what follows, and of the sentence's start.
    add_long(features, behind >> 8 * outside_word, 10)
    add_long(features, ahead, 10)
    add_long(features, <uint32_t>kinds_of(load(scan.sentence_start)), 10)
    # The four codes on each side, which name the commonest words.
    add_long(features, load(scan.left - 8) >> 32, 11)
    add_long(features, <uint32_t>load(scan.right), 11)
    add(features, (sentence_length * 11 + line_length) * 8 + state, 800)
