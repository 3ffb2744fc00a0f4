"""What every evidence model offers."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from functools import cache
from numbers import Integral, Real
from typing import NamedTuple

from lexspan.files.model_folder import read_manifest
from lexspan.languages.data import words_for
from lexspan.sentences.fast import model as fast
from lexspan.sentences.splitter import Splitter
from lexspan.text.document import Document, document_of
from lexspan.text.errors import InputError, ModelError
from lexspan.text.highlight import URGENT_FROM, Highlight, Suggestion
from lexspan.text.words import Words

LONGEST_LABEL = 1000  # characters
URGENT_SHARE = 0.4  # an urgent label applies from this share of the model's usual threshold

log = logging.getLogger(__name__)


class Finding(NamedTuple):
    """What a model makes of a text and a label."""

    score: float
    mark: Callable[[float | None], list[Highlight]]  # at a threshold, or its own; called only if they are wanted


class Highlighter(ABC):
    cites = False  # whether its highlights come with their citations and pages
    reads_names = True  # whether it can judge an unknown label by its name

    def __init__(
        self, labels: Sequence[str], threshold: float, label_threshold: float | None, urgent: Sequence[str] = ()
    ) -> None:
        """`label_threshold` is the least score of a label that applies, or None if the model cannot judge that."""
        self.labels, self.threshold, self.label_threshold = tuple(labels), threshold, label_threshold
        self.urgent = tuple(urgent)
        self._warned_of: set[str] = set()

    @abstractmethod
    def _find(self, document: Document, labels: Sequence[str]) -> list[Finding]:
        """For each label, in a text of one word or more."""

    def can_judge(self, document: Document) -> bool:
        """Whether the text is of a kind that the model knows. If not, an empty result means nothing."""
        return bool(document.text.strip())

    def suggest(
        self,
        text: str | Document,
        *,
        top: int | None = None,
        threshold: float | None = None,
        label_threshold: float | None = None,
        urgent: Collection[str] = (),
    ) -> list[Suggestion]:
        if self.label_threshold is None:
            raise ModelError("a model of the paper's preset takes the label as given; it cannot suggest one")
        if top is not None and not (isinstance(top, Integral) and top >= 1):
            raise InputError(f"top must be a whole number of 1 or more, not {top!r}")
        check_share("the threshold", threshold)
        check_share("the labels' threshold", label_threshold)
        document, watched = document_of(text), self._urgent_with(urgent)
        found = dict(zip(self.labels, self._findings(document, self.labels), strict=True))
        found |= {label: self._urgently(Words(document.text), label, found[label]) for label in watched}
        scores = {label: round(finding.score, 4) for label, finding in found.items()}
        ranked = sorted(scores, key=lambda label: -scores[label])
        alarms = [label for label in ranked if label in watched and scores[label] >= URGENT_FROM]
        if top:
            kept = list(dict.fromkeys(alarms + ranked))[:top]
        else:
            own = {label: URGENT_FROM if label in watched else self.label_threshold for label in ranked}
            least = own if label_threshold is None else dict.fromkeys(ranked, label_threshold)
            kept = alarms + [label for label in ranked if scores[label] >= least[label]]
        return [Suggestion(label, scores[label], found[label].mark(threshold)) for label in ranked if label in kept]

    def evidence(self, text: str | Document, labels: Sequence[str], threshold: float | None = None) -> list[Suggestion]:
        """For several labels at once, which is faster."""
        document = document_of(text)
        check_share("the threshold", threshold)
        for label in labels:
            self._check(label)
        found = zip(labels, self._findings(document, labels), strict=True)
        return [Suggestion(label, round(score, 4), mark(threshold)) for label, (score, mark) in found]

    def _findings(self, document: Document, labels: Sequence[str]) -> list[Finding]:
        if not labels or not document.text.strip():
            return [Finding(0.0, lambda _: []) for _ in labels]
        return self._find(document, labels)

    def _urgently(self, words: Words, label: str, finding: Finding) -> Finding:
        """Takes the best score of the text and its single sentences, rescaled so that `faint` becomes URGENT_FROM."""
        scores = {span: self._find(Document(words.text_of(span)), [label])[0].score for span in sentences_of(words)}
        best, faint = max([finding.score, *scores.values()]), max(URGENT_SHARE * (self.label_threshold or 0), 0.01)
        raised = URGENT_FROM * best / faint
        if best > faint:
            raised = URGENT_FROM + (1 - URGENT_FROM) * (best - faint) / (1 - faint)

        def mark(threshold: float | None) -> list[Highlight]:
            """Where the text as a whole shows no evidence, the sentences that raised the alarm do."""
            least = faint if threshold is None else max(threshold, faint)
            alarming = (span for span, score in scores.items() if score >= least and says_something(words, span))
            return finding.mark(threshold) or [highlight_of(words, span, label, scores[span]) for span in alarming]

        return Finding(raised, mark)

    def _urgent_with(self, labels: Collection[str]) -> set[str]:
        if isinstance(labels, str) or not isinstance(labels, Collection):
            raise InputError(f"urgent must be a list of labels, not {labels!r:.60}")
        for label in labels:
            if label not in self.labels:
                nearest = self.nearest_labels(str(label))
                raise InputError(f"an urgent label must be one of the model's, such as {nearest}")
        return {*self.urgent, *labels}

    def _check(self, label: object) -> None:
        if not isinstance(label, str) or not label.strip() or len(label) > LONGEST_LABEL:
            raise InputError(f"a label must be a str of 1 to {LONGEST_LABEL} characters, not {label!r:.60}")
        if label not in self.labels and label not in self._warned_of:
            self._warned_of.add(label)
            message = "the model does not know the label %r; the nearest that it knows: %s"
            log.warning(message, label, self.nearest_labels(label))

    def nearest_labels(self, label: str) -> str:
        known = {name.casefold(): name for name in self.labels}
        holding = [name for name in known if label.casefold() in name]
        nearest = list(dict.fromkeys(holding + get_close_matches(label.casefold(), known, cutoff=0)))[:3]
        return ", ".join(repr(known[name]) for name in nearest)


def check_share(name: str, value: object) -> None:
    if value is not None and not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise InputError(f"{name} must be a number from 0 to 1, not {value!r}")


@cache
def bundled_splitter() -> Splitter:
    return fast.load(fast.BUNDLED, read_manifest(fast.BUNDLED)["format_version"], None)


def sentences_of(words: Words) -> list[range]:
    return words.touched_by((sentence.start, sentence.end) for sentence in bundled_splitter().split(words.text))


def says_something(words: Words, span: range) -> bool:
    """Whether it is more than punctuation and words such as "However"."""
    return any(words[number][0].isalnum() and words[number].casefold() not in linking_words() for number in span)


@cache
def linking_words() -> frozenset[str]:
    return frozenset(word for phrase in words_for("linking") for word in phrase.casefold().split())


def highlight_of(words: Words, span: range, label: str, score: float) -> Highlight:
    start, end = words.offsets(span)
    return Highlight(start, end, words.text[start:end], label, round(min(score, 1.0), 4))
