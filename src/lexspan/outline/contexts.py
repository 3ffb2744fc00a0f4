"""What a chunk needs beside its own text to be understood: the headings and lead-ins above it."""

from bisect import bisect_left
from functools import cache

from lexspan.outline.pieces import Pieces
from lexspan.outline.places import Places

LONGEST_LINE = 200  # characters
DEEPEST = 10  # units above a chunk, from the innermost


class Contexts:
    def __init__(self, places: Places, pieces: Pieces) -> None:
        self._places, self._outline, self._pieces = places, places.outline, pieces
        self._above: dict[int, list[str]] = {-1: []}
        self._own_lines = cache(self._title_and_lead_in)

    def lines(self, start: int, repeat_heading: bool) -> list[str]:
        """For a chunk that starts here, from the outermost. It may repeat the heading that the chunk opens with."""
        unit = self._places.unit_at(start)
        lines = list(self._lines_above(unit))
        if unit >= 0 and (self._places.openings[unit] < start or (repeat_heading and self._outline.headings[unit])):
            lines.append(self._places.title(unit))
        if last := self._table_header(start) or self._sentence_opening(start):
            lines.append(last)
        return lines

    def _lines_above(self, unit: int) -> list[str]:
        """They are the same for all children of a unit."""
        parent = self._outline.parents[unit] if unit >= 0 else -1
        if parent not in self._above:
            ancestors = [parent]
            while len(ancestors) < DEEPEST and self._outline.parents[ancestors[0]] >= 0:
                ancestors.insert(0, self._outline.parents[ancestors[0]])
            self._above[parent] = [line for each in ancestors for line in self._own_lines(each) if line]
        return self._above[parent]

    def _title_and_lead_in(self, unit: int) -> list[str]:
        """A bare number stands before its lead-in."""
        title, lead_in = self._places.title(unit), self._lead_in(unit)
        return [title, lead_in] if self._outline.headings[unit] else [f"{title} {lead_in}".strip()]

    def _lead_in(self, unit: int) -> str:
        """The unit's last sentence before its first child, if that leaves something open."""
        pieces, list_start = self._pieces, self._places.openings[unit + 1]
        last = bisect_left(pieces.starts, list_start) - 1
        start = max(pieces.starts[last], self._outline.body_starts[unit])
        sentence = self._outline.text[start : min(pieces.ends[last], list_start)]
        return "" if sentence.endswith(".") else shortened(sentence)

    def _sentence_opening(self, start: int) -> str:
        """Of a sentence that the chunk goes on with, as it leads into the rest."""
        opening = self._pieces.starts[self._pieces.piece_at(start)]
        return self._first_words(opening, start) if opening < start else ""

    def _table_header(self, start: int) -> str:
        table = self._pieces.stretch_at(start)
        if table is None or table.kind != "table" or start < table.rows[0][1]:
            return ""
        return self._first_words(*table.rows[0])

    def _first_words(self, start: int, end: int) -> str:
        return shortened(self._outline.text[start : min(end, start + 2 * LONGEST_LINE)])


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE].rpartition(" ")[0] + " …"
