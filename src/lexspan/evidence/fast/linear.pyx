# cython: wraparound=False
"""The first stage: a weight for each feature and column, and their sum over a piece.

Tables are flat, row after row. A piece's features are `rows[bounds[piece]:bounds[piece + 1]]`.
"""

from cpython cimport array
from libc.math cimport expf, powf
from libc.stdint cimport uint32_t, uint64_t

import array

cdef float DROPOUT = 0.5  # the share of a piece's features that a step of training leaves out
cdef float BIAS_RATE = 0.02
cdef float SETTLED = 1e-4  # the squared error under which a piece teaches nothing


cdef array.array zeros(str code, Py_ssize_t count):
    return array.clone(array.array(code), count, True)


cdef inline float damping(Py_ssize_t features) noexcept nogil:
    """So that a long piece does not win by its length."""
    return 0.1 * powf((features + 30) / 130.0, -0.4)


cdef class Vocabulary:
    """The row of each feature that the model knows."""

    cdef uint32_t[::1] slots  # in twos: a feature, and one more than its row
    cdef uint32_t mask

    def __init__(self, const uint32_t[::1] features):
        cdef Py_ssize_t row, slot
        self.mask = 2 ** (2 * features.shape[0]).bit_length() - 1
        self.slots = zeros("I", 2 * (self.mask + 1))
        for row in range(features.shape[0]):
            slot = self.slot_of(features[row])
            self.slots[slot], self.slots[slot + 1] = features[row], row + 1

    cdef inline Py_ssize_t slot_of(self, uint32_t feature) noexcept nogil:
        cdef uint32_t at = feature >> 3 & self.mask
        while self.slots[2 * at + 1] and self.slots[2 * at] != feature:
            at = (at + 1) & self.mask
        return 2 * at

    def rows_of(self, const uint32_t[::1] features):
        """One more than each one's row, so that row 0 of a table is for unknown features."""
        cdef array.array rows = zeros("I", features.shape[0])
        cdef Py_ssize_t i
        with nogil:
            for i in range(features.shape[0]):
                rows.data.as_uints[i] = self.slots[self.slot_of(features[i]) + 1]
        return rows


cdef inline void add_rows(
    int* total, const signed char* a, const signed char* b, const signed char* c, const signed char* d, Py_ssize_t width
) noexcept nogil:
    """Four at once are faster, as their sum fits two bytes."""
    cdef Py_ssize_t column
    for column in range(width):
        total[column] += <short>(a[column] + b[column] + c[column] + d[column])


def logits_of(
    const uint32_t[::1] rows, const long long[::1] bounds,
    const signed char[::1] weights, float step, const float[::1] biases,
):
    """As [piece, column]. A weight counts in steps."""
    cdef Py_ssize_t width = biases.shape[0], piece, i, column, count
    cdef array.array logits = zeros("f", (bounds.shape[0] - 1) * width), totals = zeros("i", width)
    cdef array.array known_rows = zeros("q", most_features(bounds) + 4)
    cdef int* total = totals.data.as_ints
    cdef long long* known = known_rows.data.as_longlongs  # where each starts in the table
    cdef const signed char* table = &weights[0]
    cdef float scale
    with nogil:
        for piece in range(bounds.shape[0] - 1):
            count = 0
            for i in range(bounds[piece], bounds[piece + 1]):
                known[count] = rows[i] * width
                count += rows[i] > 0
            for i in range(4):
                known[count + i] = 0
            for i in range(0, count, 4):
                add_rows(total, table + known[i], table + known[i + 1], table + known[i + 2], table + known[i + 3], width)
            scale = step * damping(bounds[piece + 1] - bounds[piece])
            for column in range(width):
                logits.data.as_floats[piece * width + column] = total[column] * scale + biases[column]
                total[column] = 0
    return logits


def add_targets(
    float[:, ::1] sums, const uint32_t[::1] rows, const long long[::1] bounds,
    const float[:, ::1] targets, const long long[::1] pieces,
):
    """Adds each of these pieces' targets to the sums of its features."""
    cdef Py_ssize_t at, i, column
    with nogil:
        for at in range(pieces.shape[0]):
            for i in range(bounds[pieces[at]], bounds[pieces[at] + 1]):
                for column in range(sums.shape[1]):
                    sums[rows[i], column] += targets[pieces[at], column]


def descend(
    float[:, ::1] weights, float[::1] biases, const float[:, ::1] rates,
    const uint32_t[::1] rows, const long long[::1] bounds, const float[:, ::1] targets,
    const long long[::1] order, float rate, uint64_t seed,
):
    """Logistic regression by gradient descent on the pieces in `order`, where each weight has its own rate."""
    cdef Py_ssize_t width = biases.shape[0], at, piece, i, column, count
    cdef array.array errors = zeros("f", width), kept_rows = zeros("I", most_features(bounds))
    cdef float* error = errors.data.as_floats
    cdef unsigned int* kept = kept_rows.data.as_uints
    cdef float* row
    cdef const float* row_rates
    cdef float scale, square
    with nogil:
        for at in range(order.shape[0]):
            piece, count = order[at], 0
            for i in range(bounds[piece], bounds[piece + 1]):
                seed = seed * 6364136223846793005ULL + 1442695040888963407ULL
                kept[count] = rows[i]
                count += (rows[i] > 0) & (<int>(seed >> 40) >= DROPOUT * (1 << 24))
            scale, square = damping(bounds[piece + 1] - bounds[piece]) / (1 - DROPOUT), 0

            for column in range(width):
                error[column] = 0
            for i in range(count):
                row = &weights[kept[i], 0]
                for column in range(width):
                    error[column] += row[column]
            for column in range(width):
                error[column] = 1 / (1 + expf(-error[column] * scale - biases[column])) - targets[piece, column]
                biases[column] -= BIAS_RATE * error[column]
                square += error[column] * error[column]
                error[column] *= scale * rate
            if square < SETTLED:
                continue
            for i in range(count):
                row, row_rates = &weights[kept[i], 0], &rates[kept[i], 0]
                for column in range(width):
                    row[column] -= row_rates[column] * error[column]


cdef Py_ssize_t most_features(const long long[::1] bounds) noexcept:
    cdef Py_ssize_t i, gap = 0
    for i in range(bounds.shape[0] - 1):
        gap = max(gap, bounds[i + 1] - bounds[i])
    return gap
