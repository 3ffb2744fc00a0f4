"""Chooses the fast model's two thresholds, on texts that were each judged by stages that had not seen them."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.votes import cases_of
from lexspan.evidence.fast.stages import own_threshold
from lexspan.evidence.pieces import Candidate, Pieces, clauses_of
from lexspan.evidence.scoring import Scores, Tally, scores_of, tally
from lexspan.evidence.whole import Marks, gold_of, pooled, tallies_of
from lexspan.text.counts import Counts

# Of equally good ones, the first is taken.
THRESHOLDS = [0.35, 0.3, 0.4, 0.25, 0.45, 0.2, 0.5]
LABEL_THRESHOLDS = [0.5, 0.45, 0.55, 0.4, 0.6, 0.35, 0.3]

Columns = Mapping[str, int]  # of the labels that are scored

log = logging.getLogger(__name__)


class Judged(NamedTuple):
    document: Annotated
    pieces: Pieces
    candidates: list[list[Candidate]]  # for each label
    scores: list[float]

    def marks(self, labels: Columns, threshold: float, label_threshold: float) -> Marks:
        marks = {}
        for label, column in labels.items():
            if self.scores[column] >= label_threshold:
                candidates = self.candidates[column]
                clauses = clauses_of(candidates, self.pieces, own_threshold(candidates, threshold))
                marks[label] = self.document.words.touched_by((start, end) for start, end, _ in clauses)
        return marks

    def tallies_with_label_given(self, labels: Columns, threshold: float) -> list[Tally]:
        marks = self.marks(labels, threshold, 0)
        return [tally(case, marks[case.label]) for case in cases_of([self.document]) if case.label in labels]


def tune(judged: Sequence[Judged], labels: Columns) -> tuple[float, float, dict[str, Any]]:
    """The labels' threshold by the F1 of presence, and then the highlights' by that of words and clauses."""
    if not judged:
        log.warning("with so few groups or texts, none is held out to calibrate the scores and choose the thresholds")
        return THRESHOLDS[0], LABEL_THRESHOLDS[0], {"documents": 0, "scores": {}}
    golds = [{x: spans for x, spans in gold_of(each.document).items() if x in labels} for each in judged]

    def presence_at(least: float) -> float:
        found = ({x for x, column in labels.items() if each.scores[column] >= least} for each in judged)
        return sum(map(Counts.of, found, map(set, golds)), Counts()).f1

    label_threshold = max(LABEL_THRESHOLDS, key=presence_at)
    tallies = {
        threshold: tallies_of(
            zip((each.marks(labels, threshold, label_threshold) for each in judged), golds, strict=True)
        )
        for threshold in THRESHOLDS
    }
    scores: dict[float, Scores] = {threshold: pooled(own.values()) for threshold, own in tallies.items()}
    best = max(THRESHOLDS, key=lambda threshold: scores[threshold]["word"]["f1"] + scores[threshold]["clause"]["f1"])
    scores[best] |= scores_of(counts for each in judged for counts in each.tallies_with_label_given(labels, best))
    by_label = {label: pooled([own]) for label, own in tallies[best].items()}
    return best, label_threshold, {"documents": len(judged), "scores": scores[best], "labels": by_label}
