# The network has one hidden layer: the sum of the features' rows, through a ReLU. Its units vote for or against a cut.

from libc.stdint cimport int8_t, int64_t

from lexspan.sentences.fast.codes cimport CodedText, Offsets, coded_text
from lexspan.sentences.fast.features cimport FAR_END, LAYOUT_END, describe_near, describe_rest
from lexspan.sentences.fast.rows cimport Features
from lexspan.sentences.fast.scan cimport Scan, next_gap, pass_gap, start_scan
from lexspan.sentences.fast.vectors cimport UNITS, sum_units
from lexspan.sentences.fast.words cimport LEXICON_SLOTS, Entry


cdef struct Weights:
    Entry lexicon[LEXICON_SLOTS]
    int64_t margin  # a near score further than this from zero is final
    int64_t padding  # so that the rows start on a vector's boundary
    # The rows follow, a signed byte for each unit.


cdef inline int count_rows(bytes packed) except -1:
    """Weights end where a block of features does, so every row that a feature can pick is there."""
    cdef int row_count
    for row_count in FAR_END, LAYOUT_END:
        if <size_t>len(packed) == sizeof(Weights) + <size_t>row_count * UNITS:
            return row_count
    raise ValueError("the weights do not have a row for each feature")


cdef inline int score(const Weights* weights, const Features* features) noexcept nogil:
    return sum_units(<const int8_t*>(weights + 1), features.rows, features.count)


cdef inline bint is_cut(const Weights* weights, int row_count, const Scan* scan) noexcept nogil:
    cdef Features features
    describe_near(&features, scan)
    cdef int total = score(weights, &features)
    if abs(total) <= weights.margin:
        features.weights = <const int8_t*>(weights + 1)
        describe_rest(&features, scan, row_count)
        total = score(weights, &features)
    return total > 0


cdef inline list cuts_in(bytes packed, str text, bint reading):
    cdef int row_count = count_rows(packed)
    cdef const Weights* weights = <const Weights*><const char*>packed
    cdef CodedText coded = coded_text(text)
    cdef Offsets cuts = Offsets.__new__(Offsets)
    cdef Scan scan
    cdef bint cut
    with nogil:
        start_scan(&scan, coded.start, coded.end, weights.lexicon, reading)
        scan.skips_full_wraps = reading
        while next_gap(&scan):
            cut = is_cut(weights, row_count, &scan)
            if cut:
                cuts.append(scan.left - coded.start)
            pass_gap(&scan, cut)
    return coded.in_text(cuts)
