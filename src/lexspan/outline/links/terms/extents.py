"""Finds the passage that defines a term."""

import re
from bisect import bisect_left, bisect_right

from lexspan.outline.links.terms.source import Source, Term
from lexspan.text.offsets import Offsets

LONGEST = 10_000  # characters to either side of the term, for text whose sentences and lists never end
FULL_STOP = re.compile(r"""\.["'”’»)\]]*\Z""")


class Extents:
    def __init__(self, source: Source, terms: list[Term]) -> None:
        self.source, self.text, self.outline = source, source.text, source.outline
        self.entries = sorted({term.entry for term in terms if term.entry is not None})
        self.rows = [block for block in source.document.marked_blocks if block.cells]

    def of(self, term: Term) -> Offsets:
        """It never crosses the start of an entry or the edge of a table's row."""
        following = bisect_right(self.entries, term.start)
        floor = max(self.entries[following - 1] if following else 0, term.start - LONGEST)
        limit = term.end + LONGEST
        if following < len(self.entries):
            limit = min(limit, self.start_of_next(self.entries[following], term))
        row = bisect_right(self.rows, term.start, key=lambda block: block.start) - 1
        if row >= 0 and term.start < self.rows[row].end:
            floor, limit = max(floor, self.rows[row].start), min(limit, self.rows[row].end)
            if term.entry is not None:
                return self.trimmed(term.entry, limit, term)
        start = max(self.source.sentence_start(term.start), floor) if term.entry is None else term.entry
        return self.trimmed(start, self.end_of(term, limit), term)

    def start_of_next(self, entry: int, term: Term) -> int:
        """Where the entry after a term starts, with the number and heading of a unit that it opens."""
        unit = self.outline.unit_at(entry)
        opens_unit = unit >= 0 and term.end <= self.outline.starts[unit] and entry <= self.outline.body_starts[unit]
        return self.outline.starts[unit] if opens_unit else entry

    def end_of(self, term: Term, limit: int) -> int:
        """Its sentence, with any list that this leads into. An entry also has the rest of its paragraph."""
        starts, ends = self.source.sentences
        index = bisect_left(ends, term.end)
        unit = self.outline.unit_at(term.start)
        opens_unit = unit >= 0 and term.entry is not None and term.entry <= self.outline.body_starts[unit]
        if opens_unit and self.outline.numbers[unit] and self.outline.children(unit):
            return min(self.outline.ends[unit], limit)
        unit_end = self.source.end_of(unit)
        while index + 1 < len(starts) and starts[index + 1] < limit:
            end, following = ends[index], starts[index + 1]
            if self.text[end - 1] in ":—–":  # its list may have been taken for the siblings of its unit
                unit_end = max(unit_end, self.source.end_of(self.parent_at(following)))
            is_finished = FULL_STOP.search(self.text, max(end - 4, 0), end) and end > term.end + 1
            goes_on = term.entry is not None and "\n" not in self.text[end:following] and not self.opens_unit(following)
            if following >= unit_end or (is_finished and not goes_on):
                break
            index += 1
        return min(ends[index], limit)

    def opens_unit(self, at: int) -> bool:
        unit = self.outline.unit_at(at)
        return unit >= 0 and self.outline.starts[unit] == at

    def parent_at(self, at: int) -> int:
        unit = self.outline.unit_at(at)
        return self.outline.parents[unit] if self.opens_unit(at) else unit

    def trimmed(self, start: int, end: int, term: Term) -> Offsets:
        start, end = min(start, term.start), max(end, term.end)
        while self.text[start].isspace():
            start += 1
        while self.text[end - 1].isspace():
            end -= 1
        return start, end
