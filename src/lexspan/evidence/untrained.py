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
from lexspan.evidence.whole_clauses import WholeClauses
from lexspan.languages.detection import language_scores
from lexspan.text.document import Document
from lexspan.text.highlight import SAFETY
from lexspan.text.words import Words

# Nearness is measured from its mean over all labels and these neutral texts, so that a single label can stand out too.
BACKGROUND = ("I need some advice.", "A legal problem.", "What happened yesterday.", "The terms of this document.")
EVEN_ODDS, LOGIT = 0.22, 0.045  # a label scores sigmoid((nearness - EVEN_ODDS) / LOGIT)
RIVALRY = 0.5  # a label loses this share of the gap between it and the passage's nearest label
LEAST_SPREAD = 0.02  # of the clauses' nearness


class Described:
    """The labels as one embedder sees them."""

    def __init__(self, descriptions: Descriptions, embedder: Embedder) -> None:
        self.descriptions, self.embedder = descriptions, embedder

    @cached_property
    def meanings(self) -> dict[str, Floats]:
        return {label: meaning_of(label, description, self.embedder) for label, description in self.descriptions}

    @cached_property
    def background(self) -> Floats:
        return self.embedder.of_texts(BACKGROUND)

    def nearness(self, vectors: Floats, labels: Sequence[str]) -> tuple[Floats, Floats]:
        """Each vector's nearness to each of these labels, and to the nearest of all known labels.

        Both are divided by the distance between unrelated texts, so that different encoders share one scale.
        """
        known = nearness(vectors, self.meanings.values())
        mean = np.hstack([known, vectors @ self.background.T]).mean(1, keepdims=True)
        asked = (self.meanings[x] if x in self.meanings else meaning_of(x, "", self.embedder) for x in labels)
        distance = 1 - (self.background @ self.background.T)[np.triu_indices(len(BACKGROUND), 1)].mean()
        return (nearness(vectors, asked) - mean) / distance, (known.max(1, keepdims=True) - mean) / distance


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
        scores = sigmoid(((near[0] + near[1:].max(0)) / 2 - EVEN_ODDS) / LOGIT)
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
