# The network: the features' rows are summed into rectified units, which vote on the cut.

from libc.stdint cimport int8_t, int32_t, int64_t

from lexspan.sentences.fast.features cimport Features, describe_far, describe_near
from lexspan.sentences.fast.scan cimport Scan

cdef extern from "units.h" nogil:
    enum: UNITS
    int sum_units(const int8_t* rows, const int32_t* chosen, int count)


cdef struct Network:
    int64_t margin  # a near score further than this from zero is final
    int64_t padding  # so that the rows start on a vector's boundary
    # The rows follow, a signed byte for each unit.


cdef inline int score(const Network* network, const Features* features) noexcept nogil:
    return sum_units(<const int8_t*>(network + 1), features.rows, features.count)


cdef inline bint is_cut(const Network* network, const Scan* scan) noexcept nogil:
    cdef Features features
    describe_near(&features, scan)
    cdef int total = score(network, &features)
    if abs(total) <= network.margin:
        describe_far(&features, scan)
        total = score(network, &features)
    return total > 0
