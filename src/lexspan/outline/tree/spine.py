"""Finds the spine of a judgment: the run of its main paragraphs, whose numbers count up through the whole text."""

import re
from bisect import bisect, bisect_left
from collections import defaultdict
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.outline.tree.candidates import After, Before, Candidate, Kind, Place
from lexspan.outline.tree.margins import LINE_ENDS, are_in_margin
from lexspan.outline.tree.source import Source
from lexspan.outline.tree.styles import STYLES
from lexspan.text.letters import pattern_of
from lexspan.text.numerals import INSERTIONS

MOST_MISSING = 8  # numbers in a row
SURE = 15  # paragraphs, which no list or run of headings reaches
LEAST_SHARE, LEAST_SHARE_IF_SURE = 0.5, 0.15  # of the text, that a spine must hold
LONGEST_USUAL = 2500  # characters of the median paragraph. Footnotes, pages and headings stand further apart
SHORTEST_PART = 100  # characters, which hardly a line of a table of contents has
LABEL = re.compile(rf"(?im)^{pattern_of(words_for('paragraph_labels'))}\.?\s+\Z")
NOTE_MARK = re.compile(r"[^\W\d]{3}[.,;”\")]{1,2}(\d{1,3})\s")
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
    styles = {figure.start: figure.reading.style for figure in figures}
    figures = [each for each in figures if styles.get(each.stated_parent) != each.reading.style]  # no sublist's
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
    is_whole = len(reading.parts) == 1 and not reading.parts[0] % INSERTIONS
    return is_figure and is_placed and is_whole and not STYLES[reading.style].startswith("other")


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
                # A "2." right after the "1." of an inner list is that list's, and does not follow an earlier "1.".
                is_inner = before is not None and before is not previous.candidate and value_of(before) == value - 1
                options.append(Link(previous.score + worth - 0.4 * missing - 0.5 * is_inner, figure, previous))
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
    """Whether it numbers the paragraphs of a text of this length, and not its headings or the points of one part."""
    if len(run) < 2 or 2 * sum(each.after in (*HEADING_STARTS, After.SMALL_LETTER) for each in run) > len(run):
        return False
    if all(LABEL.search(source.text, max(each.start - 20, 0), each.start) for each in run[:2]):
        return True
    lengths = [second.start - first.start for first, second in pairwise(run)]
    share, is_dense = mean(lengths) * len(run) / length, median(lengths) <= LONGEST_USUAL  # the share of the text in it
    if run[0].reading.kind == Kind.BARE_FIGURE:
        return is_dense and share >= LEAST_SHARE_IF_SURE and not (are_pages(source, run) or are_notes(source, run))
    if len(run) >= SURE:
        return share >= LEAST_SHARE_IF_SURE
    has_few_unnumbered = run[-1].paragraphs - run[0].paragraphs <= 2 * len(run)
    are_divisions = all(each.after in LINE_ENDS for each in run) or follows_later_heading(source, run[0])
    fills_text = share >= LEAST_SHARE or length < 2 * LONGEST_USUAL
    return is_dense and has_few_unnumbered and fills_text and not are_divisions


def are_pages(source: Source, run: list[Candidate]) -> bool:
    """Or the volumes of a reporter. A reader has taken the page numbers out of a file already."""
    is_short_and_late = len(run) < SURE and value_of(run[0]) > 1
    lone = [each for each in run if not source.text[each.text_start : each.text_start + 1].strip()]
    if 2 * len(lone) > len(run):
        return not source.has_blocks and (is_short_and_late or not are_in_margin(lone))
    return is_short_and_late and any(worth_of(source, each) < 1 for each in run)


def are_notes(source: Source, run: list[Candidate]) -> bool:
    """Whether the first two numbers also stand glued to the ends of sentences above, as the marks of footnotes do."""
    above = source.text[max(run[0].start - 4 * LONGEST_USUAL, 0) : run[0].start]
    return {str(value_of(each)) for each in run[:2]} <= set(NOTE_MARK.findall(above))


def follows_later_heading(source: Source, first: Candidate) -> bool:
    """Whether it stands under "II." or the like. The part before that would have had paragraph numbers too."""
    earlier = source.scanned_in(first.start - 20 * LONGEST_USUAL, first.start)
    romans = [each for each in earlier if each.reading.kind == Kind.CAPITAL_ROMAN and each.place <= Place.LINE_START]
    return any(value_of(own) == 2 and own.start - before.start > SHORTEST_PART for before, own in pairwise(romans[-3:]))


def with_gaps_filled(source: Source, run: list[Candidate], figures: list[Candidate]) -> list[Candidate]:
    """A missing number may have been typed in another way, as "12)" among "11." and "13.". One may also come twice."""
    starts, filled = [figure.start for figure in figures], run[:1]
    for following in run[1:]:
        first = bisect(starts, filled[-1].start)
        for index, figure in enumerate(figures[first : bisect_left(starts, following.start)], first):
            if value_of(figure) != value_of(filled[-1]) + 1 or figure.place > Place.LINE_START:
                continue
            is_missing = value_of(figure) < value_of(following)
            is_alike = figure.reading.style == following.reading.style and worth_of(source, figure) >= 1
            is_used_twice = is_alike and figures[index - 1] is filled[-1]
            if is_missing or is_used_twice:
                filled.append(figure)
        filled.append(following)
    return filled
