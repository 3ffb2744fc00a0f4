# A network has one hidden layer: the sum of the features' rows, through a ReLU. Its units vote for or against a cut.
# A model has two: the glance, which settles nine gaps in ten, and the main one, for the rest.

from libc.stdint cimport int8_t, int64_t, uint8_t

from lexspan.sentences.fast.codes cimport CodedText, Offsets, append, coded_text
from lexspan.sentences.fast.features cimport FAR_END, LAYOUT_END, describe_near, describe_rest
from lexspan.sentences.fast.glance cimport FILTER_SIZE, GLANCE_ROWS, describe_glance
from lexspan.sentences.fast.rows cimport Features
from lexspan.sentences.fast.scan cimport Scan, next_gap
from lexspan.sentences.fast.sentence cimport pass_gap, start_scan
from lexspan.sentences.fast.vectors cimport UNITS, sum_units
from lexspan.sentences.fast.votes cimport read_words
from lexspan.sentences.fast.words cimport LEXICON_SLOTS, Entry

cdef enum:
    GLANCE_START = FILTER_SIZE + 16  # bytes after the network; the 16 keep the glance's rows aligned too


cdef struct Network:
    int64_t margin  # a score further than this from zero is final
    int64_t padding  # so that the rows start on a vector's boundary
    # The rows follow, a signed byte for each unit.


cdef struct Weights:
    # Where the parts of a model's bytes lie. They come in this order.
    const Entry* lexicon
    const Network* network
    const uint8_t* abbreviations  # the glance's filter
    const Network* glance  # both are NULL before format 3
    int row_count  # of the network


ctypedef bint (*Decision)(const Weights*, Scan*) noexcept nogil


cdef inline Weights weights_in(bytes packed) except *:
    """A network ends where a block of features does, so every row that a feature can pick is there."""
    cdef const char* network = <const char*>packed + LEXICON_SLOTS * sizeof(Entry)
    cdef size_t size
    cdef Weights weights = Weights(<const Entry*><const char*>packed, <const Network*>network, NULL, NULL, 0)
    for weights.row_count in FAR_END, LAYOUT_END:
        size = LEXICON_SLOTS * sizeof(Entry) + sizeof(Network) + <size_t>weights.row_count * UNITS
        if <size_t>len(packed) == size:
            return weights
        if <size_t>len(packed) == size + GLANCE_START + sizeof(Network) + <size_t>GLANCE_ROWS * UNITS:
            weights.abbreviations = <const uint8_t*><const char*>packed + size
            weights.glance = <const Network*>(weights.abbreviations + GLANCE_START)
            return weights
    raise ValueError("the weights do not have a row for each feature")


cdef inline int score(const Network* network, const Features* features) noexcept nogil:
    return sum_units(<const int8_t*>(network + 1), features.rows, features.count)


cdef inline bint is_cut_by_network(const Weights* weights, const Scan* scan) noexcept nogil:
    cdef Features features
    describe_near(&features, scan)
    cdef int total = score(weights.network, &features)
    if abs(total) <= weights.network.margin:
        features.weights = <const int8_t*>(weights.network + 1)
        describe_rest(&features, scan, weights.row_count)
        total = score(weights.network, &features)
    return total > 0


cdef inline bint is_cut_by_words(const Weights* weights, Scan* scan) noexcept nogil:
    read_words(scan)
    return is_cut_by_network(weights, scan)


cdef inline bint is_cut(const Weights* weights, Scan* scan) noexcept nogil:
    cdef Features features
    cdef int total
    if weights.glance:
        describe_glance(&features, scan, weights.abbreviations)
        total = score(weights.glance, &features)
        if abs(total) > weights.glance.margin:
            return total > 0
    # A call through a pointer is not inlined, which leaves the registers to the glance.
    cdef volatile Decision look_closer = is_cut_by_words
    return look_closer(weights, scan)


cdef inline object cuts_in(bytes packed, str text, bint reading):
    cdef Weights weights = weights_in(packed)
    cdef CodedText coded = coded_text(text, weights.glance != NULL)
    cdef Offsets cuts = Offsets.__new__(Offsets)
    cdef Scan scan
    cdef bint cut
    with nogil:
        start_scan(&scan, coded.start, coded.end, weights.lexicon, reading, weights.glance != NULL)
        scan.skips_full_wraps = reading
        while next_gap(&scan):
            cut = is_cut(&weights, &scan)
            append(cuts, scan.left - coded.start, cut)
            pass_gap(&scan, cut)
    return coded.in_text(cuts)
