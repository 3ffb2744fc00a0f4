"""Packs sentences into chunks of a limited size."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from numbers import Integral

from lexspan.core.errors import InputError
from lexspan.core.span import Span
from lexspan.render.notebook import Chunks, of_text
from lexspan.sentences.structure import Gap, gaps_before

WORD = re.compile(r"(?:[§¶]+\s)?\S+")
GAP_AFTER = {",": Gap.COMMA, ")": Gap.COMMA, ";": Gap.CLAUSE, ":": Gap.CLAUSE, "–": Gap.CLAUSE, "—": Gap.CLAUSE}
NEXT_BEST = {Gap.PARAGRAPH: Gap.SENTENCE, Gap.CLAUSE: Gap.COMMA}  # what these count as in a chunk's first half


def check_sizes(max_size: int, overlap: int) -> None:
    for name, value, least in ("max_size", max_size, 1), ("overlap", overlap, 0):
        if not isinstance(value, Integral) or value < least:
            raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}")


def chunks_of(
    text: str, sentences: Sequence[Span], max_size: int, size: Callable[[str], int], overlap: int
) -> list[Span]:
    check_sizes(max_size, overlap)
    if not callable(size):
        raise InputError(f"size must be a function that measures a text, such as len, not {size!r}")
    packer = Packer(text, lambda piece: size(piece) <= max_size)
    for sentence, gap in zip(sentences, gaps_before(text, sentences), strict=True):
        packer.add(sentence, gap)
    return of_text(Chunks(packer.chunks(overlap)), text)


def furthest(fits: Callable[[int], bool], start: int, stop: int) -> int:
    """The last number up to `stop` that fits, given that `start` does. It tries none much further than that."""
    step = 1
    while start + step <= stop and fits(start + step):
        start, step = start + step, 2 * step
    return start + bisect_left(range(start + 1, min(start + step, stop + 1)), True, key=lambda at: not fits(at))


class Packer:
    """A unit is a sentence that fits, or else one of its words, or a piece of a word."""

    def __init__(self, text: str, fits: Callable[[str], bool]) -> None:
        self._text, self._fits = text, fits
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._gaps: list[Gap] = []  # before each unit

    def add(self, sentence: Span, gap: Gap) -> None:
        whole = self._fits(sentence.text)
        for start, end in [(sentence.start, sentence.end)] if whole else self._pieces(sentence):
            self._starts.append(start)
            self._ends.append(end)
            self._gaps.append(gap)
            gap = GAP_AFTER.get(self._text[end - 1], Gap.WORD)

    def _pieces(self, sentence: Span) -> Iterator[tuple[int, int]]:
        for word in WORD.finditer(self._text, sentence.start, sentence.end):
            if self._fits(word[0]):
                yield word.span()
            else:
                for part in re.compile(r"\S+").finditer(self._text, *word.span()):
                    yield from self._pieces_of_word(*part.span())

    def _pieces_of_word(self, start: int, stop: int) -> Iterator[tuple[int, int]]:
        def fits(end: int) -> bool:
            return self._fits(self._text[start:end])

        while start < stop:
            if (end := furthest(fits, start, stop)) == start:
                raise InputError(f"max_size is too small for the one character {self._text[start]!r}")
            yield start, end
            start = end

    def _holds(self, first: int, stop: int) -> bool:
        return self._fits(self._text[self._starts[first] : self._ends[stop - 1]])

    def chunks(self, overlap: int) -> Iterator[Span]:
        first = done = 0
        while done < len(self._starts):
            starts = [unit for unit in range(first + 1, done) if self._gaps[unit] >= Gap.SENTENCE] if overlap else []
            repeated = starts[-overlap:] if self._gaps[done] >= Gap.LEAD_IN else []
            stop = self._best_stop(done, done)
            first = done
            for start in repeated:  # the overlap shrinks where it would force a worse cut
                if self._holds(start, done + 1) and self._is_clean(shorter := self._best_stop(start, done)):
                    first, stop = start, shorter
                    break
            start, end = self._starts[first], self._ends[stop - 1]
            yield Span(start, end, self._text[start:end])
            done = stop

    def _is_clean(self, stop: int) -> bool:
        return stop == len(self._gaps) or self._gaps[stop] >= Gap.LEAD_IN

    def _best_stop(self, first: int, done: int) -> int:
        """For a chunk from the unit `first` that holds the unit `done`."""
        last = furthest(lambda stop: self._holds(first, stop), done + 1, len(self._starts))
        if last == len(self._starts):
            return last
        middle = (self._starts[first] + self._ends[last - 1]) / 2

        def merit(stop: int) -> tuple[Gap, int]:
            gap = self._gaps[stop]
            return NEXT_BEST.get(gap, gap) if self._starts[stop] < middle else gap, stop

        # Measured again, since a shorter text can have more tokens.
        ranked = sorted(range(done + 1, last + 1), key=merit, reverse=True)
        return next(stop for stop in ranked if self._holds(first, stop))
