"""Scores a request for each area of law, and for danger. benchmarks/fit_areas.py fits the weights.

A score has two sources: kernel ridge regression on a passage's embedding, and its "signs". An area's three signs are
the passage's nearness to the area's description, and its counts of the area's strong and weak cues.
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
STRONG = 1  # the sign that counts strong cues
AS_REQUEST, AS_SENTENCE = 0, 1  # the two regressions for danger: fitted on whole requests, and on single sentences
GAMMA = 2.5  # of the RBF kernel
PASSAGES_AT_ONCE = 256
SENTENCE_WEIGHT = 0.55  # how far an area's best sentence pulls the text's score up to its own
LIKELY_LEGAL = 0.6  # the chance that some area applies, from which the likeliest one does
DOUBTFUL = 0.69  # the most that an area can score on that ground alone
CUE_WEIGHT = 4  # of a strong cue, in the logit of danger
FEW_SENTENCES = 3  # in a longer request, danger needs clearer signs
DANGER_TEMPERATURE = 12  # flattens the score of danger, so that a faint sign of it ranks below a sure area


class Features(NamedTuple):
    areas: Floats  # the regression's output, as [passage, area], with "not legal" last
    danger: Floats  # as [passage, AS_REQUEST or AS_SENTENCE]
    signs: Floats  # as [passage, area, sign]

    def at(self, passages: slice | list[int]) -> "Features":
        return Features(self.areas[passages], self.danger[passages], self.signs[passages])


def signs_of(vectors: Floats, texts: Sequence[str], meanings: Floats, cues: Cues) -> Floats:
    near = nearness(vectors, meanings)
    return np.dstack([near - near.mean(1, keepdims=True), np.stack([cues.of(text) for text in texts])])


def rbf_kernel(vectors: Floats, others: Floats) -> Floats:
    """Between unit vectors."""
    kernel: Floats = np.exp(GAMMA * (vectors @ others.T - 1))
    return kernel


class Heads:
    def __init__(self, weights: Mapping[str, Floats], safety: int) -> None:
        """`safety` is the index of Personal safety. The weights called "votes" are the regression's coefficients."""
        self.weights, self.safety = weights, safety
        self._examples = unit(weights["passages"].astype(np.float32))  # the fitted requests, and then their sentences
        self._area_coefficients = weights["areas.votes"].astype(np.float32)  # for the requests alone

    def features(self, vectors: Floats, signs: Floats) -> Features:
        centred, areas, danger = unit(vectors - self.weights["centre"]), [], []
        for start in range(0, len(centred), PASSAGES_AT_ONCE):
            kernel = rbf_kernel(centred[start : start + PASSAGES_AT_ONCE], self._examples)
            areas.append(kernel[:, : len(self._area_coefficients)] @ self._area_coefficients)
            danger.append(kernel @ self.weights["danger.votes"])
        # Only the signs of safety count towards danger, so that those of another area can never hide it.
        danger_by_signs = signs[:, self.safety] @ self.weights["danger.signs"]
        return Features(np.vstack(areas), np.vstack(danger) + danger_by_signs, signs)

    def area_logits(self, features: Features) -> Floats:
        """As [passage, area], with "not legal" last. All areas share the weights of the signs."""
        logits: Floats = features.areas * self.weights["areas.scale"] + self.weights["areas.bias"]
        logits[:, :-1] += features.signs @ self.weights["areas.signs"]
        return logits

    def danger_logits(self, whole: Features, sentences: Features) -> Floats:
        """One for each sentence of a request. A logit of 0 or more raises the alarm, and a strong cue ensures that."""
        logits = sentences.danger[:, AS_SENTENCE] + whole.danger[:, AS_REQUEST] + self.weights["danger.bias"]
        logits -= np.log(max(len(logits) / FEW_SENTENCES, 1))  # as each sentence is another chance of a false alarm
        cues = sentences.signs[:, self.safety, STRONG]
        return np.where(cues > 0, np.maximum(logits, 0) + CUE_WEIGHT * cues, logits)

    def scores(self, whole: Features, sentences: Features) -> Floats:
        """A request's score for each area, from 0 to 1."""
        danger = sigmoid(self.danger_logits(whole, sentences) / DANGER_TEMPERATURE).max()
        logits = np.vstack([self.area_logits(whole), self.area_logits(sentences)])
        if danger < URGENT_FROM:  # with no alarm, safety takes no probability from the other areas
            logits[:, self.safety] = -np.inf
        of_text, of_best_sentence = softmax(logits[0]), softmax(logits[1:]).max(0)
        scores: Floats = (of_text + SENTENCE_WEIGHT * np.maximum(of_best_sentence - of_text, 0))[:-1]

        # Two rival areas can each fall short of 0.5. If the text is likely legal, the better one still applies.
        scores[self.safety] = 0
        chance_of_legal = 1 - of_text[-1] - of_text[self.safety]
        least_of_best = np.interp(chance_of_legal, [0, LIKELY_LEGAL, 1], [0, 0.5, DOUBTFUL])
        scores[scores.argmax()] = max(scores.max(), least_of_best)

        scores[self.safety] = danger
        return scores
