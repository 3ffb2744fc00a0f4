# cython: wraparound=False
"""The second stage of the fast model: a small network that rescores the first stage's candidates in their context.

A candidate is a piece of text with a label that it may support. The first stage gives `logits` as [piece, column],
with a column for each label.
"""

from cpython cimport array
from libc.math cimport expf, logf

import array

cdef enum:
    BEFORE = 0
    AFTER = 1
    WINDOW = 12  # pieces to each side that are a candidate's neighbours
    UNIT_WINDOW = 4  # those of them that also count as being in its unit of the outline

cdef float LEAST_LOGIT = -4.5  # of a candidate. A label's best piece is one in any case
cdef float ABSENT = -9  # the logit of a neighbour that is not there

# A row of the network's inputs has these, then the piece's chance of each other label, and then `Extent`.
# Saved models depend on this order.
# Logits are for the candidate's label, and scaled. Each pair is [BEFORE, AFTER].
cdef struct Inputs:
    float logit
    float best_other_logit, third_best_logit  # in the whole text
    float is_best, gap_to_best
    float other_chances  # of all the other pieces together
    float length, position, text_length
    float leads_into_list, opens_unit, closes_unit
    float[2] adjacent_logit, best_logit_in_unit, best_logit_in_window
    float[2] adjacent_chance_of_any_label
    float chances_in_window  # each divided by its distance
    float lead_in_logit  # of the piece that leads into the candidate's list

# How far the candidate's clause reaches. A network of format 1 has no weights for these.
cdef struct Extent:
    float chance_of_items, length_of_list  # of the long list that it leads into
    float starts_midway, is_unfinished  # as where a page break or a list has cut its sentence
    float unfinished_before, rest_after, start_before  # the chances of the sentence's other parts

cdef struct Ranking:  # of a text's pieces, for one label
    float[3] best_logits
    Py_ssize_t best_piece
    float total_chance

cdef Py_ssize_t FIXED_INPUTS = sizeof(Inputs) // sizeof(float), EXTENT_INPUTS = sizeof(Extent) // sizeof(float)


cdef inline float chance(float logit) noexcept:
    return 1 / (1 + expf(-logit)) if logit > LEAST_LOGIT else 0


cdef inline float scaled(float logit) noexcept:
    """Clips a logit, and brings it to the range of the other inputs."""
    return min(max(logit, ABSENT), 6) / 3 + 1


def input_counts(Py_ssize_t labels):
    """Of a network of format 1, and of a later one."""
    return FIXED_INPUTS + labels, FIXED_INPUTS + labels + EXTENT_INPUTS


def candidates_of(const float[::1] logits, Py_ssize_t labels, pieces, str characters not None):
    """Three arrays: each candidate's piece, its label and its inputs. They go by label, and then in reading order."""
    cdef Text text = Text(logits, labels, pieces, characters)
    cdef array.array chosen_pieces = array.array("q"), chosen_labels = array.array("q"), inputs = array.array("f")
    cdef Py_ssize_t label, piece, other, width = FIXED_INPUTS + labels + EXTENT_INPUTS
    cdef Ranking ranking
    cdef float* row
    for label in range(labels):
        ranking = text.ranking(label)
        for piece in range(text.count):
            if text.logit(piece, label) <= LEAST_LOGIT and piece != ranking.best_piece:
                continue
            array.resize_smart(inputs, len(inputs) + width)
            row = inputs.data.as_floats + len(chosen_pieces) * width
            text.describe_piece(<Inputs*>row, piece, label, ranking)
            text.describe_neighbours(<Inputs*>row, piece, label)
            for other in range(labels):
                row[FIXED_INPUTS + other] = 0 if other == label else chance(text.logit(piece, other))
            text.describe_extent(<Extent*>(row + FIXED_INPUTS + labels), piece, label)
            chosen_pieces.append(piece)
            chosen_labels.append(label)
    return chosen_pieces, chosen_labels, inputs


