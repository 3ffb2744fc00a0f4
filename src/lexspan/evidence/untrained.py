"""Highlights with no training, by how near a text's sentences and clauses lie to a label's description."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean

import torch
from torch import Tensor
from torch.nn.functional import normalize

from lexspan.annotations.words import Words
from lexspan.core.highlight import Highlight, Suggestion
from lexspan.core.model import Model
from lexspan.core.windows import windows
from lexspan.evidence.descriptions import Descriptions
from lexspan.evidence.highlighter import Highlighter, highlight_of
from lexspan.neural.embedder import Embedder
from lexspan.neural.encoder import Subwords

# Nearness counts from the mean over all labels. These join that mean, so that one label alone has a contrast.
BACKGROUND = ("I need some advice.", "A legal problem.", "What happened yesterday.", "The terms of this document.")
EVEN_ODDS, LOGIT = 0.18, 0.04  # the nearness at which a label scores 0.5, and the step in it for one logit
THRESHOLD = 0.6  # on a scale from the text's mean word, at 0, to its best clause, at 1
LEAST_SPREAD = 0.02  # of that scale, so that a text of like clauses is marked whole
LONGEST_CLAUSE = 40  # words
CLAUSE_ENDS = frozenset(",;:)–—")


class UntrainedHighlighter(Highlighter):
    def __init__(self, descriptions: Descriptions, embedder: Embedder, splitter: Model) -> None:
        super().__init__([label for label, _ in descriptions], THRESHOLD, label_threshold=0.5)
        self._embedder, self._splitter = embedder, splitter
        self._meanings = {label: self._meaning(label, description) for label, description in descriptions}
        self._background = list(embedder.of_texts(BACKGROUND)[:, None].expand(-1, 2, -1))

    def _meaning(self, label: str, description: str) -> Tensor:
        """A vector of the name and the description together, and then one of each sentence of the description."""
        sentences = [sentence.text for sentence in self._splitter.split(description)] or [label]
        vectors = self._embedder.of_texts([label, " ".join(sentences), *sentences])
        return torch.cat([normalize(vectors[:2].sum(0, keepdim=True)), vectors[2:]])

    def _nearness(self, vectors: Tensor, labels: Sequence[str]) -> Tensor:
        """As [vector, label]: the mean of the cosines with a label's whole meaning and with its nearest sentence."""

        def to(meaning: Tensor) -> Tensor:
            cosines = vectors @ meaning.T
            return (cosines[:, 0] + cosines[:, 1:].amax(1)) / 2

        known = {label: to(meaning) for label, meaning in self._meanings.items()}
        mean = torch.stack([*known.values(), *map(to, self._background)]).mean(0)
        return torch.stack([(known[x] if x in known else to(self._meaning(x, ""))) - mean for x in labels], 1)

    def _find(self, words: Words, labels: Sequence[str], threshold: float | None) -> list[Suggestion]:
        codes = self._embedder.encoder.encode(words)
        sentences = list(self._sentences(words, codes))
        clauses = [list(clauses_of(words, sentence)) for sentence in sentences]
        sentence_vectors, clause_vectors = [], []
        embedded = self._embedder.embed([codes[sentence.start : sentence.stop] for sentence in sentences])
        for parts, (whole, states) in zip(clauses, embedded, strict=True):
            sentence_vectors.append(whole)
            clause_vectors += [(whole + own.mean(0)) / 2 for own in states.split(list(map(len, parts)))]
        vectors = torch.stack([*self._embedder.of_wholes([codes]), *sentence_vectors, *clause_vectors])
        of_text, of_sentences, of_clauses = self._nearness(vectors, labels).tensor_split([1, 1 + len(sentences)])
        scores = (((of_text[0] + of_sentences.amax(0)) / 2 - EVEN_ODDS) / LOGIT).sigmoid().tolist()
        standings = standing(of_clauses, [len(part) for parts in clauses for part in parts]).T
        least = THRESHOLD if threshold is None else threshold
        return [
            Suggestion(label, round(score, 4), list(highlights(words, clauses, iter(own.tolist()), label, least)))
            for label, score, own in zip(labels, scores, standings, strict=True)
        ]

    def _sentences(self, words: Words, codes: Sequence[Subwords]) -> Iterator[range]:
        """One that the embedder cannot take whole comes in pieces."""
        found = words.touched_by((span.start, span.end) for span in self._splitter.split(words.text))
        for start, stop in pairwise(sorted({0, len(words), *(sentence.start for sentence in found)})):
            for piece, _ in windows(map(len, codes[start:stop]), self._embedder.room):
                yield range(start + piece.start, start + piece.stop)


def clauses_of(words: Words, sentence: range) -> Iterator[range]:
    """A mark with no space after it, as in 1,200, ends nothing."""
    start = sentence.start
    for last in sentence[:-1]:
        ends = words[last] in CLAUSE_ENDS and words.starts[last + 1] > words.ends[last] and last > start
        if ends or last + 1 - start == LONGEST_CLAUSE:
            yield range(start, start := last + 1)
    yield range(start, sentence.stop)


def standing(nearness: Tensor, lengths: Sequence[int]) -> Tensor:
    """From [clause, label], on the scale of THRESHOLD."""
    weights = torch.tensor(lengths) / sum(lengths)
    best = nearness.amax(0)
    return (1 - (best - nearness) / (best - weights @ nearness + LEAST_SPREAD)).clamp(min=0)


def highlights(
    words: Words, sentences: list[list[range]], scores: Iterator[float], label: str, threshold: float
) -> Iterator[Highlight]:
    """Neighbouring clauses of a sentence join."""
    for clauses in sentences:
        for chosen, run in groupby(zip(clauses, scores, strict=False), lambda pair: pair[1] >= threshold):
            if chosen:
                parts, own = zip(*run, strict=True)
                start, stop = parts[0].start, parts[-1].stop
                stop -= stop - 1 > start and words[stop - 1] in ",;:"
                yield highlight_of(words, range(start, stop), label, fmean(own, list(map(len, parts))))
