# cython: wraparound=False
"""The inner loop of training: Adagrad on one example at a time, touching only that example's rows."""

from libc.math cimport expf, sqrtf
from libc.stdint cimport int32_t, int64_t, uint64_t

from lexspan.sentences.fast.features cimport MOST_FEATURES
from lexspan.sentences.fast.network cimport UNITS


def descend(
    float[:, ::1] rows, float[::1] squares, const float[::1] output,
    const int32_t[:, ::1] examples, const float[::1] targets, const int64_t[::1] order,
    float rate, float dropout, uint64_t seed,
):
    """Updates `rows` on the examples in `order`. `squares` sums each row's squared gradients."""
    cdef float[UNITS] units, gradient
    cdef int32_t[MOST_FEATURES] kept
    cdef float* row
    cdef float total, error, square, step
    cdef uint64_t random = seed, dropped = <uint64_t>(dropout * 2.0 ** 32)
    cdef Py_ssize_t position, example, i, unit, count
    with nogil:
        for position in range(order.shape[0]):
            example, count = order[position], 0
            for i in range(examples.shape[1]):
                random = random * 6364136223846793005ULL + 1442695040888963407ULL
                kept[count] = examples[example, i]
                count += random >> 32 >= dropped

            for unit in range(UNITS):
                units[unit] = 0
            for i in range(count):
                row = &rows[kept[i], 0]
                for unit in range(UNITS):
                    units[unit] += row[unit]
            total = 0
            for unit in range(UNITS):
                total += max(units[unit], 0) * output[unit]
            error = 1 / (1 + expf(-total)) - targets[example]

            square = 0
            for unit in range(UNITS):
                gradient[unit] = error * output[unit] * (units[unit] > 0)
                square += gradient[unit] * gradient[unit]
            for i in range(count):
                row = &rows[kept[i], 0]
                squares[kept[i]] += square / UNITS
                step = rate / sqrtf(squares[kept[i]])
                for unit in range(UNITS):
                    row[unit] -= step * gradient[unit]
