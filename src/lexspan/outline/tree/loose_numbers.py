"""Finds where a text does not tell its clauses' numbers, as when a page's margin was copied before its body."""

import re
from itertools import groupby

from lexspan.outline.tree.candidates import Candidate, Kind, Place
from lexspan.text.offsets import Offsets, past_spaces

FEWEST = 3  # numbers in a row, with no text between them or all alike
CLAUSES = {Kind.FIGURE, Kind.DECIMAL}
LONGEST_SPACE = 20  # characters
ONE = re.compile(r"(?m)^[ \t]*+1\. ")
# An item "1.", and each next line that is another, a lettered item or indented text. Any other number ends the list.
ONES = re.compile(r"1\. .*+(?:\s*+(?:1\. |\(?[a-z]{1,4}[.)] |(?<=[ \t])(?!\w{1,4}[.)])[^\W\d_]).*+)*+")


def loose_numbers_in(text: str, candidates: list[Candidate]) -> list[Offsets]:
    """The stretches whose numbers are unknown: from such a row to the next number of the same style that has text."""
    ends = [each.start for each in candidates[1:]]
    is_bare = {
        own: past_spaces(text, own.text_start) == end
        for own, end in zip(candidates, ends, strict=False)
        if end - own.text_start < LONGEST_SPACE and own.place <= Place.AFTER_FULL_LINE and own.reading.kind in CLAUSES
    }
    rows = [list(row) for bare, row in groupby(candidates, is_bare.get) if bare] if sum(is_bare.values()) else []
    rows = [row for row in rows if len(row) + 1 >= FEWEST and len({each.reading.parts for each in row}) == len(row)]
    if len(rows) < 2:  # one row may be a list of repealed items
        return []
    stretches: list[Offsets] = []
    styles = {each.reading.style for row in rows for each in row}
    with_text = iter(
        [x for x in candidates if x.reading.kind == Kind.ANNEX or (x.reading.style in styles and has_text(text, x))]
    )
    for row in rows:
        if not stretches or stretches[-1][1] < row[0].start:
            end = next((each.start for each in with_text if each.start > row[-1].start), len(text))
            stretches.append((row[0].start, end))
    return stretches


def lists_of_ones(text: str, candidates: list[Candidate]) -> list[Offsets]:
    """The lists whose items are all typed "1.", as Markdown allows. A viewer shows them with other numbers."""
    stretches, end = [], 0
    for start in [each.start for each in candidates if text.startswith("1. ", each.start)]:
        if start >= end and (found := ONES.match(text, start)):
            end = found.end()
            if len(ONE.findall(found[0])) >= FEWEST:
                stretches.append((start, end))
    return stretches


def has_text(text: str, candidate: Candidate) -> bool:
    return candidate.place <= Place.AFTER_FULL_LINE and text[candidate.text_start : candidate.text_start + 1].isalpha()
