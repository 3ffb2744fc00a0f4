"""Judges a passage by its likeness to the requests that were fitted, and by its cues.

Each of those requests, and each of their sentences, votes by its likeness, as in kernel ridge regression.
benchmarks/fit_areas.py fits the votes.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexspan.evidence.areas.cues import Cues
from lexspan.evidence.arrays import Floats, sigmoid, softmax, unit
from lexspan.evidence.meanings import nearness
from lexspan.text.highlight import URGENT_FROM

HEADS = Path(__file__).with_name("heads.safetensors")
NEARNESS, STRONG = 0, 1  # among the signs
AS_REQUEST, AS_SENTENCE = 0, 1  # among the votes for danger
NARROWNESS = 2.5  # of the kernel that measures likeness
PASSAGES_AT_ONCE = 256
SENTENCE_WEIGHT = 0.55  # of an area's best sentence, where that scores more than the whole text
# The likeliest area applies from this chance that any does, though two rivals would each fall short. It stays doubtful.
LEGAL_FROM, DOUBTFUL = 0.6, 0.69
CUE_WEIGHT = 4  # in the logit of danger
# Logits of danger that each factor of e costs beyond so many sentences. False alarms would grow about as fast.
DOUBT, FEW_SENTENCES = 1, 3
DANGER_STEP = 12  # logits for one in the score, so that a faint sign of danger ranks below a sure area


class Features(NamedTuple):
    areas: Floats  # the votes, as [passage, area], with "not legal" last
    danger: Floats  # the votes, as [passage, 2]
    signs: Floats  # as [passage, area, sign]: the nearness to its description, its strong cues and its weak cues

    def at(self, passages: slice | list[int]) -> "Features":
        return Features(self.areas[passages], self.danger[passages], self.signs[passages])


def signs_of(vectors: Floats, texts: Sequence[str], meanings: Floats, cues: Cues) -> Floats:
    near = nearness(vectors, meanings)
    return np.dstack([near - near.mean(1, keepdims=True), np.stack([cues.of(text) for text in texts])])


def likeness(directions: Floats, others: Floats) -> Floats:
    """From 0 to 1."""
    kernel: Floats = np.exp(NARROWNESS * (directions @ others.T - 1))
    return kernel


class Heads:
    def __init__(self, weights: Mapping[str, Floats], safety: int) -> None:
        """`safety` is the number of that area."""
        self.weights, self.safety = weights, safety
        self._passages = unit(weights["passages"].astype(np.float32))  # the requests, and then their sentences
        self._area_votes = weights["areas.votes"].astype(np.float32)

    def features(self, vectors: Floats, signs: Floats) -> Features:
        """Only the signs of safety count towards danger, so that those of another area can never hide it."""
        directions, areas, danger = unit(vectors - self.weights["centre"]), [], []
        for start in range(0, len(directions), PASSAGES_AT_ONCE):
            kernel = likeness(directions[start : start + PASSAGES_AT_ONCE], self._passages)
            areas.append(kernel[:, : len(self._area_votes)] @ self._area_votes)
            danger.append(kernel @ self.weights["danger.votes"])
        return Features(
            np.vstack(areas), np.vstack(danger) + signs[:, self.safety] @ self.weights["danger.signs"], signs
        )

    def area_logits(self, features: Features) -> Floats:
        """As [passage, area], with "not legal" last. A sign weighs the same for every area."""
        logits: Floats = features.areas * self.weights["areas.scale"] + self.weights["areas.bias"]
        logits[:, :-1] += features.signs @ self.weights["areas.signs"]
        return logits

    def danger_logits(self, whole: Features, sentences: Features) -> Floats:
        """For each sentence of a request. From 0 up, it counts as telling of danger.

        A strong cue is always enough. Other signs must be clearer in a long request, or each would raise the alarm.
        """
        logits = sentences.danger[:, AS_SENTENCE] + whole.danger[:, AS_REQUEST] + self.weights["danger.bias"]
        logits -= DOUBT * np.log(max(len(logits) / FEW_SENTENCES, 1))
        cues = sentences.signs[:, self.safety, STRONG]
        return np.where(cues > 0, np.maximum(logits, 0) + CUE_WEIGHT * cues, logits)

    def scores(self, whole: Features, sentences: Features) -> Floats:
        """Of each area, for a request. Safety takes a share from the others only where the alarm is raised."""
        danger = sigmoid(self.danger_logits(whole, sentences) / DANGER_STEP).max()
        logits = np.vstack([self.area_logits(whole), self.area_logits(sentences)])
        if danger < URGENT_FROM:
            logits[:, self.safety] = -np.inf
        shares, best = softmax(logits[0]), softmax(logits[1:]).max(0)
        scores: Floats = (shares + SENTENCE_WEIGHT * np.maximum(best - shares, 0))[:-1]
        scores[self.safety] = 0
        is_legal = 1 - shares[-1] - shares[self.safety]
        scores[scores.argmax()] = max(scores.max(), np.interp(is_legal, [0, LEGAL_FROM, 1], [0, 0.5, DOUBTFUL]))
        scores[self.safety] = danger
        return scores
