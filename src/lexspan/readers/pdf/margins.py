"""Tells the numbers in a margin that count lines, which go, from those that count paragraphs, which stay."""

import re
from bisect import bisect
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from lexspan.readers.pdf.line import Line, rows_of, without
from lexspan.readers.pdf.pages import Page
from lexspan.readers.pdf.tables import has_cells, is_figure

NUMBER = re.compile(r"(?:\d{1,3}-)?(\d{1,4})")  # bills count "2-14": the page, and the line
ITEM = re.compile(r"\w{1,3}\)|\w\. ")
FULL_PAGE = 20  # line numbers, at least, on pleading paper
SAME_PLACE = 8  # points
APART = 2  # points between a number and its line, at least: a footnote's mark is closer
LEVEL = 0.7  # sizes of type between the baselines of a number and its line, at most
NARROWEST_PROSE = 15  # sizes of type
SHORTEST_WRAPPED = 25  # characters


class Margin(NamedTuple):
    """The numbers that stand one above the other, to one side of a page's text."""

    page: Page
    numbers: list[Line]
    rows: list[list[Line]]  # of the page's other lines
    beside: list[list[Line]]  # for each number, the row that is level with it, or an empty one
    is_right: bool


def take_margin_numbers(pages: list[Page]) -> list[Line]:
    """Remove the line numbers. Remove the paragraph numbers in the right margin too, and return them.

    The pages that have their numbers in the same place decide together, as one may have too few to judge.
    """
    margins = [margin for page in pages for margin in margins_of(page)]
    kinds = [-1 if counts_lines(margin) else int(counts_paragraphs(margin)) for margin in margins]
    votes = Counter[int]()  # by place: for paragraph numbers, less those for line numbers
    counted = {0}  # the paragraph numbers so far known
    for margin, kind in zip(margins, kinds, strict=True):
        votes[place_of(margin)] += kind * len(margin.numbers)
        counted.update(map(value_of, margin.numbers if kind > 0 else []))
    paragraph_numbers = []
    for margin in margins:
        steps, place = set(steps_of(margin.numbers)), place_of(margin)
        vote = sum(votes[near] for near in range(place - SAME_PLACE, place + SAME_PLACE))
        in_step = range(value_of(margin.numbers[0]) - 2, value_of(margin.numbers[-1]) + 3)
        if vote > 0 and steps <= {1, 2} and not counted.isdisjoint(in_step):
            counted.update(map(value_of, margin.numbers))
            paragraph_numbers += sorted(margin.numbers + take_glued_numbers(margin), key=value_of)
            margin.page.lines = without(margin.page.lines, margin.numbers)
        elif vote < 0 and steps in ({1}, {5}, set()):
            margin.page.lines = without(margin.page.lines, margin.numbers)
        elif steps <= {1} and not margin.is_right:
            for number, row in zip(margin.numbers, margin.beside, strict=True):
                number.y = row[0].y if row else number.y
    return paragraph_numbers


def take_glued_numbers(margin: Margin) -> list[Line]:
    """Cut off the paragraph numbers that their lines come so close to that they seemed to be the last word."""
    missing = {str(value_of(x) + step) for x in margin.numbers for step in (-1, 1)} - {x.text for x in margin.numbers}
    numbers = []
    for *_, line in margin.rows:
        text, _, word = line.text.rpartition(" ")
        if text and word in missing and abs(line.right - margin.numbers[0].right) < 1:
            numbers.append(Line(word, line.page, line.right, line.right, line.y, line.size))
            line.text, line.right = text, margin.numbers[0].left
    return numbers


def put_before_their_lines(numbers: list[Line], pages: list[Page]) -> None:
    """Open a row with each number: the row that is level with it, or else the next, which may be on the next page."""
    waiting = deque(numbers)
    for page in pages:
        for first, *_ in rows_of(page.lines) if waiting and waiting[0].page <= page.number else []:
            while waiting and (waiting[0].page, waiting[0].y - LEVEL * first.size) < (page.number, first.y):
                number = waiting.popleft()
                if first.numbered:  # the number before it had no text, as where a picture is numbered
                    figure, _, first.text = first.text.partition(" ")
                    page.lines.append(
                        Line(figure, page.number, first.left, first.left, first.y - first.size, first.size)
                    )
                first.text, first.numbered = f"{number.text} {first.text}", True
    for number in waiting:
        pages[number.page - 1].lines.append(number)


