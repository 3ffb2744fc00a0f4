"""Fits a ridge regression from the texts' embeddings to their categories, and cross-validates it."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save
from tqdm import tqdm

from lexspan.evidence.arrays import Floats, sigmoid, unit
from lexspan.evidence.categories import model
from lexspan.evidence.encoding.embedder import ENGLISH, MULTILINGUAL, Embedder
from lexspan.languages.detection import language_of
from lexspan.text.counts import Counts, percent
from lexspan.text.highlight import SURE_FROM

PENALTIES = 0.1, 0.2, 0.5, 1, 2  # as multiples of the texts' variance, so that they suit any encoder
FOREIGN_SHARE = 0.03  # of the texts, up to which the English encoder is taken
NEWTON_STEPS = 25
CALIBRATION_PENALTY = 0.02  # keeps it finite where cross-validation makes no mistake


def encoder_for(texts: Collection[str]) -> str:
    """The English encoder is the more accurate in English."""
    languages = [language for text in texts if (language := language_of(text))]
    foreign = sum(language != "en" for language in languages)
    return ENGLISH if len(languages) > len(texts) / 2 and foreign <= FOREIGN_SHARE * len(texts) else MULTILINGUAL


def train_into(folder: Path, examples: Mapping[str, Sequence[str]], embedder: Embedder) -> dict[str, Any]:
    """Writes the model's files, and returns its cross-validated scores."""
    labels = sorted({label for own in examples.values() for label in own})
    targets = np.array([[label in own for label in labels] for own in examples.values()], float)
    texts = tqdm(examples, unit="text", delay=1, leave=False, disable=None)
    vectors = np.concatenate([embedder.of_texts([text]) for text in texts], dtype=float)
    fits = (ridge(vectors, targets, penalty) for penalty in PENALTIES)
    slopes, intercepts, held_out = min(fits, key=lambda fit: np.square(fit[2] - targets).sum())
    calibration = calibrate(held_out, targets)
    weights = model.Weights(slopes, intercepts, calibration, centres=unit(targets.T @ vectors))
    arrays = {name: np.ascontiguousarray(array, np.float32) for name, array in weights._asdict().items()}
    (folder / model.WEIGHTS).write_bytes(save(arrays))
    name = embedder.name if embedder.folder != Path(embedder.name) else str(embedder.folder.resolve())
    described = model.Description(labels, name, model.checksum_for(embedder))
    (folder / model.DESCRIPTION).write_text(json.dumps(asdict(described), indent=2) + "\n", encoding="utf-8")
    return scores_of(labels, model.chances_of(held_out, calibration), targets)


def ridge(vectors: Floats, targets: Floats, penalty: float) -> tuple[Floats, Floats, Floats]:
    """The slopes, the intercepts, and each text's outputs under a fit to all the other texts.

    Those have a closed form: a text's held-out residual is its residual divided by 1 less its leverage.
    """
    centred = vectors - vectors.mean(0)
    variance = max(np.square(centred).sum(1).mean(), 1e-6)
    inverse = np.linalg.inv(centred.T @ centred + penalty * variance * np.eye(vectors.shape[1]))
    slopes = inverse @ centred.T @ targets
    intercepts = targets.mean(0) - vectors.mean(0) @ slopes
    leverages = 1 / len(vectors) + (centred @ inverse * centred).sum(1, keepdims=True)
    return slopes, intercepts, targets - (targets - vectors @ slopes - intercepts) / (1 - leverages)


def calibrate(outputs: Floats, targets: Floats) -> Floats:
    """Logistic regression by Newton's method, which turns outputs into probabilities. All labels share it."""
    inputs, truth = model.calibration_inputs(outputs).reshape(targets.size, -1), targets.ravel()
    weights: Floats = np.zeros(inputs.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = sigmoid(inputs @ weights)
        gradient = inputs.T @ (chances - truth) + CALIBRATION_PENALTY * weights
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + CALIBRATION_PENALTY * np.eye(len(weights))
        weights = weights - np.linalg.solve(curvature, gradient)
    return weights


def scores_of(labels: Sequence[str], chances: Floats, targets: Floats) -> dict[str, Any]:
    """In per cent. A text is right if its likeliest category is among its own."""
    best, is_sure = chances.argmax(1), chances.max(1) >= SURE_FROM
    is_right = targets[np.arange(len(best)), best] > 0
    given = (chances >= model.APPLIES_FROM) | (best[:, None] == np.arange(len(labels)))
    counts = zip((given * targets).sum(0), given.sum(0), targets.sum(0), strict=True)
    return {
        "texts": len(best),
        "accuracy": percent(int(is_right.sum()), len(best)),
        "commonest": percent(int(targets.sum(0).max()), len(best)),
        "sure": percent(int(is_sure.sum()), len(best)),
        "accuracy_when_sure": percent(int(is_right[is_sure].sum()), int(is_sure.sum())),
        "categories": {label: Counts(*map(int, own)).figures() for label, own in zip(labels, counts, strict=True)},
    }
