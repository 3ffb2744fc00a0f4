"""Highlights with no training, by how near a text's sentences and clauses lie to a label's description."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from lexspan.evidence.arrays import Floats, sigmoid
from lexspan.evidence.descriptions import Descriptions
from lexspan.evidence.encoding.embedder import Embedder
from lexspan.evidence.highlighter import Finding, Highlighter
from lexspan.evidence.meanings import meaning_of, nearness
from lexspan.evidence.passages import THRESHOLD, Passages
from lexspan.evidence.small_talk import Landmarks
from lexspan.evidence.whole_clauses import WholeClauses
from lexspan.languages.detection import language_scores
from lexspan.text.document import Document
from lexspan.text.highlight import SAFETY
from lexspan.text.words import Words

EVEN_ODDS, LOGIT = 0.22, 0.045  # a label scores sigmoid((nearness - EVEN_ODDS) / LOGIT)
RIVALRY = 0.5  # a label loses this share of the gap between it and the passage's nearest label
# A request's nearest label applies from a lower nearness too. Its score then runs between these, so stays doubtful.
BEST_NEARNESS, BEST_SCORES = (0.10, 0.24), (0.5, 0.6)
LEAST_SPREAD = 0.02  # of the clauses' nearness


class Described:
    """The labels as one embedder sees them."""

    def __init__(self, descriptions: Descriptions, embedder: Embedder) -> None:
        self.descriptions, self.embedder = descriptions, embedder

    @cached_property
    def meanings(self) -> dict[str, Floats]:
        return {label: meaning_of(label, description, self.embedder) for label, description in self.descriptions}

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.embedder)

    def nearness(self, vectors: Floats, labels: Sequence[str]) -> tuple[Floats, Floats]:
        """Each vector's nearness to each of these labels, and to the nearest of all known labels.

        Both are measured from the mean over all labels and some neutral texts, so that a single label can stand out.
        """
        known = nearness(vectors, self.meanings.values())
        mean = np.hstack([known, vectors @ self.landmarks.neutral.T]).mean(1, keepdims=True)
        asked = (self.meanings[x] if x in self.meanings else meaning_of(x, "", self.embedder) for x in labels)
        distance = self.landmarks.distance
        return (nearness(vectors, asked) - mean) / distance, (known.max(1, keepdims=True) - mean) / distance

    def is_request(self, vector: Floats, label: str) -> bool:
        return self.landmarks.is_request(vector, nearness(vector[None], [self.meanings[label]]).item())


class UntrainedHighlighter(Highlighter):
    def __init__(self, descriptions: Descriptions, embedder: Embedder, for_english: Embedder | None = None) -> None:
        """`for_english` takes the embedder's place where both the text and the descriptions are in English."""
        labels = [label for label, _ in descriptions]
        super().__init__(labels, THRESHOLD, label_threshold=0.5, urgent=[SAFETY] if SAFETY in labels else [])
        self._for_any = self._for_english = Described(descriptions, embedder)
        if for_english and may_be_english(" ".join(description for _, description in descriptions)):
            self._for_english = Described(descriptions, for_english)

    def _find(self, document: Document, labels: Sequence[str]) -> list[Finding]:
        described = self._for_english if document.language == "en" else self._for_any
        passages = Passages(Words(document.text), described.embedder)
        if clauses := WholeClauses.of(document, passages):
            near, _ = described.nearness(passages.of_sentences, labels)
            return [clauses.finding(label, own) for label, own in zip(labels, near.T, strict=True)]
        near, nearest = described.nearness(np.vstack([passages.of_text, passages.of_sentences]), labels)
        near -= RIVALRY * np.maximum(nearest - near, 0)
        overall = (near[0] + near[1:].max(0)) / 2
        scores, best = sigmoid((overall - EVEN_ODDS) / LOGIT), overall.argmax()
        if labels == self.labels and described.is_request(passages.of_text, labels[best]):  # all labels compete
            scores[best] = max(scores[best], np.interp(overall[best], BEST_NEARNESS, BEST_SCORES, left=0))
        of_clauses, _ = described.nearness(passages.of_clauses, labels)
        return [
            Finding(score, partial(passages.highlights, label, passages.standings(own, LEAST_SPREAD)))
            for label, score, own in zip(labels, scores.tolist(), of_clauses.T, strict=True)
        ]

    def _urgently(self, words: Words, label: str, finding: Finding) -> Finding:
        """Personal safety needs no faint signs, as the alarm looks for those."""
        return finding if label == SAFETY else super()._urgently(words, label, finding)


def may_be_english(text: str) -> bool:
    """Whether no other language fits better. Descriptions may be mere keywords, which show no language."""
    scores = language_scores(text)
    return scores.get("en", 0) == max(scores.values(), default=0)
