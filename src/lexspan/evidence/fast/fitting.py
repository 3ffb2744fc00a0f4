"""Fits the two kinds of stage to arrays."""

from array import array
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexspan.evidence.fast import linear
from lexspan.evidence.fast.weights import Linear, Network

Array = NDArray[Any]

RATE = 0.8
UNMARKED_SHARE = 0.3  # of the pieces with no label, which an epoch draws
LEAST_STEPS = 20_000  # of an epoch, so that a small corpus is fitted too
LEAST_MARKED = 2  # pieces that a feature must be in, to count for a label
LIKENESS_RATE = 0.3
BEFORE, BEFORE_RATE = 7, 0.3  # the kind of feature that comes from the text before a piece, which says less
NETWORK_STEPS, BATCH, NETWORK_RATE, DECAY = 1500, 256, 0.01, 0.3
EPSILON = 1e-3  # large, so that what is seldom seen, such as a rare label, moves little


class Examples(NamedTuple):
    """The pieces of all texts, one after another."""

    features: "array[int]"  # of the vocabulary
    rows: Array
    bounds: Array
    targets: Array  # as [piece, column]


def fit_linear(examples: Examples, pieces: Array, epochs: int, random: np.random.Generator) -> Linear:
    _, rows, bounds, targets = examples
    is_marked = targets[pieces, :-1].any(1)
    rates = rates_of(examples, pieces, pieces[is_marked])
    weights, biases = np.zeros_like(rates), np.full(targets.shape[1], -5, np.float32)
    biases[-1] = 0
    for epoch in range(epochs):
        drawn = pieces[is_marked | (random.random(len(pieces)) < UNMARKED_SHARE)]
        order = random.permutation(np.tile(drawn, min(1 + LEAST_STEPS // (len(drawn) + 1), 10)))
        rate, seed = RATE * (1 - epoch / epochs), int(random.integers(2**63))
        linear.descend(weights, biases, rates, rows, bounds, targets, order, rate, seed)
    step = max(float(np.abs(weights).max()), 1e-6) / 127
    steps = np.rint(weights / step).astype(np.int8)
    return Linear(examples.features.tobytes(), steps.tobytes(), step, biases.tobytes())


def rates_of(examples: Examples, pieces: Array, marked: Array) -> Array:
    """A weight learns the faster, the more its feature's count under the label departs from chance.

    That is the scaling by naive Bayes of Wang and Manning (2012).
    """

    def counts(targets: Array, some: Array) -> Array:
        sums = np.zeros((len(examples.features) + 1, targets.shape[1]), np.float32)
        linear.add_targets(sums, examples.rows, examples.bounds, targets, some)
        return sums

    ones = np.ones((len(examples.targets), 1), np.float32)
    everywhere = counts(ones, pieces[examples.targets[pieces, -1] > 0])
    under_label = counts(examples.targets, marked)
    expected = everywhere * (under_label[1:].sum(0) / max(everywhere[1:].sum(), 1))
    rates: Array = (0.3 + np.abs(np.log((under_label + 1) / (expected + 1)))) ** 2
    rates *= counts(ones, marked) >= LEAST_MARKED
    rates[1:][np.asarray(examples.features) & 7 == BEFORE] *= BEFORE_RATE
    rates[:, -1] = LIKENESS_RATE
    return rates.astype(np.float32)


def fit_network(
    inputs: Array, labels: Array, targets: Array, label_count: int, units: int, random: np.random.Generator
) -> Network:
    """By Adam with weight decay. All labels share the output weights, but for a small part of their own."""
    hidden = random.normal(0, inputs.shape[1] ** -0.5, (inputs.shape[1], units)).astype(np.float32)
    label_hidden, label_output = np.zeros((2, label_count, units), np.float32)
    shared_hidden, shared_output = np.zeros((2, units), np.float32)
    label_bias = np.zeros(label_count, np.float32)
    parts = [hidden, shared_hidden, label_hidden, shared_output, label_output, label_bias]
    means, squares = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    steps = min(NETWORK_STEPS, 10 + 30 * len(inputs) // BATCH)
    for step in range(steps):
        batch = random.integers(len(inputs), size=BATCH)
        x, own = inputs[batch], labels[batch]
        layer = np.maximum(x @ hidden + shared_hidden + label_hidden[own], 0)
        output = shared_output + label_output[own]
        logits = 3 * (x[:, 0] - 1) + label_bias[own] + (layer * output).sum(1)
        errors = (1 / (1 + np.exp(-logits.clip(-30, 30))) - targets[batch]) / BATCH

        to_layer, to_output = errors[:, None] * output * (layer > 0), errors[:, None] * layer
        by_label = (own == np.arange(label_count)[:, None]).astype(np.float32)
        gradients = [
            *(x.T @ to_layer, to_layer.sum(0), by_label @ to_layer),
            *(to_output.sum(0), by_label @ to_output, by_label @ errors),
        ]
        rate = NETWORK_RATE * (1 - step / steps)
        for part, gradient, mean, square in zip(parts, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / (step + 1)) * (gradient**2 - square)
            part -= rate * (mean / (np.sqrt(square) + EPSILON) + DECAY * part)
    merged = hidden, shared_hidden + label_hidden, shared_output + label_output, label_bias
    return Network(*(part.tobytes() for part in merged))
