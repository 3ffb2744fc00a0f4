"""Finds where a copy has its numbers apart from their text, as when a page's margin was copied before its body."""

from itertools import groupby

from lexspan.outline.tree.candidates import Candidate, Kind, Place
from lexspan.text.offsets import Offsets, past_spaces

FEWEST = 3  # numbers in a row with no text between them
CLAUSES = {Kind.FIGURE, Kind.DECIMAL}
LONGEST_SPACE = 20  # characters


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


def has_text(text: str, candidate: Candidate) -> bool:
    return candidate.place <= Place.AFTER_FULL_LINE and text[candidate.text_start : candidate.text_start + 1].isalpha()
