"""Trains the fast model. Each stage learns from what the one before says of texts that it has not seen."""

from array import array
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.corpus import folds_of, seen
from lexspan.evidence.fast import stages
from lexspan.evidence.fast.examples import examples_of, of_clauses, targets_of
from lexspan.evidence.fast.features import Lexicon
from lexspan.evidence.fast.fitting import Array, Examples, fit_linear, fit_network
from lexspan.evidence.fast.reading import Reading, read
from lexspan.evidence.fast.stages import Rows
from lexspan.evidence.fast.surroundings import candidates_of
from lexspan.evidence.fast.tuning import Judged, tune
from lexspan.evidence.fast.weights import Linear, Network, Weights
from lexspan.evidence.pieces import Candidate
from lexspan.languages.data import languages, long_table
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


class Unscored(NamedTuple):
    """Texts and labels that the model learns, but that are no gold: they count in no figure and choose no threshold."""

    texts: Sequence[Annotated] = ()
    labels: Collection[str] = ()
    boilerplate: str | None = None  # one of those labels, which only serves to keep the others off its pieces


NOTHING = Unscored()


def train(
    documents: Sequence[Annotated], unlike: Sequence[str], epochs: int, seed: int, unscored: Unscored = NOTHING
) -> tuple[Weights, dict[str, Any]]:
    """Returns facts of the cross-validation too, for the manifest."""
    scored = [document for document in seen(documents) if document.text.strip()]
    documents = [*scored, *unscored.texts]
    labels = sorted({label for document in documents for label in document.marks})
    moods, groups = word_lists()
    lexicon = Lexicon(moods, groups)
    readings = [read(Document(document.text), lexicon) for document in documents]
    targets = [targets_of(d, reading.pieces, labels) for d, reading in zip(documents, readings, strict=True)]
    unlike_readings = [read(Document(text), lexicon) for text in unlike if text.strip()]
    blanks = [np.zeros((len(reading.pieces.starts), len(labels) + 1), np.float32) for reading in unlike_readings]
    examples = examples_of(readings + unlike_readings, targets + blanks)
    plan = Plan(numbered_folds(scored, unscored.texts, seed), len(documents), len(labels), np.random.default_rng(seed))

    linear, logits = first_stage(plan, examples, readings, epochs)
    for own in logits:
        stages.discount_boilerplate(own, labels, unscored.boilerplate)
    of_pieces, candidates = second_stage(plan, readings, logits, targets)
    shares = [np.array([len(d.marks.get(label, ())) / len(d.annotators) for label in labels]) for d in documents]
    of_texts, scores = network_stage(plan, list(map(stages.label_rows, candidates)), shares, TEXT_UNITS)

    judged = list(map(Judged, scored, (reading.pieces for reading in readings), candidates, scores))
    columns = {label: column for column, label in enumerate(labels) if label not in unscored.labels}
    threshold, label_threshold, facts = tune(judged if plan.folds else [], columns)
    fitted = linear, of_pieces, of_texts, threshold, label_threshold
    return Weights(labels, *fitted, bool(unlike_readings), moods, groups, unscored.boilerplate), facts


def word_lists() -> tuple[list[list[str]], list[list[str]]]:
    """The moods and the groups of words, each with its words in all languages."""
    roles = dict.fromkeys(role for code in languages() for role in long_table(code, "clauses"))
    words = {role: [x for code in languages() for x in long_table(code, "clauses").get(role, ())] for role in roles}
    moods = [words.pop(role) for role in roles if role.startswith("mood_")]
    return moods, list(words.values())


def numbered_folds(scored: Sequence[Annotated], unscored: Sequence[Annotated], seed: int) -> list[list[int]]:
    """An unscored text joins the fold of its group, if that has one. It changes no scored text's fold."""
    folds = folds_of(scored, FOLDS, seed)
    if not all(folds):
        return []
    divided = (*enumerate(folds_of(unscored, FOLDS, seed)), *enumerate(folds))
    fold_of = {document.source: number for number, fold in divided for document in fold}
    places = [fold_of[document.source] for document in (*scored, *unscored)]
    return [[text for text, place in enumerate(places) if place == number] for number in range(FOLDS)]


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


def second_stage(
    plan: Plan, readings: Sequence[Reading], logits: Sequence["array[float]"], targets: Sequence[Array]
) -> tuple[Network, list[list[list[Candidate]]]]:
    """Returns each text's candidates too, by label."""
    found, rows, wanted = [], [], []
    for reading, own_logits, own_targets in zip(readings, logits, targets, strict=True):
        pieces, labels, inputs = candidates_of(own_logits, plan.labels, reading.pieces, reading.places.outline.text)
        found.append((pieces, labels))
        rows.append(Rows(labels, inputs))
        wanted.append(of_clauses(own_targets, reading.pieces)[np.asarray(pieces), np.asarray(labels)])
    network, chances = network_stage(plan, rows, wanted, PIECE_UNITS)
    return network, [stages.by_label(pieces, labels, own) for (pieces, labels), own in zip(found, chances, strict=True)]


def network_stage(plan: Plan, rows: list[Rows], targets: list[Array], units: int) -> tuple[Network, list[list[float]]]:
    def fit_on(numbers: list[int]) -> Network:
        labels = np.concatenate([rows[number].labels for number in numbers])
        inputs = np.concatenate([rows[number].inputs for number in numbers]).reshape(len(labels), -1)
        wanted = np.concatenate([targets[number] for number in numbers], dtype=np.float32)
        return fit_network(inputs, labels, wanted, plan.labels, units, plan.random)

    whole, unseen = plan.fit(fit_on)
    return whole, list(map(stages.chances_of, unseen, rows))