def margins_of(page: Page) -> Iterator[Margin]:
    figures = [line for line in page.lines if len(line.text) < 9 and NUMBER.fullmatch(line.text)]
    if not figures:
        return
    figures.sort(key=lambda line: line.y)
    columns = []
    for outermost in min(figures, key=lambda line: line.right), max(figures, key=lambda line: line.right):
        column = [x for x in figures if x.left < outermost.right + 2 and x.right > outermost.left - 2]
        if column not in columns:
            columns.append(column)
    for column in columns:
        rows = rows_of(without(page.lines, column))
        numbers = without_page_number(column, rows)
        beside = rows_beside(numbers, rows)
        pairs = [(number, row) for number, row in zip(numbers, beside, strict=True) if row]
        if 10 * sum(number.right < row[0].left - APART for number, row in pairs) >= 9 * len(pairs) > 0:
            yield Margin(page, numbers, rows, beside, is_right=False)
        elif all(row[-1].right < number.left - APART for number, row in pairs):
            is_right = bool(pairs) or any(row[0].right < numbers[0].left for row in rows)
            yield Margin(page, numbers, rows, beside, is_right)


def without_page_number(numbers: list[Line], rows: list[list[Line]]) -> list[Line]:
    """The page's number may stand above or below the others: it is out of step with them."""
    for end, pair in (-1, numbers[-2:]), (0, numbers[:2]):
        if (
            len(numbers) > 1
            and steps_of(pair)[0] not in (1, 2, 5)
            and (len(numbers) > 3 or not rows_beside([pair[end]], rows)[0])
        ):
            numbers = [number for number in numbers if number is not pair[end]]
    return numbers


def rows_beside(numbers: Iterable[Line], rows: list[list[Line]], reach: float = LEVEL) -> list[list[Line]]:
    """For each number, the nearest row within `reach` sizes of type, or an empty one."""
    heights, beside = [row[0].y for row in rows], []
    for number in numbers:
        at = bisect(heights, number.y)
        near = [row for row in rows[max(at - 1, 0) : at + 1] if abs(row[0].y - number.y) < reach * number.size]
        beside.append(min(near, key=lambda row: abs(row[0].y - number.y), default=[]))
    return beside


def steps_of(numbers: list[Line]) -> list[int]:
    return [value_of(after) - value_of(before) for before, after in pairwise(numbers)]


def value_of(number: Line) -> int:
    return int(number.text.rpartition("-")[2])


def place_of(margin: Margin) -> int:
    return round(margin.numbers[0].right)


def counts_lines(margin: Margin) -> bool:
    """Line numbers, unlike those of paragraphs, also stand beside nothing and in the middle of sentences."""
    numbers, steps = margin.numbers, set(steps_of(margin.numbers))
    if len(numbers) < 3 or steps not in ({1}, {5}) or (margin.is_right and not has_prose(margin)):
        return False
    if 2 * sum(is_figure([line]) for line in margin.page.lines) > 3 * len(numbers):
        return False  # they count a table's rows
    spanned = sum(numbers[0].y < row[0].y < numbers[-1].y for row in margin.rows)
    if steps == {5}:
        return value_of(numbers[0]) % 5 == 0 and spanned >= 3 * (len(numbers) - 1)
    if len(numbers) >= FULL_PAGE and not margin.is_right and 10 * margin.beside.count([]) > len(numbers):
        return True
    is_dense = len(numbers) >= FULL_PAGE or spanned < 1.5 * len(numbers)
    return is_dense and sum(are_mid_sentence(margin.beside, margin.rows)) >= max(2, len(numbers) / 5)


def are_mid_sentence(some: list[list[Line]], rows: list[list[Line]]) -> list[bool]:
    """Whether each of `some` rows starts with a small letter, after a long row that ends with no punctuation."""
    going_on = {
        row[0]
        for above, row in pairwise(rows)
        if row[0].text[0].islower()
        and not ITEM.match(row[0].text)
        and above[-1].text[-1] not in ".,;:"
        and sum(len(line.text) for line in above) >= SHORTEST_WRAPPED
    }
    return [bool(row) and row[0] in going_on for row in some]


def counts_paragraphs(margin: Margin) -> bool:
    """Whether numbers to the right of the text count its paragraphs, and are no column of a table."""
    steps = steps_of(margin.numbers)  # one may be missing, where it is glued to its line
    if not margin.is_right or set(steps) - {1, 2} or steps.count(2) > steps.count(1) or not has_prose(margin):
        return False
    first = margin.numbers[0]
    rows = [row for row in margin.rows if row[0].y > first.y - first.size]
    if len(margin.numbers) == 1:  # it must be the first, and open a sentence that wraps
        return first.text == "1" and any(are_mid_sentence(rows[:2], rows))
    is_headed = any(0 < first.y - row[0].y < 3 * first.size and row[-1].left > first.left - 30 for row in margin.rows)
    ends = sum(row[-1].text[-1] in ".,;:" for row in rows)
    return not is_headed and 2 * ends >= len(margin.numbers) > 2 * sum(map(has_cells, margin.beside))


def has_prose(margin: Margin) -> bool:
    """Whether a wide line stands beside the numbers, other than one of a table of contents."""
    rows = [row for row in margin.beside if row]
    is_wide = any(row[-1].right - row[0].left > NARROWEST_PROSE * row[0].size for row in rows)
    return is_wide and not any("...." in row[-1].text or ". . . ." in row[-1].text for row in rows)
