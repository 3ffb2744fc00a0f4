"""Finds what stands around a PDF's body text: running headers and footers, page numbers and footnotes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate, pairwise, takewhile
from statistics import median

from lexspan.documents.pdf_lines import Line, Page

EDGE_ROWS = 3  # at the top of a page, and at its foot
NEAR_PAGES = 2  # to each side, as left and right pages may differ
SAME_HEIGHT = 3  # points
MARGIN = 0.22  # of a page's height: the US Reports print small pages on large sheets
APART = 1.3  # times the body's line spacing
SMALLER, LARGER = 0.93, 1.4  # times the body's size of type
MOST_RUNNING = 0.4  # of a document's characters
HEADING = re.compile(r"(?i)(§|art|an+ex|anla|anh|app|c[h]?ap|cl[aá]us|exh|kap|part|sch|sec|t[ií]t)[^\W\d]*\.? ?\d+\D*")
NUMBER = re.compile(r"\d{1,9}")
PAGE_NUMBER = re.compile(r"(?i)[-–— ]*((page|seite|p[aá]g(ina|\.)?) )?\d{1,4}( ?(/|of|von|de|sur|di) ?\d{1,4})?[-–— ]*")
NOTE_START = re.compile(r"\(?\d{1,3}+(?![\d.,])|[*†‡]")
RULE = re.compile(r"[-–—_]{3,}")
STOP = re.compile(r"""[.?!]["'”’»«“)\]]*\d{0,3}\Z""")


def without_running_lines(pages: list[Page]) -> list[list[Line]]:
    """A running row is in a margin, set apart from the body, at a height where most pages repeat their neighbours."""
    rows = [level_rows(page.lines) for page in pages]
    sides = [
        (
            [row for row in own[:EDGE_ROWS] if row[0].y < MARGIN * page.height],
            [row for row in own[: -EDGE_ROWS - 1 : -1] if row[0].y > (1 - MARGIN) * page.height],
        )
        for own, page in zip(rows, pages, strict=True)
    ]
    is_running = running_test([[as_one(row) for row in top + foot] for top, foot in sides])
    running: set[Line] = set()
    numbers: set[Line] = set()
    for own, page_sides in zip(rows, sides, strict=True):
        for side, inwards in zip(page_sides, (own, own[::-1]), strict=True):
            if side and PAGE_NUMBER.fullmatch(as_one(side[0]).text) and is_apart(inwards, 1):
                numbers.update(side[0])
            count = len(list(takewhile(is_running, map(as_one, side))))
            count = next((some for some in range(count, 0, -1) if is_apart(inwards, some)), 0)
            running.update(line for row in side[:count] for line in row)
    if sum(len(x.text) for x in running) > MOST_RUNNING * sum(len(x.text) for page in pages for x in page.lines):
        running.clear()  # the pages are copies of one form
    return [[line for line in page.lines if line not in running and line not in numbers] for page in pages]


def level_rows(lines: list[Line]) -> list[list[Line]]:
    """From the top of the page down."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > SAME_HEIGHT:
            rows.append([])
        rows[-1].append(line)
    return rows


def as_one(row: list[Line]) -> Line:
    return replace(row[0], text=" ".join(line.text for line in sorted(row, key=lambda line: line.left)))


def running_test(edges: list[list[Line]]) -> Callable[[Line], bool]:
    """From each page's rows near an edge."""
    repeated, filled, repeating = set(), Counter[int](), Counter[int]()
    for number, lines in enumerate(edges):
        near = [x for other in edges[max(number - NEAR_PAGES, 0) : number + NEAR_PAGES + 1] for x in other]
        repeated |= (own := {line for line in lines if any(repeats(line, other) for other in near)})
        filled.update({band for line in lines for band in bands_near(line)})
        repeating.update({band for line in own for band in bands_near(line)})

    def is_running(line: Line) -> bool:
        band = round(line.y / SAME_HEIGHT)  # a first page has its title where others have their header
        return 2 * repeating[band] > filled[band] and (line in repeated or (line.page > 1 and repeating[band] > 2))

    return is_running


def is_apart(rows: list[list[Line]], count: int) -> bool:
    """Whether the first `count` rows stand off from the rest, by a gap or by smaller type, and are no heading."""
    if not (body := [row[0] for row in rows[count:]]):
        return True
    size, own_size = median(line.size for line in body), max(row[0].size for row in rows[:count])
    spacing = median([abs(a.y - b.y) for a, b in pairwise(body)] or [size])
    gap = abs(body[0].y - rows[count - 1][0].y)
    return own_size < SMALLER * size or (gap > min(APART * spacing, 3 * size) and own_size < LARGER * size)


def bands_near(line: Line) -> range:
    return range(round(line.y / SAME_HEIGHT) - 1, round(line.y / SAME_HEIGHT) + 2)


def repeats(line: Line, other: Line) -> bool:
    """Their numbers must stay, or rise with the page, as a heading's may by chance."""
    if line.page == other.page or abs(line.y - other.y) > SAME_HEIGHT:
        return False
    if HEADING.fullmatch(line.text):
        return line.text == other.text
    numbers = zip(NUMBER.findall(line.text), NUMBER.findall(other.text), strict=False)
    steps = {int(own) - int(others) for own, others in numbers}
    return NUMBER.sub("0", line.text) == NUMBER.sub("0", other.text) and steps <= {0, line.page - other.page}


def split_off_notes(pages: Iterable[list[Line]]) -> tuple[list[Line], list[Line]]:
    body: list[Line] = []
    notes: list[Line] = []
    for rows in filter(None, pages):
        unfinished = bool(notes) and notes[-1].page == rows[0].page - 1 and not STOP.search(notes[-1].text)
        start = start_of_notes(rows, unfinished)
        body += rows[:start]
        notes += (row for row in rows[start:] if not RULE.fullmatch(row.text))
    return body, notes


def start_of_notes(rows: list[Line], unfinished: bool) -> int:
    """They close the page in smaller type, and open with a mark or a rule, or go on from the page before."""
    sizes: Counter[float] = Counter()
    largest_from = list(accumulate((row.size for row in reversed(rows)), max))[::-1]
    for number, row in enumerate(rows):
        small = bool(sizes) and largest_from[number] < SMALLER * sizes.most_common(1)[0][0]
        if small and rows[number - 1].text.endswith(":"):  # a quotation, which only smaller type can end
            sizes, small = Counter({round(row.size, 1): sizes.total()}), False
        if small and sizes.total() > len(row.text) and (unfinished or NOTE_START.match(row.text)):
            return number
        if small and RULE.fullmatch(row.text) and sizes.total() > 10 * len(row.text):
            return number
        sizes[round(row.size, 1)] += len(row.text)
    return len(rows)
