"""Finds the spine of a judgment: the run of its main paragraphs, whose numbers count up through the whole text."""

import re
from bisect import bisect, bisect_left
from collections import defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.outline.tree.candidates import After, Before, Candidate, Kind, Place
from lexspan.outline.tree.margins import LINE_ENDS, are_in_margin, is_lone
from lexspan.outline.tree.source import Source
from lexspan.text.letters import pattern_of
from lexspan.text.numerals import INSERTIONS

MOST_MISSING = 8  # numbers in a row
SURE = 15  # paragraphs, which no list or run of headings reaches
LEAST_SHARE, LEAST_SHARE_IF_SURE = 0.5, 0.15  # of the text, that a spine must hold
LONGEST_USUAL = 2500  # characters of the median paragraph. Footnotes, pages and headings stand further apart
SHORTEST_PART = 100  # characters, which hardly a line of a table of contents has
LABEL = re.compile(rf"(?im)^{pattern_of(words_for('paragraph_labels'))}\.?\s+\Z")
HEADING_STARTS = After.ALL_CAPITALS, After.SHORT_LINE
MID_SENTENCE = Before.COMMA, Before.CONJUNCTION, Before.SMALL_WORD, Before.REFERRING_WORD, Before.SEMICOLON


class Link(NamedTuple):
    """The best run that ends in a candidate."""

    score: float
    candidate: Candidate
    previous: "Link | None"


def spine_in(source: Source, start: int, end: int) -> list[Candidate]:
    """It is empty if the paragraphs have no numbers."""
    figures = [each for each in source.scanned_in(start, end) if could_number_paragraph(each)]
    by_style = defaultdict(list)
    for figure in figures:
        by_style[figure.reading.style].append(figure)
    runs = sorted((best_run(source, same) for same in by_style.values()), key=lambda link: -link.score)
    for run in map(members_of, runs):
        if is_spine(source, run, end - start):
            return with_gaps_filled(source, run, figures)
    return []


def could_number_paragraph(candidate: Candidate) -> bool:
    reading = candidate.reading
    is_figure = reading.kind in (Kind.BARE_FIGURE, Kind.FIGURE) or reading.division == "paragraph"
    is_placed = candidate.place <= Place.AFTER_FULL_LINE or candidate.before in (Before.STOP, Before.MARKER)
    return is_figure and is_placed and len(reading.parts) == 1 and not reading.parts[0] % INSERTIONS


def value_of(candidate: Candidate) -> int:
    return candidate.reading.parts[0] // INSERTIONS


def best_run(source: Source, figures: list[Candidate]) -> Link:
    """The rising run with the most worth, by dynamic programming. A missing number costs, and so does a late start."""
    best_by_value: dict[int, Link] = {}
    before = None
    for figure in figures:
        value, worth = value_of(figure), worth_of(source, figure)
        options = [Link(worth - (value != 1), figure, None)]
        for missing in range(MOST_MISSING + 1):
            if previous := best_by_value.get(value - 1 - missing):
                # Where it goes on from the figure just before it, it is in that one's list.
                leaves_own_list = before is not previous.candidate and before and value_of(before) == value - 1
                options.append(
                    Link(previous.score + worth - 0.4 * missing - 0.5 * bool(leaves_own_list), figure, previous)
                )
        link = max(options, key=lambda option: option.score)
        if value not in best_by_value or link.score >= best_by_value[value].score:
            best_by_value[value] = link
        before = figure
    return max(best_by_value.values(), key=lambda link: link.score)


def worth_of(source: Source, figure: Candidate) -> float:
    """1 for a number that opens a paragraph of prose, and less for each sign of a list, a heading or a quotation."""
    doubts = (
        0.4 * source.is_quoted(figure.start)
        + 0.3 * (figure.before in MID_SENTENCE)
        + 0.1 * (figure.before == Before.COLON)
        + 0.3 * (figure.after in (After.SMALL_LETTER, After.LINE_END_THEN_SMALL))
        + 0.2 * (figure.after in HEADING_STARTS)
        + 0.2 * (figure.place > Place.AFTER_FULL_LINE)
    )
    return 1 - doubts + 0.2 * figure.is_counted


def members_of(link: Link | None) -> list[Candidate]:
    members = []
    while link:
        members.append(link.candidate)
        link = link.previous
    return members[::-1]


def is_spine(source: Source, run: list[Candidate], length: int) -> bool:
    """Whether it numbers paragraphs, and not headings, pages, footnotes or the points of one part."""
    if len(run) < 2:
        return False
    lengths = [second.start - first.start for first, second in pairwise(run)]
    share = sum(lengths) * len(run) / len(lengths) / length
    if 2 * sum(each.after in (*HEADING_STARTS, After.SMALL_LETTER) for each in run) > len(run):
        return False
    if all(LABEL.search(source.text, max(each.start - 20, 0), each.start) for each in run[:2]):
        return True
    if run[0].reading.kind == Kind.BARE_FIGURE:
        lone = list(filter(is_lone, run))
        could_be_pages = 2 * len(lone) > len(run) and not are_in_margin(lone) and not source.has_blocks
        starts_late = value_of(run[0]) > MOST_MISSING and len(run) < SURE
        return not (could_be_pages or starts_late) and median(lengths) <= LONGEST_USUAL and share >= LEAST_SHARE_IF_SURE
    if len(run) >= SURE:
        return share >= LEAST_SHARE_IF_SURE
    if all(each.after in LINE_ENDS for each in run):  # a few figures with periods, over the text, are its divisions
        return False
    unnumbered = run[-1].paragraphs - run[0].paragraphs
    is_dense = median(lengths) <= LONGEST_USUAL and unnumbered <= 2 * len(run)
    return (
        is_dense and not follows_later_heading(source, run[0]) and (share >= LEAST_SHARE or length < 2 * LONGEST_USUAL)
    )


def follows_later_heading(source: Source, first: Candidate) -> bool:
    """Whether it stands under "II." or the like. The part before that would have had paragraph numbers too."""
    earlier = source.scanned_in(0, first.start)
    romans = [each for each in earlier if each.reading.kind == Kind.CAPITAL_ROMAN and each.place <= Place.LINE_START]
    return any(value_of(own) == 2 and own.start - before.start > SHORTEST_PART for before, own in pairwise(romans[-3:]))


def with_gaps_filled(source: Source, run: list[Candidate], figures: list[Candidate]) -> list[Candidate]:
    """A missing number may have been typed in another way, as "12)" among "11." and "13.". One may also come twice."""
    starts, filled = [figure.start for figure in figures], run[:1]
    for following in run[1:]:
        first = bisect(starts, filled[-1].start)
        for index, figure in enumerate(figures[first : bisect_left(starts, following.start)], first):
            is_next = value_of(figure) == value_of(filled[-1]) + 1 and figure.place <= Place.LINE_START
            is_alike = figure.reading.style == following.reading.style and worth_of(source, figure) >= 1
            if is_next and (value_of(figure) < value_of(following) or (is_alike and figures[index - 1] is filled[-1])):
                filled.append(figure)
        filled.append(following)
    return filled
