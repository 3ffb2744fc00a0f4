# The network: the features' rows summed into one layer of rectified units, then one score.

from libc.stdint cimport int8_t, int16_t, int64_t

from lexspan.sentences.fast.features cimport Features

cdef enum:
    UNITS = 32


cdef inline int64_t score(const Features* features, const int8_t* rows, const int16_t* output) noexcept nogil:
    """Positive for a cut. `output` holds a weight for each unit, then the bias."""
    cdef int16_t[UNITS] units
    cdef const int8_t* row
    cdef int64_t total = output[UNITS]
    cdef int i, unit
    for unit in range(UNITS):
        units[unit] = 0
    for i in range(features.count):
        row = rows + <size_t>features.rows[i] * UNITS
        for unit in range(UNITS):
            units[unit] += row[unit]
    for unit in range(UNITS):
        total += max(units[unit], 0) * output[unit]
    return total
