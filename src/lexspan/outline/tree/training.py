"""Learns the weights of the search: a structured hinge loss, with AdaGrad and averaging."""

from array import array
from collections import Counter
from collections.abc import Sequence
from math import log, sqrt
from random import Random
from typing import Any, NamedTuple

from lexspan.outline.tree.candidates import Candidate, Hint
from lexspan.outline.tree.search import Search
from lexspan.outline.tree.sifting import outside
from lexspan.outline.tree.source import Source
from lexspan.outline.tree.variants import Line, lines_of, variant
from lexspan.outline.tree.weights import no_weights
from lexspan.text.document import Document

VARIANTS = 12  # of each document
EPOCHS = 6
RATE = 0.15
COST = 2.0  # how much a mistake costs more for the units below it
SHORT = 60  # lines of a document that can serve as an annex


class Example(NamedTuple):
    search: Search
    gold: dict[int, tuple[int, float]]  # for each candidate that is a unit: its parent, and the cost of a mistake
    features: Counter[int]  # of that path


def trained(records: Sequence[dict[str, Any]], seed: int = 0) -> "array[float]":
    """`records` are in the format of gold outlines."""
    random = Random(seed)
    documents = [lines_of(record) for record in records]
    short = [lines for lines in documents if len(lines) <= SHORT]
    examples = [example_of(lines, random) for lines in documents for _ in range(2)]
    examples += [example_of(variant(lines, short, random), random) for lines in documents for _ in range(VARIANTS)]
    weights = no_weights()
    squares, delays = [1.0] * len(weights), [0.0] * len(weights)
    steps = 0
    for _ in range(EPOCHS):
        random.shuffle(examples)
        for search, gold, features in examples:
            gradient = features.copy()
            gradient.subtract(Counter(search.features_of(search.best_path(weights, gold))))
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
    candidates = Source(Document(text)).candidates
    texts = {line: (start + len(line.number), start + len(line.number + line.text)) for line, start in starts.items()}
    candidates = outside(candidates, [texts[line] for line in lines if not line.is_known])
    index_at = {candidate.start: index for index, candidate in enumerate(candidates)}
    indices = {line: index_at[starts[line]] for line in lines if line.number and starts[line] in index_at}
    parents, depths = {}, {-1: 0}
    for line, index in indices.items():
        parent = line.parent
        while parent and parent not in indices:
            parent = parent.parent
        parents[index] = indices[parent] if parent else -1
        depths[index] = depths[parents[index]] + 1
    if random.random() < 0.15:
        add_hints(candidates, {index: depths[index] for index in indices.values()}, random)
    sizes = Counter(parents.keys())  # a mistake spoils the path of each unit below
    for index in reversed(parents):
        sizes[parents[index]] += sizes[index]
    gold = {index: (parent, 1 + COST * log(sizes[index])) for index, parent in parents.items()}
    search = Search(candidates)
    return Example(search, gold, Counter(search.features_of(true_path(candidates, parents))))


def add_hints(candidates: list[Candidate], depths: dict[int, int], random: Random) -> None:
    """As a reader gives them, which misses some units and gets some levels wrong."""
    for candidate in candidates:
        candidate.note_block(Hint.NOT_SHOWN, 0)
    for index in [index for index in depths if random.random() < 0.97]:
        candidates[index].note_block(Hint.SHOWN, depths[index] if random.random() < 0.95 else 1)


def true_path(candidates: list[Candidate], parents: dict[int, int]) -> list[tuple[int, int, int]]:
    """The markup does not say how to read "(i)". It is read in the series of most of its siblings, or else lowest."""
    series = {index: {reading.series for reading in candidates[index].readings} for index in parents}
    votes = Counter((parents[index], each) for index in parents for each in series[index])

    def best_reading(index: int) -> int:
        ranks = [(-votes[parents[index], own.series], own.parts) for own in candidates[index].readings]
        return ranks.index(min(ranks))

    return [(index, best_reading(index), parent) for index, parent in parents.items()]
