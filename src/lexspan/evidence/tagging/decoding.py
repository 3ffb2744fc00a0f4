"""Chooses spans from a CRF's marginals."""

import numpy as np

from lexspan.evidence.arrays import TINY, Floats
from lexspan.text.bioes import Tag
from lexspan.text.words import runs

LONGEST_SPAN = 2000  # words: a longer stretch of evidence comes as several spans
LEAST_SPAN_COST = 0.05  # so that a threshold of 0 does not make each word a span


class Marginals:
    """For one text and label, the probability of each word and of each exact span."""

    def __init__(self, tags: Floats, pairs: Floats, weights: Floats) -> None:
        """From each word's probability of each tag and of each pair with the next's, and a factor for each word."""
        self.words = (1 - tags[:, Tag.OUTSIDE] / tags.sum(1)) * weights
        self._single = tags[:, Tag.SINGLE] * weights
        self._double = pairs[:, Tag.BEGIN, Tag.END] * weights[:-1]
        # Given the text, the tags are a Markov chain. So a longer span's log probability is a sum of steps.
        inside = np.log(tags[:-1, Tag.INSIDE] + TINY)
        stays = np.cumsum(np.log(pairs[:, Tag.INSIDE, Tag.INSIDE] + TINY) - inside)
        self._opening = np.log(pairs[:, Tag.BEGIN, Tag.INSIDE] * weights[:-1] + TINY) - stays
        self._closing = np.log(pairs[1:, Tag.INSIDE, Tag.END] + TINY) - inside[1:] + stays[:-1]

    def blend(self, relevance: Floats) -> None:
        """Averages the words' probabilities with a second estimate, as a CRF is too sure that long spans are wrong."""
        self.words = (self.words + relevance) / 2

    def spans_ending(self, first: int, last: int) -> Floats:
        """Of each span that ends at the word `last` and starts at `first` or later."""
        chances = np.empty(last - first + 1)
        chances[-1] = self._single[last]
        if last > first:
            chances[-2] = self._double[last - 1]
        if last > first + 1:
            chances[:-2] = np.exp(self._opening[first : last - 1] + self._closing[last - 2])
        return chances

    def mean(self, span: range) -> float:
        return float(self.words[span.start : span.stop].mean())


def choose_spans(marginals: Marginals, threshold: float, span_worth: float) -> list[range]:
    """The spans, none overlapping, with the greatest expected gain in word F1 and span F1 together.

    A word gains its probability less the threshold. A span gains its own less half of the threshold, times
    `span_worth`, the words in a mean span. No span's words may average less than the threshold.
    """
    surplus = np.concatenate([[0], np.cumsum(marginals.words - threshold)])
    cost = max(threshold / 2, LEAST_SPAN_COST)
    best = np.zeros(len(surplus))  # the gain up to each word, within its run
    chosen = []
    for run in runs(np.flatnonzero(marginals.words >= threshold / 2).tolist()):
        starts = {}
        for last in run:
            first = max(run.start, last - LONGEST_SPAN + 1)
            words = surplus[last + 1] - surplus[first : last + 1]
            gains = best[first : last + 1] + words + span_worth * (marginals.spans_ending(first, last) - cost)
            gains[words < 0] = 0
            best[last + 1] = max(best[last], gains[choice := int(gains.argmax())])
            if best[last + 1] > best[last]:
                starts[last + 1] = first + choice
        stop = run.stop
        while stop > run.start:
            if stop in starts:
                chosen.append(range(starts[stop], stop))
            stop = starts.get(stop, stop - 1)
    return sorted(chosen, key=lambda span: span.start)
