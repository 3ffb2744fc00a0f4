# cython: wraparound=False
"""The second stage: judges each likely pair of a piece and a label by what the first stage found around it."""

from cpython cimport array
from libc.math cimport expf, logf

import array

cdef enum:
    FACTS = 22  # of a candidate, before its piece's chance of each label
    NEAR = 12  # pieces to each side

cdef float FLOOR = -4.5  # the least logit of a candidate, unless it is its label's best
cdef float NOTHING = -9  # the logit of a neighbour that is not there

cdef struct Standing:  # of a label in a whole text
    float[3] best
    float total
    Py_ssize_t best_piece


cdef inline float chance(float logit) noexcept:
    return 1 / (1 + expf(-logit)) if logit > FLOOR else 0


cdef inline float level(float logit) noexcept:
    """A logit on the scale of the other inputs."""
    return min(max(logit, NOTHING), 6) / 3 + 1


cdef Standing standing_of(const float* logits, Py_ssize_t count, Py_ssize_t width) noexcept:
    cdef Standing standing
    cdef Py_ssize_t piece, place
    cdef float logit
    standing.best, standing.total, standing.best_piece = [-1e30, -1e30, -1e30], 0, 0
    for piece in range(count):
        logit = logits[piece * width]
        standing.total += chance(logit)
        if logit > standing.best[0]:
            standing.best_piece = piece
        for place in range(3):
            if logit > standing.best[place]:
                logit, standing.best[place] = standing.best[place], logit
    return standing


def input_count(Py_ssize_t labels):
    return FACTS + labels


def candidates_of(const float[::1] logits, Py_ssize_t labels, pieces):
    """Their pieces, their labels and their inputs, by label and then in reading order."""
    cdef const long long[::1] starts = array.array("q", pieces.starts), ends = array.array("q", pieces.ends)
    cdef const long long[::1] units = array.array("q", pieces.units), lasts = array.array("q", pieces.lasts)
    cdef Py_ssize_t count = starts.shape[0], width = logits.shape[0] // count, label, piece, other, distance
    cdef array.array chosen = array.array("q"), chosen_labels = array.array("q"), inputs = array.array("f")
    cdef array.array any_label = array.clone(inputs, count, True)
    cdef Standing standing
    cdef float* fact
    cdef float logit, near
    for piece in range(count):
        for label in range(labels):
            any_label.data.as_floats[piece] = max(any_label.data.as_floats[piece], chance(logits[piece * width + label]))
    for label in range(labels):
        standing = standing_of(&logits[label], count, width)
        for piece in range(count):
            logit = logits[piece * width + label]
            if logit <= FLOOR and piece != standing.best_piece:
                continue
            array.resize_smart(inputs, len(inputs) + FACTS + labels)
            fact = inputs.data.as_floats + len(chosen) * (FACTS + labels)
            chosen.append(piece)
            chosen_labels.append(label)

            fact[0] = level(logit)
            fact[1] = level(standing.best[piece == standing.best_piece])
            fact[2] = level(standing.best[2])
            fact[3] = piece == standing.best_piece
            fact[4] = min(standing.best[0] - logit, 9) / 3
            fact[5] = logf(1 + min(standing.total - chance(logit), 20))
            fact[6] = logf(min(ends[piece] - starts[piece], 3000) / 250.0)
            fact[7] = 2 * (piece + 0.5) / count - 1
            fact[8] = logf(min(max(count, 40), 2000) / 250.0)
            fact[9] = lasts[piece] > piece
            fact[10] = piece == 0 or units[piece - 1] != units[piece]
            fact[11] = piece + 1 == count or units[piece + 1] != units[piece]
            for other in range(12, 18):  # the best before it and after it: next to it, in its unit, and near
                fact[other] = level(NOTHING)
            for other in range(18, FACTS):
                fact[other] = 0
            for other in range(max(piece - NEAR, 0), min(piece + NEAR + 1, count)):
                if other == piece:
                    continue
                near, distance = level(logits[other * width + label]), abs(other - piece)
                if distance == 1:
                    fact[12 + (other > piece)] = near
                    fact[18 + (other > piece)] = any_label.data.as_floats[other]
                if units[other] == units[piece] and distance <= 4:
                    fact[14 + (other > piece)] = max(fact[14 + (other > piece)], near)
                fact[16 + (other > piece)] = max(fact[16 + (other > piece)], near)
                fact[20] += chance(logits[other * width + label]) / distance
                if other < piece <= lasts[other]:  # its lead-in
                    fact[21] = near - level(NOTHING)
            for other in range(labels):
                fact[FACTS + other] = 0 if other == label else chance(logits[piece * width + other])
    return chosen, chosen_labels, inputs


def chances_of(
    const float[::1] inputs, const long long[::1] labels,
    const float[::1] hidden, const float[::1] label_hidden, const float[::1] output, const float[::1] label_bias,
):
    """The network: one layer of rectified units, whose votes correct the logit that is each row's first input.

    `hidden` is [input, unit], and `label_hidden` and `output` are [label, unit].
    """
    cdef Py_ssize_t size = output.shape[0] // label_bias.shape[0], width = hidden.shape[0] // size, row, i, unit
    cdef array.array layer = array.clone(array.array("f"), size, True)
    cdef float* units = layer.data.as_floats
    cdef float logit, value
    chances = []
    for row in range(labels.shape[0]):
        for unit in range(size):
            units[unit] = label_hidden[labels[row] * size + unit]
        for i in range(width):
            value = inputs[row * width + i]
            if value:
                for unit in range(size):
                    units[unit] += value * hidden[i * size + unit]
        logit = 3 * (inputs[row * width] - 1) + label_bias[labels[row]]
        for unit in range(size):
            logit += max(units[unit], 0) * output[labels[row] * size + unit]
        chances.append(1 / (1 + expf(-logit)))
    return chances
