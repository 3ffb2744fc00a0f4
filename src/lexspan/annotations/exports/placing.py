"""Checks a mark against its text, and turns a tool's offsets into code points."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, product

import regex

from lexspan.annotations.exports.entries import Mark
from lexspan.core.records import Offsets, whole

# How each way of counting cuts a text into pieces, and what a piece counts for.
UNITS: dict[str, tuple[str, Callable[[str], int]]] = {
    "code-points": (r"(?s)\r\n|.", len),
    "utf-16": (r"(?s)\r\n|.", lambda piece: len(piece) + (piece > "\uffff")),
    "graphemes": (r"\X", lambda piece: 1),
}
LINE_ENDS = (None, 1, 2)  # a line end counts for its own length, or always for one or for two


class UnplacedError(Exception):
    """The cause, without the place."""


class Placer:
    def __init__(self, text: str) -> None:
        self.text = text
        self._scales: dict[tuple[str, int | None], tuple[Sequence[int], Sequence[int]]] = {}

    def place(self, mark: Mark, unit: str) -> tuple[list[Offsets], bool]:
        """The mark's spans, and whether its offsets had to change. `unit` holds where no stored text settles it."""
        stored = mark.stored if isinstance(mark.stored, str) else None
        given = [(whole(start), whole(end)) for start, end in mark.pieces]
        pieces = [(start, end) for start, end in given if start is not None and (end is not None or stored is not None)]
        if len(pieces) < len(given):
            raise UnplacedError("its offsets are not whole numbers")
        if stored is not None and not stored.strip():
            raise UnplacedError("its marked text is empty")
        plain = self._spans(pieces, stored, "code-points", None)
        if stored is None:
            spans = self._spans(pieces, stored, unit, None)
            if spans is None:
                raise UnplacedError(f"{pieces[0][0]} to {pieces[-1][1]} is no span of its text of {len(self.text)}")
        else:
            spans = plain if plain and self._holds(plain, stored) else self._mended(pieces, stored, plain)
        if not any(self.text[start:end].strip() for start, end in spans):
            raise UnplacedError("it marks nothing, or only white space")
        return self._joined(spans), spans != plain

    def _mended(self, pieces: list[tuple[int, int | None]], stored: str, plain: list[Offsets] | None) -> list[Offsets]:
        readings = (self._spans(pieces, stored, *way) for way in product(UNITS, LINE_ENDS) if self._may_drift)
        fitting = [spans for spans in readings if spans and self._holds(spans, stored)]
        if len({self._first_word(spans) for spans in fitting}) > 1:
            raise UnplacedError(f"{stored!r:.60} stands at two places that its offsets may mean")
        if not fitting:
            found = f"the text there is {self._text_of(plain)!r:.60}" if plain else "its offsets are outside the text"
            raise UnplacedError(f"it stores {stored!r:.60}, but {found}")
        return max(fitting, key=lambda spans: self._text_of(spans).replace("\r", "") == stored.replace("\r", ""))

    def _spans(
        self, pieces: list[tuple[int, int | None]], stored: str | None, unit: str, line_end: int | None
    ) -> list[Offsets] | None:
        """None if an offset falls outside the text or inside a character."""
        spans = []
        for given_start, given_end in pieces:
            if (start := self._position(given_start, unit, line_end)) is None:
                return None
            end = self._end_of(start, stored or "") if given_end is None else self._position(given_end, unit, line_end)
            if end is None or end < start:
                return None
            spans.append((start, end))
        return spans

    def _position(self, offset: int, unit: str, line_end: int | None) -> int | None:
        if (unit, line_end) == ("code-points", None) or not self._may_drift:
            return offset if 0 <= offset <= len(self.text) else None
        if (unit, line_end) not in self._scales:
            pattern, size = UNITS[unit]
            parts = regex.findall(pattern, self.text)
            sizes = (line_end if line_end and part in ("\n", "\r\n") else size(part) for part in parts)
            self._scales[unit, line_end] = [0, *accumulate(sizes)], [0, *accumulate(map(len, parts))]
        counted, positions = self._scales[unit, line_end]
        number = bisect_left(counted, offset)
        return positions[number] if number < len(counted) and counted[number] == offset else None

    def _end_of(self, start: int, stored: str) -> int:
        """The stored text's line ends may be of another style than the text's."""
        end = start
        for _ in stored.replace("\r\n", "\n"):
            end += 1 + self.text.startswith("\r\n", end)
        return min(end, len(self.text))

    @cached_property
    def _may_drift(self) -> bool:
        return not self.text.isascii() or "\n" in self.text

    def _holds(self, spans: list[Offsets], stored: str) -> bool:
        """Tools respace what they store, and Label Studio writes a line break as backslash and n."""
        found, forms = self._text_of(spans), (stored, stored.replace("\\n", "\n"))
        return any(found.split() == form.split() for form in forms) or (
            len(spans) > 1 and "".join(found.split()) == "".join(stored.split())
        )

    def _text_of(self, spans: list[Offsets]) -> str:
        return " ".join(self.text[start:end] for start, end in spans)

    def _first_word(self, spans: list[Offsets]) -> int:
        start, end = spans[0]
        return end - len(self.text[start:end].lstrip())

    def _joined(self, spans: list[Offsets]) -> list[Offsets]:
        """brat cuts a span at each line break."""
        joined: list[Offsets] = []
        for start, end in sorted(spans):
            if joined and not self.text[joined[-1][1] : start].strip():
                start, end = joined[-1][0], max(end, joined.pop()[1])
            joined.append((start, end))
        return joined