cdef class Text:
    """A text's pieces, as evidence.pieces.Pieces has them, with the first stage's logits."""

    cdef const float[::1] logits
    cdef const long long[::1] starts, ends, units, lasts
    cdef float[::1] chance_of_any_label
    cdef Py_ssize_t count, columns
    cdef str characters

    def __init__(self, const float[::1] logits, Py_ssize_t labels, pieces, str characters):
        cdef Py_ssize_t piece, label
        self.characters = characters
        self.starts, self.ends, self.units, self.lasts = [array.array("q", values) for values in pieces]
        self.logits, self.count, self.columns = logits, len(pieces.starts), len(logits) // len(pieces.starts)
        self.chance_of_any_label = array.clone(array.array("f"), self.count, True)
        for piece in range(self.count):
            for label in range(labels):
                self.chance_of_any_label[piece] = max(self.chance_of_any_label[piece], chance(self.logit(piece, label)))

    cdef inline float logit(self, Py_ssize_t piece, Py_ssize_t label) noexcept:
        return self.logits[piece * self.columns + label]

    cdef Ranking ranking(self, Py_ssize_t label) noexcept:
        cdef Ranking ranking = Ranking(best_logits=[-1e30, -1e30, -1e30], best_piece=0, total_chance=0)
        cdef Py_ssize_t piece, place
        cdef float logit
        for piece in range(self.count):
            logit = self.logit(piece, label)
            ranking.total_chance += chance(logit)
            if logit > ranking.best_logits[0]:
                ranking.best_piece = piece
            for place in range(3):  # inserts it in order
                if logit > ranking.best_logits[place]:
                    logit, ranking.best_logits[place] = ranking.best_logits[place], logit
        return ranking

    cdef void describe_piece(self, Inputs* inputs, Py_ssize_t piece, Py_ssize_t label, Ranking ranking) noexcept:
        cdef float logit = self.logit(piece, label)
        inputs.logit = scaled(logit)
        inputs.is_best = piece == ranking.best_piece
        inputs.best_other_logit = scaled(ranking.best_logits[1 if inputs.is_best else 0])
        inputs.third_best_logit = scaled(ranking.best_logits[2])
        inputs.gap_to_best = min(ranking.best_logits[0] - logit, 9) / 3
        inputs.other_chances = logf(1 + min(ranking.total_chance - chance(logit), 20))
        inputs.length = logf(min(self.ends[piece] - self.starts[piece], 3000) / 250.0)
        inputs.position = 2 * (piece + 0.5) / self.count - 1
        inputs.text_length = logf(min(max(self.count, 40), 2000) / 250.0)
        inputs.leads_into_list = self.lasts[piece] > piece
        inputs.opens_unit = piece == 0 or self.units[piece - 1] != self.units[piece]
        inputs.closes_unit = piece + 1 == self.count or self.units[piece + 1] != self.units[piece]

    cdef void describe_neighbours(self, Inputs* inputs, Py_ssize_t piece, Py_ssize_t label) noexcept:
        cdef Py_ssize_t other, side, distance
        cdef float logit
        for side in range(2):
            inputs.adjacent_logit[side] = scaled(ABSENT)
            inputs.best_logit_in_unit[side] = inputs.best_logit_in_window[side] = scaled(ABSENT)
            inputs.adjacent_chance_of_any_label[side] = 0
        inputs.chances_in_window = inputs.lead_in_logit = 0
        for other in range(max(piece - WINDOW, 0), min(piece + WINDOW + 1, self.count)):
            if other == piece:
                continue
            logit = scaled(self.logit(other, label))
            side, distance = AFTER if other > piece else BEFORE, abs(other - piece)
            if distance == 1:
                inputs.adjacent_logit[side] = logit
                inputs.adjacent_chance_of_any_label[side] = self.chance_of_any_label[other]
            if distance <= UNIT_WINDOW and self.units[other] == self.units[piece]:
                inputs.best_logit_in_unit[side] = max(inputs.best_logit_in_unit[side], logit)
            inputs.best_logit_in_window[side] = max(inputs.best_logit_in_window[side], logit)
            inputs.chances_in_window += chance(self.logit(other, label)) / distance
            if other < piece <= self.lasts[other]:
                inputs.lead_in_logit = logit - scaled(ABSENT)

    cdef inline bint is_unfinished(self, Py_ssize_t piece) noexcept:
        return self.characters[self.ends[piece] - 1] not in ".:;"

    cdef void describe_extent(self, Extent* extent, Py_ssize_t piece, Py_ssize_t label) noexcept:
        cdef Py_ssize_t item
        cdef float length = 0, likely_length = 0
        cdef float before = 3 * chance(self.logit(piece - 1, label)) if piece > 0 else 0
        cdef float after = 3 * chance(self.logit(piece + 1, label)) if piece + 1 < self.count else 0
        cdef Py_UCS4 first = self.characters[self.starts[piece]]
        for item in range(piece + 1, self.lasts[piece] + 1):
            length += self.ends[item] - self.starts[item]
            likely_length += (self.ends[item] - self.starts[item]) * chance(self.logit(item, label))
        extent.chance_of_items = 2 * likely_length / max(length, 1)
        extent.length_of_list = logf(1 + length / (self.ends[piece] - self.starts[piece]))
        extent.starts_midway, extent.is_unfinished = first.islower(), self.is_unfinished(piece)
        extent.unfinished_before = before if piece > 0 and self.is_unfinished(piece - 1) else 0
        extent.rest_after, extent.start_before = after * extent.is_unfinished, before * extent.starts_midway


def chances_of(
    const float[::1] inputs, const long long[::1] labels,
    const float[::1] hidden, const float[::1] label_hidden, const float[::1] output, const float[::1] label_bias,
):
    """Runs the network on each row of inputs. It has one ReLU layer, whose output is added to the row's own logit.

    `hidden` is [input, unit]. The layer's biases, `label_hidden`, and its `output` weights are [label, unit].
    Inputs beyond those of `hidden` are ignored.
    """
    cdef Py_ssize_t size = output.shape[0] // label_bias.shape[0], weighted = hidden.shape[0] // size, row, i, unit
    cdef Py_ssize_t width = inputs.shape[0] // labels.shape[0]
    cdef array.array layer = array.clone(array.array("f"), size, True)
    cdef float* units = layer.data.as_floats
    cdef float logit, value
    chances = []
    for row in range(labels.shape[0]):
        for unit in range(size):
            units[unit] = label_hidden[labels[row] * size + unit]
        for i in range(weighted):
            value = inputs[row * width + i]
            if value:
                for unit in range(size):
                    units[unit] += value * hidden[i * size + unit]
        logit = 3 * (inputs[row * width] - 1) + label_bias[labels[row]]  # the first input, no longer scaled
        for unit in range(size):
            logit += max(units[unit], 0) * output[labels[row] * size + unit]
        chances.append(1 / (1 + expf(-logit)))
    return chances
