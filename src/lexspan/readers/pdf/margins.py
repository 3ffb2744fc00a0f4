"""Tells the numbers in a margin that count lines, which go, from those that count paragraphs, which stay."""

import re
from bisect import bisect
from itertools import pairwise

from lexspan.readers.pdf.line import Line
from lexspan.readers.pdf.pages import Page
from lexspan.readers.pdf.tables import is_figure

NUMBER = re.compile(r"(?:\d{1,3}-)?(\d{1,4})")  # bills count "2-14": the page, and the line
ITEM = re.compile(r"\w{1,3}\)|\w\. ")
FULL_PAGE = 20  # line numbers, at least, on pleading paper
SAME_PLACE = 8  # points
NARROWEST_PROSE = 15  # sizes of type


def sort_out_margins(pages: list[Page]) -> None:
    """A page with a few numbers follows the others."""
    margins = [(page, numbers) for page in pages for numbers in margins_of(page.lines)]
    counting = [counts_lines(numbers, page.lines) for page, numbers in margins]
    places = {round(numbers[0].right) for (_, numbers), counts in zip(margins, counting, strict=True) if counts}
    for (page, numbers), counts in zip(margins, counting, strict=True):
        is_like_others = any(abs(numbers[0].right - place) < SAME_PLACE for place in places)
        if counts or (is_like_others and steps_of(numbers) in ({1}, {5}, set())):
            own = set(numbers)
            page.lines = [line for line in page.lines if line not in own]
        elif steps_of(numbers) <= {1} and is_margin(numbers, page.lines):
            put_before_their_lines(numbers, page.lines)


def margins_of(lines: list[Line]) -> list[list[Line]]:
    """The numbers to the left of the text beside them, and those to its right, from the top down."""
    numbers = [line for line in lines if len(line.text) < 9 and NUMBER.fullmatch(line.text)]
    if not numbers:
        return []
    numbers.sort(key=lambda line: line.y)
    own = set(numbers)
    text = [line for line in lines if line not in own]
    margins = []
    for side in min(numbers, key=lambda line: line.right), max(numbers, key=lambda line: line.right):
        column = [x for x in numbers if x.left < side.right + 2 and x.right > side.left - 2]
        beside = [x for x in text if column[0].y - x.size < x.y < column[-1].y + x.size]
        inside = [x for x in beside if x.left < side.right and x.right > side.left]
        if column in margins or 10 * len(inside) > len(beside) or not (beside or len(column) >= FULL_PAGE):
            continue
        before = [x for x in beside if x.right <= side.left]
        if len(before) in (0, len(beside)):
            margins.append(column)
    return margins


def is_margin(numbers: list[Line], lines: list[Line]) -> bool:
    """To the right of the text, they must be close to prose. Else they are a column of figures."""
    number = numbers[0]
    if not (
        before := [x for x in lines if x.right <= number.left and number.y - x.size < x.y < numbers[-1].y + x.size]
    ):
        return True
    widest = max(before, key=lambda line: line.right - line.left)
    is_wide = widest.right - widest.left > NARROWEST_PROSE * widest.size
    return is_wide and number.left - widest.right < 5 * widest.size and ".." not in widest.text


def steps_of(numbers: list[Line]) -> set[int]:
    values = [int(line.text.rpartition("-")[2]) for line in numbers]
    return {after - before for before, after in pairwise(values)}


def counts_lines(numbers: list[Line], lines: list[Line]) -> bool:
    """Line numbers also stand beside nothing, and in the middle of sentences."""
    steps = steps_of(numbers)
    if len(numbers) < 3 or steps not in ({1}, {5}) or not is_margin(numbers, lines):
        return False
    beside = lines_beside(numbers, lines)
    if 2 * sum(is_figure([line]) for line in lines) > 3 * len(numbers):
        return False  # they count a table's rows
    going_on = sum(line.text[0].islower() and not ITEM.match(line.text) for line in beside if line)
    if steps == {5}:
        return int(numbers[0].text.rpartition("-")[2]) % 5 == 0 and len(lines) > 4 * len(numbers)
    if len(numbers) >= FULL_PAGE and 10 * beside.count(None) > len(numbers):
        return True
    are_items = sum(line.text.endswith((";", ",", ".")) for line in beside if line) >= 0.8 * len(numbers)
    return going_on >= max(2, len(numbers) / 5) and not are_items


def lines_beside(numbers: list[Line], lines: list[Line]) -> list[Line | None]:
    own = set(numbers)
    text = sorted((line for line in lines if line not in own), key=lambda line: line.y)
    heights = [line.y for line in text]
    beside = []
    for number in numbers:
        level = text[bisect(heights, number.y - 0.7 * number.size) : bisect(heights, number.y + 0.7 * number.size)]
        beside.append(min(level, key=lambda line: line.left, default=None))
    return beside


def put_before_their_lines(numbers: list[Line], lines: list[Line]) -> None:
    for number, line in zip(numbers, lines_beside(numbers, lines), strict=True):
        if line and not line.is_row:
            if number.left < line.left:
                number.y = line.y
            elif line.right - line.left > NARROWEST_PROSE * line.size and len(numbers) < len(lines) / 3:
                number.y, number.left, number.right = line.y, line.left - 2 * line.size, line.left - line.size
