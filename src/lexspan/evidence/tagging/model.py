"""A trained tagger at work: windows in, highlights out."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from lexspan.evidence.arrays import Floats
from lexspan.evidence.encoding.subwords import sizes
from lexspan.evidence.highlighter import Finding, Highlighter, highlight_of, says_something
from lexspan.evidence.tagging import chain
from lexspan.evidence.tagging.decoding import Marginals, choose_spans
from lexspan.evidence.tagging.network import Encoded, Network, Output
from lexspan.text.bioes import spans_of
from lexspan.text.document import Document
from lexspan.text.highlight import Highlight
from lexspan.text.windows import windows
from lexspan.text.words import Words, marked

OVERLAP = 96  # subwords
UNLIKELY = 0.02  # below this chance of applying, a label's evidence fades even in its best window
FAINTEST = 0.05  # the threshold at which the marks under a model's own are chosen


@dataclass
class Decoding:
    viterbi: bool  # unless a threshold is asked for
    span_worth: float
    threshold: float = 0.3
    label_threshold: float = 0.5
    unlikely: float = UNLIKELY


class Reading:
    """What a network makes of one text and label. The CRF sees the whole text, and runs only if it is needed."""

    def __init__(
        self, encoded: Encoded, kept: Sequence[slice], label: str, transitions: Floats, unlikely: float
    ) -> None:
        self._encoded, self._kept, self.label, self.transitions = encoded, kept, label, transitions
        self._chances, self._unlikely = encoded.chances(label), unlikely
        self.chance = float(self._chances.max())  # that the label applies, in its likeliest window

    @cached_property
    def output(self) -> Output:
        """Each word takes its row from the window that it is most central in."""
        parts = list(zip(self._encoded.outputs(self.label), self._kept, strict=True))
        emissions = np.concatenate([part.emissions[kept] for part, kept in parts])
        relevance = [part.relevance[kept] for part, kept in parts if part.relevance is not None]
        return Output(emissions, np.concatenate(relevance) if relevance else None)

    @cached_property
    def marginals(self) -> Marginals:
        # The label is given, so its likeliest window counts in full, and the others by their chance beside that one's.
        weights = np.repeat(self._chances, [kept.stop - kept.start for kept in self._kept])
        weights /= max(self.chance, self._unlikely)
        emissions, relevance = self.output
        marginals = Marginals(*chain.marginals(emissions, self.transitions), weights)
        if relevance is not None:
            marginals.blend(relevance / max(relevance.max(), self._unlikely))
        return marginals

    def spans(self, decoding: Decoding) -> list[range]:
        if decoding.viterbi:
            return spans_of(chain.viterbi(self.output.emissions, self.transitions))
        return choose_spans(self.marginals, decoding.threshold, decoding.span_worth)


def read(network: Network, words: Words, labels: Sequence[str], unlikely: float = UNLIKELY) -> list[Reading]:
    codes = network.vocabulary.encode(words)
    parts = list(windows(sizes(codes), network.room, min(network.room // 4, OVERLAP)))
    encoded, kept = network.encode([codes[part.tokens] for part in parts]), [part.kept for part in parts]
    return [Reading(encoded, kept, label, network.transitions, unlikely) for label in labels]


class TaggingHighlighter(Highlighter):
    def __init__(self, network: Network, decoding: Decoding, format_1: bool = False) -> None:
        label_threshold = decoding.label_threshold if network.judges_labels else None
        super().__init__(network.labels, decoding.threshold, label_threshold)
        self._network, self._decoding, self._format_1 = network, decoding, format_1

    def _find(self, document: Document, labels: Sequence[str]) -> list[Finding]:
        words = Words(document.text)
        readings = read(self._network, words, labels, self._decoding.unlikely)
        return [Finding(one.chance, partial(self._mark, words, one)) for one in readings]

    def _mark(self, words: Words, reading: Reading, threshold: float | None) -> list[Highlight]:
        scores = self._scored_spans(copy(reading), threshold)  # a copy, so that one label's arrays are held at a time
        spans = sorted(scores, key=lambda span: span.start)
        if not self._format_1:  # which keeps its results, lone stops and all
            spans = [span for span in spans if says_something(words, span)]
        highlights = (highlight_of(words, span, reading.label, scores[span]) for span in spans)
        return [highlight for highlight in highlights if highlight.score >= (threshold or 0)]

    def _scored_spans(self, reading: Reading, threshold: float | None) -> dict[range, float]:
        """The spans at the model's own threshold. A lower one adds fainter spans between them, and moves none."""
        marginals, worth = reading.marginals, self._decoding.span_worth
        if self._format_1 and threshold is not None and (threshold < self.threshold or self._decoding.viterbi):
            return {span: marginals.mean(span) for span in choose_spans(marginals, threshold, worth)}
        scores = {span: marginals.mean(span) for span in reading.spans(self._decoding)}
        if threshold is not None and threshold < self.threshold:
            marginals.words[list(marked(scores))] = -1
            for span in choose_spans(marginals, FAINTEST, worth):
                scores[span] = min(marginals.mean(span), self.threshold - 0.0001)
        return scores
