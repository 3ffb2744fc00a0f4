"""Turns annotated texts into the fast model's examples."""

from array import array
from collections.abc import Sequence

import numpy as np

from lexspan.annotations.annotated import Annotated
from lexspan.evidence.fast.fitting import LEAST_MARKED, Array, Examples
from lexspan.evidence.fast.linear import Vocabulary
from lexspan.evidence.fast.reading import Reading
from lexspan.evidence.pieces import Pieces
from lexspan.text.offsets import Offsets

MOST_FEATURES = 200_000
MOST_UNLIKE_WORDS = 10_000  # the commonest of the unlike texts, which tell them apart
WORD = 0  # the kind of feature, in its lowest three bits


def targets_of(document: Annotated, pieces: Pieces, labels: Sequence[str]) -> Array:
    """As [piece, column]: the mean share of a piece that those who saw the text marked, and last a 1 for likeness."""
    starts, ends = np.array(pieces.starts), np.array(pieces.ends)
    targets = np.zeros((len(starts), len(labels) + 1), np.float32)
    for label, marks in document.marks.items():
        for spans in marks.values():
            targets[:, labels.index(label)] += covered(starts, ends, spans) / len(document.annotators)
    targets[:, -1] = 1
    return targets


def covered(starts: Array, ends: Array, spans: list[Offsets]) -> Array:
    """The share of each piece that lies in the spans, which may overlap."""
    sizes, done = np.zeros(len(starts)), 0
    for start, end in sorted(spans):
        sizes += (np.minimum(ends, end) - np.maximum(starts, max(start, done))).clip(0)
        done = max(done, end)
    shares: Array = sizes / (ends - starts)
    return shares


def of_clauses(targets: Array, pieces: Pieces) -> Array:
    """A piece that leads into a long list is marked with that list, so its target is that of the two together."""
    sizes, whole = np.subtract(pieces.ends, pieces.starts), targets.copy()
    for piece, last in enumerate(pieces.lasts):
        if last > piece:
            whole[piece] = np.average(targets[piece : last + 1], axis=0, weights=sizes[piece : last + 1])
    return whole


def examples_of(readings: Sequence[Reading], targets: Sequence[Array]) -> Examples:
    features = np.concatenate([reading.features for reading in readings])
    sizes, all_targets = np.concatenate([np.diff(reading.bounds) for reading in readings]), np.concatenate(targets)
    marked = features[np.repeat(all_targets[:, :-1].any(1), sizes)]
    unlike = features[np.repeat(all_targets[:, -1] == 0, sizes)]
    known = np.union1d(commonest(marked, MOST_FEATURES), commonest(unlike[unlike & 7 == WORD], MOST_UNLIKE_WORDS))
    vocabulary = array("I", known.tobytes())
    rows = np.asarray(Vocabulary(vocabulary).rows_of(features))
    return Examples(vocabulary, rows, np.concatenate([[0], np.cumsum(sizes)]), all_targets)


def commonest(features: Array, most: int) -> Array:
    distinct, counts = np.unique(features, return_counts=True)
    order = np.argsort(-counts, kind="stable")[:most]
    chosen: Array = distinct[order[counts[order] >= LEAST_MARKED]]
    return chosen
