"""The steps from a text's features to each piece's and each label's chance, in use and in training."""

from array import array
from collections.abc import Iterable, Sequence
from math import exp, log
from typing import NamedTuple

from msgspec.structs import astuple

from lexspan.evidence.fast import linear, surroundings
from lexspan.evidence.fast.weights import Linear, Network
from lexspan.evidence.pieces import Candidate, Pieces

LEAST_CHANCE = 1e-4
LONGEST_VOTE = 300  # the most characters by which a piece is weighted in `likeness`
SHARPNESS = 3  # multiplies the mean logit there, as a mean over many pieces is surer than one of them
FAINT_BOILERPLATE = -3  # the logit from which it counts: the second stage can make a find of one so low
NEAR_BEST = 0.9  # of the best chance: what is marked where a label has nothing above the model's threshold


class Rows(NamedTuple):
    """A batch for a network: a label for each row, and the rows' inputs one after another."""

    labels: "array[int]"
    inputs: "array[float]"


def logits_of(stage: Linear, rows: Iterable[int], bounds: Iterable[int]) -> "array[float]":
    return linear.logits_of(rows, bounds, memoryview(stage.weights).cast("b"), stage.step, floats(stage.biases))


def discount_boilerplate(logits: "array[float]", labels: Sequence[str], boilerplate: str | None) -> None:
    """The surer it is that a piece is boilerplate, the more its logits for the other labels are lowered."""
    if boilerplate is None:
        return
    own = labels.index(boilerplate)
    for row in range(0, len(logits), len(labels) + 1):
        if (discount := logits[row + own] - FAINT_BOILERPLATE) > 0:
            for column in range(len(labels)):
                logits[row + column] -= 0 if column == own else discount


def chances_of(network: Network, rows: Rows) -> list[float]:
    return surroundings.chances_of(rows.inputs, rows.labels, *map(floats, astuple(network)))


def floats(data: bytes) -> "memoryview[float]":
    return memoryview(data).cast("f")


def by_label(pieces: Sequence[int], labels: Sequence[int], chances: Sequence[float]) -> list[list[Candidate]]:
    """The candidates of each label. Every label has at least one."""
    candidates: list[list[Candidate]] = [[] for _ in range(labels[-1] + 1)]
    for piece, label, chance in zip(pieces, labels, chances, strict=True):
        candidates[label].append((piece, chance))
    return candidates


def label_rows(candidates: list[list[Candidate]]) -> Rows:
    """Whether a label applies is judged by its best two pieces and by the sum of the rest."""
    inputs = array("f")
    for own in candidates:
        best, second, *others = sorted([0.0, *(chance for _, chance in own)], reverse=True)
        inputs.extend((logit(best) / 3 + 1, 2 * second, log(1 + sum(others))))
    return Rows(array("q", range(len(candidates))), inputs)


def logit(chance: float) -> float:
    return log((chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE))


def likeness(logits: "array[float]", pieces: Pieces) -> float:
    """The chance that a text is of the kind that the model was trained on, from the last column."""
    width = len(logits) // len(pieces.starts)
    sizes = [min(end - start, LONGEST_VOTE) for start, end in zip(pieces.starts, pieces.ends, strict=True)]
    votes = sum(size * vote for size, vote in zip(sizes, logits[width - 1 :: width], strict=True))
    return 1 / (1 + exp(min(-SHARPNESS * votes / sum(sizes), 50)))


def own_threshold(candidates: list[Candidate], threshold: float) -> float:
    """Lower the threshold, if need be, so that the label's best candidate passes it."""
    return min(threshold, NEAR_BEST * max(chance for _, chance in candidates))
