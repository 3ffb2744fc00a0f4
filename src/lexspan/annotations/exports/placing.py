"""Checks a mark against its text, and turns a tool's offsets into code points."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache, cached_property, partial
from itertools import islice, product

import regex

from lexspan.annotations.exports.entries import Mark
from lexspan.files.records import whole
from lexspan.text.offsets import Offsets

# For each unit of offsets: a pattern for the characters that it may count otherwise than Python, and their size in it.
UNITS: dict[str, tuple[str, Callable[[str], int]]] = {
    "code-points": (r"\r?\n", len),
    "utf-16": (r"\r?\n|[\U00010000-\U0010ffff]", lambda piece: len(piece) + (piece > "\uffff")),
    "graphemes": (r"(?=[^\0-\x7f]|\r?\n|.[^\0-\x7f])\X", lambda piece: 1),
}
LINE_ENDS = (None, 1, 2)  # a line end counts for its own length, or always for one or for two

Pieces = list[tuple[int, int | None]]


class UnplacedError(Exception):
    """Why a mark cannot be placed. The caller adds the file and row."""


class Scale:
    """Converts between a tool's offsets and code points. It stores only the places where the two drift apart."""

    def __init__(self, text: str, unit: str, line_end: int | None) -> None:
        self._length, self._starts, self._ends, self._shifts = len(text), [0], [0], [0]
        pattern, size_of = UNITS[unit]
        for piece in regex.finditer(pattern, text):
            size = line_end if line_end and piece[0] in ("\n", "\r\n") else size_of(piece[0])
            if size != len(piece[0]):
                self._starts.append(piece.start() + self._shifts[-1])
                self._ends.append(self._starts[-1] + size)
                self._shifts.append(self._ends[-1] - piece.end())

    def position(self, offset: int) -> int | None:
        """The offset in code points, or None if it falls outside the text or inside a character."""
        number = max(bisect_left(self._starts, offset) - 1, 0)
        position = offset - self._shifts[number]
        return position if offset >= self._ends[number] and position <= self._length else None

    def offset(self, position: int) -> int:
        """Turn a position in code points into this way of counting."""
        number = bisect_right(range(len(self._ends)), position, key=lambda n: self._ends[n] - self._shifts[n]) - 1
        return position + self._shifts[number]


class Placer:
    def __init__(self, text: str) -> None:
        self.text = text
        self._scale = cache(partial(Scale, text))

    def place(self, mark: Mark, unit: str) -> tuple[list[Offsets], bool]:
        """Returns the mark's spans in code points, and whether its offsets had to be corrected.

        Offsets are checked against the mark's stored text. If it has none, they are taken to count in `unit`.
        """
        try:
            return self._by_offsets(mark, unit)
        except UnplacedError as error:
            if not (mark.typed and mark.stored):
                raise
            places = self._places_of(mark.stored)
            if len(places) == 1:
                return places, True
            how_often = "more than once" if places else "nowhere"
            cause = error if mark.pieces[0][0] is not None else f"{mark.stored!r:.60} has no offset"
            raise UnplacedError(f"{cause}, and the marked text occurs {how_often}") from error

    def cuts_word(self, position: int) -> bool:
        return 0 < position < len(self.text) and self.text[position - 1 : position + 1].isalnum()

    @cached_property
    def first_crlf(self) -> int:
        return self.text.find("\r\n")

    def _by_offsets(self, mark: Mark, unit: str) -> tuple[list[Offsets], bool]:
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
        elif plain and self._holds(plain, stored):
            spans = plain
        else:
            from_one: Pieces = [(pieces[0][0] - 1, None)]
            spans = self._mended([pieces, from_one] if mark.typed else [pieces], stored, plain)
        if not any(self.text[start:end].strip() for start, end in spans):
            raise UnplacedError("it marks nothing, or only white space")
        return self._joined(spans), spans != plain

    def _mended(self, versions: list[Pieces], stored: str, plain: list[Offsets] | None) -> list[Offsets]:
        readings = (self._spans(pieces, stored, *way) for pieces in versions for way in product(UNITS, LINE_ENDS))
        fitting = [spans for spans in readings if spans and self._holds(spans, stored)]
        if len({self._first_word(spans) for spans in fitting}) > 1:
            raise UnplacedError(f"{stored!r:.60} stands at two places that its offsets may mean")
        if not fitting:
            found = f"the text there is {self._text_of(plain)!r:.60}" if plain else "its offsets are outside the text"
            raise UnplacedError(f"it stores {stored!r:.60}, but {found}")
        return max(fitting, key=lambda spans: self._text_of(spans).replace("\r", "") == stored.replace("\r", ""))

    def _places_of(self, stored: str) -> list[Offsets]:
        """Up to two places where the text occurs. "rent" in "parent" counts only if it is nowhere a whole word."""
        words = r"\s+".join(map(regex.escape, stored.split()))
        for pattern in rf"(?<!\w){words}(?!\w)", words:
            if found := list(islice(regex.finditer(pattern, self.text, overlapped=True), 2)):
                break
        return [match.span() for match in found]

    def _spans(self, pieces: Pieces, stored: str | None, unit: str, line_end: int | None) -> list[Offsets] | None:
        """The pieces in code points, or None if an offset falls outside the text or inside a character."""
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
        return self._scale(unit, line_end).position(offset)

    def _end_of(self, start: int, stored: str) -> int:
        """Where the stored text ends if it starts here. CRLF and LF count as the same line end."""
        end = start
        for _ in stored.replace("\r\n", "\n"):
            end += 1 + self.text.startswith("\r\n", end)
        return min(end, len(self.text))

    @cached_property
    def _may_drift(self) -> bool:
        return not self.text.isascii() or "\n" in self.text

    def _holds(self, spans: list[Offsets], stored: str) -> bool:
        """Whether the spans hold the stored text, white space aside.

        Label Studio stores a line break as backslash and n.
        """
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
        """Join spans with only white space between them, since brat cuts a span at each line break."""
        joined: list[Offsets] = []
        for start, end in sorted(spans):
            if joined and not self.text[joined[-1][1] : start].strip():
                start, end = joined[-1][0], max(end, joined.pop()[1])
            joined.append((start, end))
        return joined
