"""A text's sentences and clauses, each with its vector, and the highlights that their scores give."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import fmean

import numpy as np

from lexspan.evidence.arrays import Floats
from lexspan.evidence.encoding.embedder import Embedder
from lexspan.evidence.encoding.subwords import Codes, sizes
from lexspan.evidence.highlighter import highlight_of, says_something, sentences_of
from lexspan.text.highlight import Highlight
from lexspan.text.windows import windows
from lexspan.text.words import Words

THRESHOLD = 0.6  # on a scale from the text's mean word, at 0, to its best clause, at 1
LONGEST_CLAUSE = 40  # words
CLAUSE_ENDS = frozenset(",;:)–—")


class Passages:
    def __init__(self, words: Words, embedder: Embedder) -> None:
        codes = embedder.vocabulary.encode(words)
        self.words, self.sentences = words, list(pieces_of(words, codes, embedder.room))
        self.clauses: list[range] = []
        self.sentence_of_clause: list[int] = []
        of_sentences, of_clauses = [], []
        embedded = embedder.embed([codes[sentence.start : sentence.stop] for sentence in self.sentences])
        for number, (sentence, (vector, of_words)) in enumerate(zip(self.sentences, embedded, strict=True)):
            of_sentences.append(vector)
            for clause in clauses_of(words, sentence):
                own = of_words[clause.start - sentence.start : clause.stop - sentence.start]
                of_clauses.append((vector + own.mean(0)) / 2)
                self.clauses.append(clause)
                self.sentence_of_clause.append(number)
        self.of_sentences, self.of_clauses = np.stack(of_sentences), np.stack(of_clauses)
        self.of_text = of_sentences[0] if len(of_sentences) == 1 else embedder.of_whole(codes)

    def standings(self, strengths: Floats, least_spread: float) -> Floats:
        """Rescales the clauses' strengths so that the text's mean is 0 and its best clause 1.

        `least_spread` is added to the range, so that clauses of nearly equal strength all come out near 1.
        """
        telling = np.array([says_something(self.words, clause) for clause in self.clauses])
        best = strengths[telling].max() if telling.any() else strengths.max()
        mean = min(np.average(strengths, weights=list(map(len, self.clauses))), best)
        standings: Floats = np.clip(1 - (best - strengths) / (best - mean + least_spread), 0, 1)
        return standings

    def highlights(self, label: str, standings: Floats, threshold: float | None) -> list[Highlight]:
        """The clauses that reach the threshold. Adjacent ones in a sentence make one highlight."""
        least = THRESHOLD if threshold is None else threshold
        found = []
        numbers = range(len(self.clauses))
        for (_, chosen), group in groupby(numbers, lambda n: (self.sentence_of_clause[n], standings[n] >= least)):
            run = list(group)
            start, stop = self.clauses[run[0]].start, self.clauses[run[-1]].stop
            if stop - 1 > start and self.words[stop - 1] in ",;:":
                stop -= 1
            if chosen and says_something(self.words, range(start, stop)):
                score = fmean(standings[run].tolist(), [len(self.clauses[number]) for number in run])
                found.append(highlight_of(self.words, range(start, stop), label, score))
        return found


def pieces_of(words: Words, codes: Codes, room: int) -> Iterator[range]:
    """The sentences. One that the embedder cannot take whole comes in pieces."""
    starts = {sentence.start for sentence in sentences_of(words) if says_something(words, sentence)}
    for start, stop in pairwise([0, *sorted(starts)[1:], len(words)]):
        for piece, _ in windows(sizes(codes[start:stop]), room):
            yield range(start + piece.start, start + piece.stop)


def clauses_of(words: Words, sentence: range) -> Iterator[range]:
    """A mark with no space after it, as in 1,200, ends nothing. "However," stays with what follows it."""
    start = sentence.start
    for last in sentence[:-1]:
        ends = words[last] in CLAUSE_ENDS and words.starts[last + 1] > words.ends[last]
        if (ends and says_something(words, range(start, last))) or last + 1 - start == LONGEST_CLAUSE:
            yield range(start, last + 1)
            start = last + 1
    yield range(start, sentence.stop)
