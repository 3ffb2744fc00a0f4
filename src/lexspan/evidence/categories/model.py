"""Sorts a request by a linear regression on its embedding, and marks the clauses that the regression rates highest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexspan.evidence.arrays import Floats, read_arrays, sigmoid
from lexspan.evidence.encoding.embedder import ENGLISH, FITTED, Embedder, checksum_of
from lexspan.evidence.highlighter import Finding, Highlighter
from lexspan.evidence.passages import THRESHOLD, Passages
from lexspan.evidence.small_talk import Landmarks
from lexspan.files.validation import read_saved
from lexspan.text.document import Document
from lexspan.text.errors import ModelError
from lexspan.text.highlight import Highlight
from lexspan.text.words import Words

DESCRIPTION, WEIGHTS = "categories.json", "weights.safetensors"
APPLIES_FROM = 0.5
LEAST_SPREAD = 0.02  # of the clauses' outputs


@dataclass(frozen=True)
class Description:
    labels: list[str]
    encoder: str  # a Hugging Face id or a folder
    checksum: str  # of the encoder's files


class Weights(NamedTuple):
    slopes: Floats  # [width, label]
    intercepts: Floats  # [label]
    calibration: Floats  # of a logistic regression on `calibration_inputs`
    centres: Floats  # [label, width]: the direction of each label's mean text


class CategoryHighlighter(Highlighter):
    reads_names = False

    def __init__(self, labels: Sequence[str], weights: Weights, embedder: Embedder) -> None:
        super().__init__(labels, THRESHOLD, APPLIES_FROM)
        self._weights, self._embedder = weights, embedder

    @cached_property
    def _landmarks(self) -> Landmarks:
        return Landmarks(self._embedder)

    def can_judge(self, document: Document) -> bool:
        return super().can_judge(document) and (self._embedder.name != ENGLISH or document.language in ("en", None))

    def _find(self, document: Document, labels: Sequence[str]) -> list[Finding]:
        passages, weights = Passages(Words(document.text), self._embedder), self._weights
        scores = chances_of(passages.of_text @ weights.slopes + weights.intercepts, weights.calibration)
        best = scores.argmax()
        is_request = self._landmarks.is_request(passages.of_text, weights.centres[best] @ passages.of_text)
        if is_request and self.can_judge(document):
            scores[best] = max(scores[best], APPLIES_FROM)
        else:
            scores *= 0.9 * APPLIES_FROM  # they keep their order, and none applies
        findings = {
            label: Finding(score, partial(mark, passages, label, slopes))
            for label, score, slopes in zip(self.labels, scores.tolist(), weights.slopes.T, strict=True)
        }
        return [findings.get(label, Finding(0.0, lambda _: [])) for label in labels]


def mark(passages: Passages, label: str, slopes: Floats, threshold: float | None) -> list[Highlight]:
    return passages.highlights(label, passages.standings(passages.of_clauses @ slopes, LEAST_SPREAD), threshold)


def calibration_inputs(outputs: Floats) -> Floats:
    """For each label: the regression's output, how far it lies behind the best label's, and 1."""
    return np.stack([outputs, outputs - outputs.max(-1, keepdims=True), np.ones_like(outputs)], -1)


def chances_of(outputs: Floats, calibration: Floats) -> Floats:
    return sigmoid(calibration_inputs(outputs) @ calibration)


def checksum_for(embedder: Embedder) -> str:
    """A default encoder has been checked against its own already."""
    return FITTED[embedder.name].checksum if embedder.name in FITTED else checksum_of(embedder.folder)


def load(folder: Path, open_embedder: Callable[[str], Embedder]) -> CategoryHighlighter:
    described, arrays = read_saved(folder / DESCRIPTION, Description), read_arrays(folder / WEIGHTS)
    if arrays.keys() != set(Weights._fields) or arrays["intercepts"].shape != (len(described.labels),):
        raise ModelError(f"{folder / WEIGHTS}: damaged: these are not the weights of its labels")
    embedder = open_embedder(described.encoder)
    if checksum_for(embedder) != described.checksum:
        raise ModelError(f"{folder}: {described.encoder} has changed since this model was trained on it")
    return CategoryHighlighter(described.labels, Weights(**arrays), embedder)
