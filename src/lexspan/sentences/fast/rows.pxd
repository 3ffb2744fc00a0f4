# How a feature picks a row of the weights, and the values that several features share.

from libc.stdint cimport int8_t, int32_t, uint32_t, uint64_t

from lexspan.sentences.fast.bits cimport half_log, mix
from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.scan cimport Scan
from lexspan.sentences.fast.vectors cimport UNITS, fetch
from lexspan.sentences.fast.words cimport Word

cdef enum:
    RANKS = 4096
    MOST_FEATURES = 80


cdef struct Features:
    # Each feature owns a run of the weights' rows, and its value picks one of them.
    int32_t rows[MOST_FEATURES]
    int count
    int row_count
    const int8_t* weights  # if given, a row is fetched as soon as it is known


cdef inline void start_features(Features* features) noexcept nogil:
    features.count = features.row_count = 0
    features.weights = NULL


cdef inline void add(Features* features, uint32_t value, uint32_t size) noexcept nogil:
    features.rows[features.count] = features.row_count + min(value, size - 1)
    if features.weights:
        fetch(features.weights + features.rows[features.count] * UNITS)
    features.count += 1
    features.row_count += size


cdef inline void add_hashed(Features* features, uint32_t value, uint32_t size) noexcept nogil:
    add(features, <uint64_t>mix(value, 0) * size >> 32, size)


cdef inline uint32_t scale(Py_ssize_t length) noexcept nogil:
    return half_log(min(length, 100_000) + 1)


cdef inline uint32_t outline(const Word* word) noexcept nogil:
    return mix(mix(mix(word.prefix, 1), word.shape) ^ word.suffix, min(word.length, 5))


cdef inline uint32_t traits(const Scan* scan, const Word* word) noexcept nogil:
    return (word.entry.roles >> 2 * scan.language & 3) << 6 | word.entry.habits


cdef inline void add_word(Features* features, const Scan* scan, const Word* word, uint32_t ranks) noexcept nogil:
    add(features, word.entry.rank, ranks)
    add(features, traits(scan, word), 256)
    add_hashed(features, outline(word), 1024)


cdef inline uint32_t gap_of(const Scan* scan) noexcept nogil:
    """No blank, one, several, a line break, or a blank line."""
    return 2 + scan.breaks if scan.breaks else min(scan.right - scan.left, 2)


cdef inline uint32_t setting_of(const Scan* scan) noexcept nogil:
    return mix(0, gap_of(scan) << 16 | kind_of(scan.left[-1]) << 8 | kind_of(scan.right[0]))
