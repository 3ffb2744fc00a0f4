"""Sets aside the candidates that are no units of the document's own."""

import re
from bisect import bisect

from lexspan.languages.data import words_for
from lexspan.outline.tree.amendments import amendments_in
from lexspan.outline.tree.candidates import Candidate
from lexspan.outline.tree.contents import contents_in
from lexspan.outline.tree.margins import sort_lone_figures
from lexspan.text.letters import pattern_of
from lexspan.text.numerals import INSERTIONS
from lexspan.text.offsets import Offsets

# It names the whole document, and so is no unit of it. With a number such as "10.1", it may stand further down.
FILING_LABEL = re.compile(rf"(?i)\b{pattern_of(words_for('filing_labels'))}\s+(?P<filed>\d+\.\d)?")
TOP, FIRST_PAGE = 300, 1500  # characters


def sifted(
    text: str, candidates: list[Candidate], quotations: list[Offsets], unclosed: list[int]
) -> tuple[list[Candidate], list[Offsets]]:
    """The candidates that could be the document's own units, and its tables of contents."""
    labels = [
        label.span() for label in FILING_LABEL.finditer(text, 0, FIRST_PAGE) if label["filed"] or label.start() < TOP
    ]
    candidates = outside(candidates, quotations)
    candidates = outside(candidates, labels, but_for_counted=True)
    candidates = outside(candidates, sort_lone_figures(text, candidates), but_for_counted=True)
    contents = contents_in(text, candidates)
    candidates = outside(candidates, contents, but_for_counted=True)
    candidates = outside(candidates, list(amendments_in(text, candidates, unclosed)), but_for_counted=True)
    for candidate in candidates if unclosed else ():
        if passed := bisect(unclosed, candidate.start):
            candidate.note_open_quote(unclosed[passed - 1])
    return candidates, contents


def true_quotations(quotations: list[Offsets], candidates: list[Candidate]) -> list[Offsets]:
    """Where a list that the file counts runs on into one, two stray marks were paired."""
    counted = [candidate for candidate in candidates if candidate.is_counted]
    previous_of: dict[tuple[int, int], int] = {}  # by its style and value, where the item before it starts
    links = []  # the start of each counted item that follows another, with that other's
    for item in counted:
        style, value = item.reading.style, item.reading.parts[-1]
        if (style, value) in previous_of:
            links.append((item.start, previous_of.pop((style, value))))
        previous_of[style, value + INSERTIONS] = item.start
    return [
        (start, end)
        for start, end in quotations
        if all(previous > start for _, previous in links[bisect(links, (start,)) : bisect(links, (end,))])
    ]


def outside(candidates: list[Candidate], stretches: list[Offsets], but_for_counted: bool = False) -> list[Candidate]:
    """Those that start in none of the stretches."""
    starts = [candidate.start for candidate in candidates] if stretches else []
    kept, done = [], 0
    for start, end in sorted(stretches):
        first, last = max(bisect(starts, start - 1), done), max(bisect(starts, end - 1), done)
        kept += candidates[done:first] + [
            each for each in candidates[first:last] if but_for_counted and each.is_counted
        ]
        done = last
    return kept + candidates[done:]
