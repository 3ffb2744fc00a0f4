"""Sorts a request into the bundled areas of law."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial

import numpy as np

from lexspan.evidence.areas.cues import Cues
from lexspan.evidence.areas.heads import HEADS, Features, Heads, signs_of
from lexspan.evidence.arrays import Floats, read_arrays
from lexspan.evidence.descriptions import AREAS, read_descriptions
from lexspan.evidence.encoding.embedder import MULTILINGUAL, Embedder
from lexspan.evidence.encoding.encoder import OnnxEncoder
from lexspan.evidence.highlighter import Finding, Highlighter
from lexspan.evidence.passages import THRESHOLD, Passages
from lexspan.text.document import Document
from lexspan.text.highlight import SAFETY, Highlight
from lexspan.text.words import Words

LEAST_SPREAD = 1  # of the clauses' logits


class AreaModel:
    def __init__(self) -> None:
        self.labels = [label for label, _ in read_descriptions(AREAS)]
        self.embedder, self.cues = Embedder(MULTILINGUAL, OnnxEncoder), Cues(self.labels)
        self.heads = Heads(read_arrays(HEADS), self.labels.index(SAFETY))


@cache
def area_model() -> AreaModel:
    return AreaModel()


@lru_cache(maxsize=1)
def request_of(text: str) -> "Request":
    """The last one is kept, so that a text's areas and its alarms take one pass of the encoder."""
    return Request(area_model(), Passages(Words(text), area_model().embedder))


class AreaHighlighter(Highlighter):
    def __init__(self, by_name: Callable[[], Highlighter]) -> None:
        """`by_name` opens the model that judges any other label."""
        super().__init__(area_model().labels, THRESHOLD, label_threshold=0.5, urgent=[SAFETY])
        self._by_name, self.languages = by_name, area_model().cues.languages

    def _find(self, document: Document, labels: Sequence[str]) -> list[Finding]:
        request = request_of(document.text)
        found = {label: Finding(score, partial(request.mark, label)) for label, score in request.scores().items()}
        if unknown := [label for label in labels if label not in found]:
            found.update(zip(unknown, self._by_name()._find(document, unknown), strict=True))
        return [found[label] for label in labels]

    def _urgently(self, words: Words, label: str, finding: Finding) -> Finding:
        """Personal safety has a head of its own, which has judged each sentence already."""
        return finding if label == SAFETY else super()._urgently(words, label, finding)


class Request:
    def __init__(self, model: AreaModel, passages: Passages) -> None:
        self._model, self._passages = model, passages
        vectors = np.vstack([passages.of_text, passages.of_sentences])
        features = model.heads.features(
            vectors, self._signs(vectors, [range(len(passages.words)), *passages.sentences])
        )
        self._whole, self._sentences = features.at(slice(1)), features.at(slice(1, None))

    def _signs(self, vectors: Floats, spans: Sequence[range]) -> Floats:
        texts = [self._passages.words.text_of(span) for span in spans]
        return signs_of(vectors, texts, self._model.heads.weights["meanings"], self._model.cues)

    def scores(self) -> dict[str, float]:
        scores = self._model.heads.scores(self._whole, self._sentences)
        return dict(zip(self._model.labels, scores.tolist(), strict=True))

    @cached_property
    def _clauses(self) -> Features:
        """A clause has its sentence's features, but for the cues: those are the mean of its own and the sentence's."""
        passages, numbers = self._passages, self._passages.sentence_of_clause
        own, sentences = self._signs(passages.of_sentences[numbers], passages.clauses), self._sentences.at(numbers)
        return sentences._replace(signs=(own + sentences.signs) / 2)

    def mark(self, label: str, threshold: float | None) -> list[Highlight]:
        heads, passages = self._model.heads, self._passages
        if label != SAFETY:
            logits = heads.area_logits(self._clauses)
            strengths = logits[:, self._model.labels.index(label)] - logits.mean(1)
            return passages.highlights(label, passages.standings(strengths, LEAST_SPREAD), threshold)
        # Each sentence that would raise the alarm by itself is marked whole, however strong another is.
        logits = heads.danger_logits(self._whole, self._sentences)[passages.sentence_of_clause]
        alarming = heads.danger_logits(self._sentences, self._sentences)[passages.sentence_of_clause] >= 0
        standings = np.maximum(passages.standings(logits, LEAST_SPREAD), np.where(alarming, THRESHOLD, 0))
        return passages.highlights(label, standings, threshold)
