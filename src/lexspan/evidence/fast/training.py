"""Trains the fast model. Each stage learns from what the one before says of texts that it has not seen."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.corpus import folds_of, seen
from lexspan.evidence.fast import stages
from lexspan.evidence.fast.examples import examples_of, targets_of
from lexspan.evidence.fast.fitting import Array, Examples, fit_linear, fit_network
from lexspan.evidence.fast.reading import Reading, read
from lexspan.evidence.fast.stages import Rows
from lexspan.evidence.fast.surroundings import candidates_of
from lexspan.evidence.fast.tuning import Judged, tune
from lexspan.evidence.fast.weights import Linear, Network, Weights
from lexspan.text.document import Document

FOLDS = 5
PIECE_UNITS, TEXT_UNITS = 48, 8

Stage = TypeVar("Stage")


class Plan(NamedTuple):
    folds: list[list[int]]  # of the texts' numbers; none if there are too few groups
    texts: int
    labels: int
    random: np.random.Generator

    def fit(self, fit_on: Callable[[list[int]], Stage]) -> tuple[Stage, list[Stage]]:
        """A stage that has seen all texts, and for each text one that has not seen it."""
        numbers = list(range(self.texts))
        whole = fit_on(numbers)
        unseen = [whole] * self.texts
        for fold in self.folds:
            stage = fit_on(sorted(set(numbers) - set(fold)))
            for number in fold:
                unseen[number] = stage
        return whole, unseen


def train(
    documents: Sequence[Annotated], unlike: Sequence[str], epochs: int, seed: int
) -> tuple[Weights, dict[str, Any]]:
    """Returns facts of the cross-validation too, for the manifest."""
    documents = [document for document in seen(documents) if document.text.strip()]
    labels = sorted({label for document in documents for label in document.marks})
    readings = [read(Document(document.text)) for document in documents]
    targets = [targets_of(d, reading.pieces, labels) for d, reading in zip(documents, readings, strict=True)]
    unlike_readings = [read(Document(text)) for text in unlike if text.strip()]
    blanks = [np.zeros((len(reading.pieces.starts), len(labels) + 1), np.float32) for reading in unlike_readings]
    examples = examples_of(readings + unlike_readings, targets + blanks)
    plan = Plan(numbered_folds(documents, seed), len(documents), len(labels), np.random.default_rng(seed))

    linear, logits = first_stage(plan, examples, readings, epochs)
    found = [candidates_of(own, len(labels), reading.pieces) for own, reading in zip(logits, readings, strict=True)]
    wanted = [
        own[np.asarray(pieces), np.asarray(asked)] for own, (pieces, asked, _) in zip(targets, found, strict=True)
    ]
    of_pieces, chances = network_stage(plan, [Rows(asked, inputs) for _, asked, inputs in found], wanted, PIECE_UNITS)
    candidates = [stages.by_label(pieces, asked, own) for (pieces, asked, _), own in zip(found, chances, strict=True)]
    shares = [np.array([len(d.marks.get(label, ())) / len(d.annotators) for label in labels]) for d in documents]
    of_texts, scores = network_stage(plan, list(map(stages.label_rows, candidates)), shares, TEXT_UNITS)

    judged = list(map(Judged, documents, (reading.pieces for reading in readings), candidates, scores))
    threshold, label_threshold, facts = tune(judged if plan.folds else [], labels)
    return Weights(labels, linear, of_pieces, of_texts, threshold, label_threshold, bool(unlike_readings)), facts


def numbered_folds(documents: Sequence[Annotated], seed: int) -> list[list[int]]:
    numbers, folds = {id(document): n for n, document in enumerate(documents)}, folds_of(documents, FOLDS, seed)
    return [[numbers[id(document)] for document in fold] for fold in folds] if all(folds) else []


def first_stage(
    plan: Plan, examples: Examples, readings: Sequence[Reading], epochs: int
) -> tuple[Linear, list["array[float]"]]:
    """The pieces of the unlike texts follow those of the readings, and every fold learns from them."""
    firsts = np.cumsum([0, *(len(reading.pieces.starts) for reading in readings)])

    def fit_on(numbers: list[int]) -> Linear:
        own = (np.arange(firsts[number], firsts[number + 1]) for number in numbers)
        pieces = np.concatenate([*own, np.arange(firsts[-1], len(examples.targets))])
        return fit_linear(examples, pieces, epochs, plan.random)

    whole, unseen = plan.fit(fit_on)
    bounds = (examples.bounds[firsts[number] : firsts[number + 1] + 1] for number in range(plan.texts))
    return whole, [stages.logits_of(stage, examples.rows, own) for stage, own in zip(unseen, bounds, strict=True)]


def network_stage(plan: Plan, rows: list[Rows], targets: list[Array], units: int) -> tuple[Network, list[list[float]]]:
    def fit_on(numbers: list[int]) -> Network:
        labels = np.concatenate([rows[number].labels for number in numbers])
        inputs = np.concatenate([rows[number].inputs for number in numbers]).reshape(len(labels), -1)
        wanted = np.concatenate([targets[number] for number in numbers], dtype=np.float32)
        return fit_network(inputs, labels, wanted, plan.labels, units, plan.random)

    whole, unseen = plan.fit(fit_on)
    return whole, list(map(stages.chances_of, unseen, rows))
