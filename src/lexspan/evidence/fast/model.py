"""Highlights with the fast model."""

from array import array
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from lexspan.evidence.fast import stages
from lexspan.evidence.fast.features import Lexicon
from lexspan.evidence.fast.linear import Vocabulary
from lexspan.evidence.fast.reading import Reading, read
from lexspan.evidence.fast.stages import Rows, own_threshold
from lexspan.evidence.fast.surroundings import candidates_of
from lexspan.evidence.fast.weights import Weights, read_weights
from lexspan.evidence.highlighter import Finding, Highlighter
from lexspan.evidence.pieces import Candidate, clauses_of
from lexspan.text.document import Document
from lexspan.text.highlight import Highlight

BUNDLED = Path(__file__).with_name("bundled")


class FastHighlighter(Highlighter):
    cites, reads_names = True, False

    def __init__(self, weights: Weights) -> None:
        shown = [label for label in weights.labels if label != weights.boilerplate]
        super().__init__(shown, weights.threshold, weights.label_threshold)
        self._weights = weights

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._weights,)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(memoryview(self._weights.linear.features).cast("I"))

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._weights.moods, self._weights.groups)

    def _logits(self, reading: Reading) -> "array[float]":
        return stages.logits_of(self._weights.linear, self._vocabulary.rows_of(reading.features), reading.bounds)

    def _likeness(self, reading: Reading, logits: "array[float]") -> float:
        return stages.likeness(logits, reading.pieces) if self._weights.knows_unlike else 1.0

    def can_judge(self, document: Document) -> bool:
        reading = read(document, self._lexicon)
        return bool(reading.pieces.starts) and self._likeness(reading, self._logits(reading)) >= 0.5

    def _find(self, document: Document, labels: Sequence[str]) -> list[Finding]:
        reading = read(document, self._lexicon)
        logits = self._logits(reading)
        likeness = self._likeness(reading, logits)
        learnt = self._weights.labels
        stages.discount_boilerplate(logits, learnt, self._weights.boilerplate)
        pieces, asked, inputs = candidates_of(logits, len(learnt), reading.pieces, document.text)
        candidates = stages.by_label(pieces, asked, stages.chances_of(self._weights.pieces, Rows(asked, inputs)))
        scores = stages.chances_of(self._weights.texts, stages.label_rows(candidates))
        findings = {
            label: Finding(likeness * score, partial(self._mark, document, reading, label, own, likeness, score))
            for label, own, score in zip(learnt, candidates, scores, strict=True)
        }
        return [findings.get(label, Finding(0.0, lambda _: [])) for label in labels]

    def _mark(
        self,
        document: Document,
        reading: Reading,
        label: str,
        candidates: list[Candidate],
        likeness: float,
        label_score: float,
        threshold: float | None,
    ) -> list[Highlight]:
        candidates = [(piece, likeness * chance) for piece, chance in candidates]
        least = self.threshold if threshold is None else threshold
        applies = likeness * label_score >= self._weights.label_threshold
        if threshold is None or (applies and threshold <= self.threshold):  # so lowering it takes no mark away
            least = own_threshold(candidates, least)
        highlights = []
        for start, end, score in clauses_of(candidates, reading.pieces, least):
            highlight = Highlight(start, end, document.text[start:end], label, round(score, 4))
            highlight.citation, highlight.pages = reading.places.of(start, end).citation, document.pages_of(highlight)
            highlights.append(highlight)
        return highlights


def load(folder: Path, version: int, device: str | None) -> FastHighlighter:
    return FastHighlighter(read_weights(folder))
