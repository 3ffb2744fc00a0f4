"""Sets aside the candidates that are no units of the document's own."""

import re
from bisect import bisect

from lexspan.languages.data import words_for
from lexspan.outline.tree.amendments import amendments_in
from lexspan.outline.tree.candidates import Candidate, Place
from lexspan.outline.tree.contents import contents_in
from lexspan.outline.tree.margins import settle_lone_figures
from lexspan.text.letters import pattern_of
from lexspan.text.numerals import INSERTIONS
from lexspan.text.offsets import Offsets

# It names the whole document, and so is no unit of it. With a number such as "10.1", it may stand further down.
FILING_LABEL = re.compile(rf"(?i)\b{pattern_of(words_for('filing_labels'))}\s+(?P<filed>\d+\.\d)?")
NEARBY = 12  # candidates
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
    candidates = outside(candidates, settle_lone_figures(text, candidates), but_for_counted=True)
    contents = contents_in(text, candidates)
    candidates = outside(candidates, contents, but_for_counted=True)
    candidates = outside(candidates, list(amendments_in(text, candidates, unclosed)), but_for_counted=True)
    if unclosed:
        for candidate in candidates:
            passed = bisect(unclosed, candidate.start)
            candidate.note_open_quote(unclosed[passed - 1] if passed else 0)
    return candidates, contents


def true_quotations(quotations: list[Offsets], candidates: list[Candidate]) -> list[Offsets]:
    """Where the document's own numbers run on through one, two stray marks were paired."""
    lines = [each for each in candidates if each.place <= Place.LINE_START] if quotations else []
    starts, true = [each.start for each in lines], []
    for start, end in quotations:
        first, last = bisect(starts, start), bisect(starts, end)
        if not runs_through(
            lines[max(first - NEARBY, 0) : first], lines[first:last][: NEARBY**2], lines[last : last + NEARBY]
        ):
            true.append((start, end))
    return true


def runs_through(before: list[Candidate], inside: list[Candidate], after: list[Candidate]) -> bool:
    """Whether a list goes on into the inner candidates, and either goes on after them or is counted by the file."""
    for style in {each.reading.style for each in inside}:
        earlier, own, later = ([x for x in some if x.reading.style == style] for some in (before, inside, after))
        if earlier and is_next(earlier[-1], own[0]) and (own[0].is_counted or (later and is_next(own[-1], later[0]))):
            return True
    return False


def is_next(first: Candidate, second: Candidate) -> bool:
    return second.reading.parts == (*first.reading.parts[:-1], first.reading.parts[-1] + INSERTIONS)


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
