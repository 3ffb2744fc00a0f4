"""Tells page numbers from the numbers in a judgment's margin. Each is a figure on a line of its own."""

import re
from collections import defaultdict
from itertools import pairwise

from lexspan.outline.tree.candidates import After, Before, Candidate, Kind, Place
from lexspan.text.numerals import INSERTIONS
from lexspan.text.offsets import Offsets, past_spaces

FEWEST = 3  # numbers that show a margin, or a page's header
WIDEST_GAP = 12  # spaces after a unit's number
SHORTEST_PARAGRAPH, SHORTEST_PAGE = 40, 1200  # characters
LONGEST_MARKER = 12  # characters
HEADER_COMPARED = 30  # characters
NO_TEXT = re.compile(r"\d+[ \t]*[\r\n]|(?<=  )\d+\s|(?:\d+ )?\*{3}")  # more figures, or stars
FIGURES = {Kind.BARE_FIGURE, Kind.FIGURE}
LINE_ENDS = After.LINE_END, After.PARAGRAPH_END, After.LINE_END_THEN_SMALL
SENTENCE_ENDS = Before.STOP, Before.COLON, Before.TITLE_LINE, Before.MARKER


def settle_lone_figures(text: str, candidates: list[Candidate]) -> list[Offsets]:
    """Gives the places where no unit starts: page numbers, and a marker right after a margin's number.

    It is the margin's number that is cited, so that candidate is made to open the sentence below it.
    """
    figures = [each for each in candidates if each.reading.kind in FIGURES]
    lone = list(filter(is_lone, figures))
    has_margin = are_in_margin(lone)
    page_numbers, after_margin = [], []
    for figure in lone:
        if has_margin and (figure.after != After.LINE_END_THEN_SMALL or figure.before == Before.STOP):
            figure.after = After.SENTENCE
            after_margin.append(past_spaces(text, figure.text_start))
        else:
            page_numbers.append(figure)
    page_numbers += [each for each in figures if has_no_text(text, each)] + before_running_heads(text, figures)
    markers = [(start, start + LONGEST_MARKER) for start in after_margin]
    return markers + [(each.start, each.number_end) for each in page_numbers]


def is_lone(figure: Candidate) -> bool:
    return figure.after in LINE_ENDS and figure.reading.kind == Kind.BARE_FIGURE


def are_in_margin(lone: list[Candidate]) -> bool:
    """They count up, closer together than pages do, and few stand within a sentence."""
    close = sum(
        second.reading.parts[0] // INSERTIONS == first.reading.parts[0] // INSERTIONS + 1
        and SHORTEST_PARAGRAPH < second.start - first.start < SHORTEST_PAGE
        for first, second in pairwise(lone)
    )
    between_sentences = sum(each.before in SENTENCE_ENDS and each.place <= Place.AFTER_FULL_LINE for each in lone)
    return len(lone) >= FEWEST and close >= len(lone) / 3 and between_sentences >= 0.8 * len(lone)


def has_no_text(text: str, figure: Candidate) -> bool:
    if figure.reading.kind != Kind.BARE_FIGURE:
        return False
    return figure.text_start - figure.number_end > WIDEST_GAP or bool(NO_TEXT.match(text, figure.text_start))


def before_running_heads(text: str, figures: list[Candidate]) -> list[Candidate]:
    """Those that stand before the same header or footer, page after page."""
    by_following = defaultdict(list)
    for figure in figures:
        if figure.after == (After.ALL_CAPITALS if figure.reading.kind == Kind.BARE_FIGURE else After.PARAGRAPH_END):
            start = past_spaces(text, figure.text_start)
            by_following[text[start : start + HEADER_COMPARED]].append(figure)
    return [figure for same in by_following.values() if len(same) >= FEWEST for figure in same]
