# What the model sees at a gap: the one definition, for training and splitting alike.
# Saved weights depend on every detail here and in the files it imports.

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memchr

from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.lines cimport *
from lexspan.sentences.fast.scan cimport Scan
from lexspan.sentences.fast.words cimport *

cdef enum:
    RANKS = 4096
    MOST_FEATURES = 64


cdef struct Features:
    # Each feature owns a block of the weights' rows, and its value picks one row of the block.
    int32_t rows[MOST_FEATURES]
    int count
    int row_count


cdef inline void add(Features* features, uint32_t value, uint32_t size) noexcept nogil:
    features.rows[features.count] = features.row_count + min(value, size - 1)
    features.count += 1
    features.row_count += size


cdef inline void add_hashed(Features* features, uint32_t value, uint32_t size) noexcept nogil:
    add(features, <uint64_t>mix(value, 0) * size >> 32, size)


cdef extern from *:
    """
    static inline unsigned lexspan_scale(Py_ssize_t n) {
        union { float real; uint32_t bits; } number = { (float)(n + 1) };
        return (number.bits >> 22) - 254;
    }
    """
    # Two steps for each doubling of a length, read off a float's exponent and first binary digit.
    unsigned scale "lexspan_scale"(Py_ssize_t length) noexcept nogil


cdef inline uint32_t outline(const Word* word) noexcept nogil:
    return mix(mix(mix(word.prefix, 1), word.shape) ^ word.suffix, min(word.length, 5))


cdef inline void add_word(Features* features, const Word* word, uint32_t ranks) noexcept nogil:
    add(features, word.entry.rank, ranks)
    add(features, word.entry.habits, 256)
    add_hashed(features, outline(word), 1024)


cdef inline void describe(Features* features, const Scan* scan) noexcept nogil:
    cdef const Word* before = &scan.before
    cdef const Word* after = &scan.after
    cdef const Lines* lines = &scan.lines
    cdef bint broken = scan.breaks > 0
    cdef uint32_t gap = 2 + scan.breaks if broken else min(scan.right - scan.left, 2)
    cdef uint32_t last = kind_of(scan.left[-1]), next = kind_of(scan.right[0])
    cdef uint32_t setting = mix(mix(mix(0, gap), last), next)
    cdef uint32_t language = scan.language & 7
    cdef Py_ssize_t length = scan.left - scan.first.start
    cdef Py_ssize_t rest = max(line_end(lines) - scan.left, 0)
    cdef int width = line_length(lines, 0)
    cdef int needed = width + 1 + (after.end - after.start)
    cdef const Code* close = NULL
    features.count = features.row_count = 0

    # The gap itself.
    add_hashed(features, setting, 1024)
    add_hashed(features, mix(setting, language), 2048)
    add(features, gap * 2 + (scan.left[0] == TAB), 10)
    add(features, language * 4 + scan.certainty // 4, 32)

    # The words around it.
    add_word(features, before, RANKS)
    add_word(features, after, RANKS)
    add_word(features, &scan.before2, RANKS)
    add_word(features, &scan.after2, RANKS // 2)
    add_word(features, &scan.before3, RANKS // 4)
    add_hashed(features, mix(before.suffix, gap), 512)
    add_hashed(features, before.shape, 256)
    add_hashed(features, before.prefix, 64)
    add_hashed(features, before.ending, 2048)
    add(features, before.length, 16)
    add_hashed(features, mix(after.prefix, kind_of(after.start[1])), 256)
    add_hashed(features, after.shape, 256)
    add_hashed(features, after.suffix, 128)
    add_hashed(features, mix(scan.before2.suffix, scan.before2.end[0]), 256)
    add_hashed(features, mix(mix(0, after.end[0]), kind_of(scan.after2.start[0])), 128)

    # The sentence so far.
    add_word(features, &scan.first, RANKS // 2)
    add(features, min(scale(length), 21) * 2 + broken, 44)
    add(features, scan.opening_breaks * 4 + (before.start <= scan.first.start) * 2 + broken, 16)
    add(features, scan.inner_breaks * 8 + scan.inner_gaps, 32)
    add_hashed(features, mix(mix(0, scan.previous_end), min(scale(scan.previous_length) // 3, 5)), 128)
    add_hashed(features, mix(mix(mix(0, kind_of(scan.first.start[0])), next), last), 512)
    if scan.brackets:
        close = <const Code*>memchr(scan.right, CLOSE, min(lines.text_end - scan.right, 200))
    add(features, 2 + scale(close - scan.right) // 2 if close else scan.brackets > 0, 12)
    add(features, scan.quotes * 4 + scan.brackets, 8)

    # The lines.
    add(features, min(scale(scan.left - scan.line_start), 18) * 2 + broken, 38)
    add(features, scale(line_length(lines, 1)) * 2 + 1 if broken else min(scale(rest), 18) * 2, 40)
    add(features, scale(line_length(lines, -1)) * 2 + broken, 40)
    add(features, count_wrapped(lines) * 2 + broken, 18)
    add(features, broken * (1 + min(count_lines(lines, needed, LONGEST_LINE), 7) * 8
                            + min(count_lines(lines, width - width // 8, width + width // 8), 7)), 65)
    add(features, broken * (1 + min(count_lines(lines, needed + needed // 6, LONGEST_LINE), 5) * 6
                            + min(count_lines(lines, 1, LONGEST_LINE) // 2, 5)), 37)
    add(features, broken * (1 + min(width * 10 // (line_length(lines, -1) + 1), 14)), 16)
    add(features, broken * (2 + (scan.indent > scan.line_indent) - (scan.indent < scan.line_indent)), 4)
    add_hashed(features, mix(scan.last_wrap, setting), 1024)
    add_hashed(features, mix(mix(0, kind_of(lines.ends[(lines.current + broken) % WINDOW][-1])), broken), 128)
    add(features, scan.small_starts, 8)
