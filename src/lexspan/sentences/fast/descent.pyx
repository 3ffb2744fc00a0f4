# cython: wraparound=False
"""The inner loop of training: Adagrad on one example at a time, touching only that example's rows."""

from libc.math cimport expf, sqrtf
from libc.stdint cimport int32_t, int64_t, uint64_t

from lexspan.sentences.fast.rows cimport MOST_FEATURES
from lexspan.sentences.fast.vectors cimport UNITS


cdef inline float draw(uint64_t* state) noexcept nogil:
    state[0] = state[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return <int>(state[0] >> 40) / <float>(1 << 24)


def descend(
    float[:, ::1] rows, float[::1] squares,
    const int32_t[:, ::1] examples, const float[::1] targets, const int64_t[::1] order,
    float rate, float dropout, int near_count, float near_share, uint64_t seed,
):
    """Updates `rows` on the examples in `order`. `squares` sums each row's squared gradients.

    A share of the examples show only their near features, so that those learn to answer alone.
    """
    cdef float[UNITS] units, gradient, votes
    cdef int32_t[MOST_FEATURES] kept
    cdef float* row
    cdef float total, error, square, step
    cdef Py_ssize_t position, example, i, unit, count
    with nogil:
        for unit in range(UNITS):
            votes[unit] = -1 if unit % 2 else 1
        for position in range(order.shape[0]):
            example, count = order[position], 0
            for i in range(near_count if draw(&seed) < near_share else examples.shape[1]):
                kept[count] = examples[example, i]
                count += draw(&seed) >= dropout

            for unit in range(UNITS):
                units[unit] = 0
            for i in range(count):
                row = &rows[kept[i], 0]
                for unit in range(UNITS):
                    units[unit] += row[unit]
            total = 0
            for unit in range(UNITS):
                total += max(units[unit], 0) * votes[unit]
            error = 1 / (1 + expf(-total)) - targets[example]

            square = 0
            for unit in range(UNITS):
                gradient[unit] = error * votes[unit] * (units[unit] > 0)
                square += gradient[unit] * gradient[unit]
            for i in range(count):
                row = &rows[kept[i], 0]
                squares[kept[i]] += square / UNITS
                step = rate / sqrtf(squares[kept[i]])
                for unit in range(UNITS):
                    row[unit] -= step * gradient[unit]
