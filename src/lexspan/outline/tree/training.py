"""Learns the weights of the search: a structured hinge loss, with AdaGrad and averaging."""

from array import array
from collections import Counter
from collections.abc import Sequence
from math import log, sqrt
from random import Random
from typing import Any, NamedTuple

from lexspan.outline.tree.candidates import Candidates
from lexspan.outline.tree.numbered import candidates_of
from lexspan.outline.tree.search import WEIGHTS, best_path, features_of
from lexspan.outline.tree.styles import Reading, readings_of
from lexspan.outline.tree.variants import Line, lines_of, variant
from lexspan.text.markers import marker_at

VARIANTS = 12  # of each document
EPOCHS = 6
RATE = 0.15
COST = 2.0  # how much a mistake costs more for the units below it
SHORT = 60  # lines of a document that can serve as an annex


class Example(NamedTuple):
    candidates: Candidates
    gold: dict[int, tuple[int, float]]  # for each candidate that is a unit: its parent, and the cost of a mistake
    features: Counter[int]  # of that path


def trained(records: Sequence[dict[str, Any]], seed: int = 0) -> "array[float]":
    """`records` are in the format of gold outlines."""
    random = Random(seed)
    documents = [lines_of(record) for record in records]
    short = [lines for lines in documents if len(lines) <= SHORT]
    examples = [example_of(lines, random) for lines in documents for _ in range(2)]
    examples += [example_of(variant(lines, short, random), random) for lines in documents for _ in range(VARIANTS)]
    weights = array("f", bytes(4 * WEIGHTS))
    squares, delays = [1.0] * WEIGHTS, [0.0] * WEIGHTS
    steps = 0
    for _ in range(EPOCHS):
        random.shuffle(examples)
        for candidates, gold, features in examples:
            gradient = features.copy()
            gradient.subtract(Counter(features_of(candidates, best_path(candidates, weights, gold))))
            for index, slope in gradient.items():
                if slope:
                    squares[index] += slope * slope
                    change = RATE * slope / sqrt(squares[index])
                    weights[index] += change
                    delays[index] += steps * change
            steps += 1
    return array("f", (weight - delay / steps for weight, delay in zip(weights, delays, strict=True)))


def example_of(lines: list[Line], random: Random) -> Example:
    starts, length = {}, 0
    for line in lines:
        starts[line] = length
        length += len(line.number + line.text)
    text = "".join(line.number + line.text for line in lines)
    candidates, _ = candidates_of(text, [])
    candidates.drop(
        [
            (starts[line] + len(line.number), starts[line] + len(line.number + line.text))
            for line in lines
            if not line.is_known
        ]
    )
    index_at = {candidates.offsets(index)[0]: index for index in range(len(candidates))}
    indices = {line: index_at[starts[line]] for line in lines if line.number and starts[line] in index_at}
    parents, depths = {}, {-1: 0}
    for line, index in indices.items():
        parent = line.parent
        while parent and parent not in indices:
            parent = parent.parent
        parents[index] = indices[parent] if parent else -1
        depths[index] = depths[parents[index]] + 1
    if random.random() < 0.15:  # as a reader gives them, which is not always right
        levels = {starts[line]: depths[index] for line, index in indices.items() if random.random() < 0.97}
        candidates.mark_given({at: level if random.random() < 0.95 else 1 for at, level in levels.items()})
    sizes = Counter(parents.keys())  # a mistake spoils the path of each unit below
    for index in reversed(parents):
        sizes[parents[index]] += sizes[index]
    gold = {index: (parent, 1 + COST * log(sizes[index])) for index, parent in parents.items()}
    return Example(candidates, gold, Counter(features_of(candidates, true_path(text, candidates, parents))))


def true_path(text: str, candidates: Candidates, parents: dict[int, int]) -> list[tuple[int, int, int]]:
    """The markup does not say how to read "(i)". It is read in the series of most of its siblings, or else lowest."""
    readings: dict[int, list[Reading]] = {}
    for index in parents:
        start, end, _ = candidates.offsets(index)
        marker = marker_at(text, start)
        readings[index] = readings_of(marker, text[start:end])[:3] if marker else []
    votes = Counter((parents[index], series) for index in parents for series in {own.series for own in readings[index]})

    def best_reading(index: int) -> int:
        ranks = [(-votes[parents[index], own.series], own.parts) for own in readings[index]]
        return ranks.index(min(ranks)) if ranks else 0

    return [(index, best_reading(index), parent) for index, parent in parents.items()]
