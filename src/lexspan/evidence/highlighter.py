"""What every evidence model offers."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from difflib import get_close_matches
from numbers import Integral, Real

from lexspan.annotations.words import Words
from lexspan.core.errors import InputError, ModelError
from lexspan.core.highlight import Highlight, Suggestion
from lexspan.core.model import Model, checked_text
from lexspan.render.notebook import Highlights, Suggestions, of_text

LONGEST_LABEL = 1000  # characters

log = logging.getLogger(__name__)


class Highlighter(Model, ABC):
    def __init__(self, labels: Sequence[str], threshold: float, label_threshold: float | None) -> None:
        """`label_threshold` is the least score of a label that applies, or None if the model cannot judge that."""
        self.labels, self.threshold, self.label_threshold = tuple(labels), threshold, label_threshold
        self._warned_of: set[str] = set()

    def highlight(self, text: str, label: str, *, threshold: float | None = None) -> list[Highlight]:
        return of_text(Highlights(self.evidence(text, [label], threshold)[0].highlights), text)

    def suggest(self, text: str, *, top: int | None = None, threshold: float | None = None) -> list[Suggestion]:
        if self.label_threshold is None:
            raise ModelError("a model of the paper's preset takes the label as given; it cannot suggest one")
        if top is not None and not (isinstance(top, Integral) and top >= 1):
            raise InputError(f"top must be a whole number of 1 or more, not {top!r}")
        ranked = sorted(self.evidence(text, self.labels, threshold), key=lambda found: -found.score)
        chosen = ranked[:top] if top else [found for found in ranked if found.score >= self.label_threshold]
        return of_text(Suggestions(chosen), text)

    def evidence(self, text: str, labels: Sequence[str], threshold: float | None = None) -> list[Suggestion]:
        """For several labels at once, which is faster."""
        text = checked_text(text)
        if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise InputError(f"the threshold must be a number from 0 to 1, not {threshold!r}")
        for label in labels:
            self._check(label)
        if not (words := Words(text)):
            return [Suggestion(label, 0.0, []) for label in labels]
        return self._find(words, labels, threshold)

    def _check(self, label: object) -> None:
        if not isinstance(label, str) or not label.strip() or len(label) > LONGEST_LABEL:
            raise InputError(f"a label must be a str of 1 to {LONGEST_LABEL} characters, not {label!r:.60}")
        if label not in self.labels and label not in self._warned_of:
            self._warned_of.add(label)
            known = {name.casefold(): name for name in self.labels}
            holding = [name for name in known if label.casefold() in name]
            nearest = list(dict.fromkeys(holding + get_close_matches(label.casefold(), known, cutoff=0)))[:3]
            names = ", ".join(repr(known[name]) for name in nearest)
            log.warning("the model does not know the label %r; the nearest that it knows: %s", label, names)

    @abstractmethod
    def _find(self, words: Words, labels: Sequence[str], threshold: float | None) -> list[Suggestion]: ...


def highlight_of(words: Words, span: range, label: str, score: float) -> Highlight:
    start, end = words.offsets(span)
    return Highlight(start, end, words.text[start:end], label, round(min(score, 1.0), 4))
