"""Finds what stands around a PDF's body text: running headers and footers, page numbers and footnotes."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from lexspan.documents.pdf_lines import Line

EDGE_ROWS = 3  # at the top of a page, and at its foot
NEAR_PAGES = 2  # to each side, as left and right pages may differ
SAME_HEIGHT = 3  # points
SMALLER = 0.93  # of the size of the text above, for a footnote
NUMBER = re.compile(r"\d{1,9}")
PAGE_NUMBER = re.compile(r"(?i)[-–— ]*((page|seite|p[aá]g(ina|\.)?) )?\d{1,4}( ?(/|of|von|de|sur|di) ?\d{1,4})?[-–— ]*")
NOTE_START = re.compile(r"\(?\d{1,3}+(?![\d.,])|[*†‡]")
RULE = re.compile(r"[-–—_]{3,}")
STOP = re.compile(r"""[.?!]["'”’»«“)\]]*\d{0,3}\Z""")


def without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """A running line is near an edge, at a height where most pages repeat their neighbours."""
    edges = list(map(edge_lines, pages))
    repeated, filled, repeating = set(), Counter[int](), Counter[int]()
    for number, lines in enumerate(edges):
        near = [x for other in edges[max(number - NEAR_PAGES, 0) : number + NEAR_PAGES + 1] for x in other]
        repeated |= (own := {line for line in lines if any(repeats(line, other) for other in near)})
        filled.update({band for line in lines for band in bands_near(line)})
        repeating.update({band for line in own for band in bands_near(line)})

    def is_running(line: Line) -> bool:
        band = round(line.y / SAME_HEIGHT)  # a first page has its title where others have their header
        return 2 * repeating[band] > filled[band] and (line in repeated or (line.page > 1 and repeating[band] > 2))

    kept = []
    for lines, edge in zip(pages, edges, strict=True):
        dropped = {line for line in edge if is_running(line) or is_page_number(line, edge)}
        kept.append([line for line in lines if line not in dropped])
    return kept


def edge_lines(lines: list[Line]) -> list[Line]:
    heights = sorted({round(line.y) for line in lines})
    outer = heights[:EDGE_ROWS] + heights[-EDGE_ROWS:]
    return [line for line in lines if round(line.y) in outer][:100]


def bands_near(line: Line) -> range:
    return range(round(line.y / SAME_HEIGHT) - 1, round(line.y / SAME_HEIGHT) + 2)


def repeats(line: Line, other: Line) -> bool:
    """Their numbers must stay, or rise with the page."""
    if line.page == other.page or abs(line.y - other.y) > SAME_HEIGHT:
        return False
    numbers = zip(NUMBER.findall(line.text), NUMBER.findall(other.text), strict=False)
    steps = {int(own) - int(others) for own, others in numbers}
    return NUMBER.sub("0", line.text) == NUMBER.sub("0", other.text) and steps <= {0, line.page - other.page}


def is_page_number(line: Line, edge: list[Line]) -> bool:
    others = [other.y - line.y for other in edge if other is not line]
    outermost = all(gap > line.size for gap in others) or all(-gap > line.size for gap in others)
    return outermost and bool(PAGE_NUMBER.fullmatch(line.text))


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
        small = sizes and largest_from[number] < SMALLER * sizes.most_common(1)[0][0]
        if small and sizes.total() > len(row.text) and (unfinished or NOTE_START.match(row.text)):
            return number
        if small and RULE.fullmatch(row.text) and sizes.total() > 10 * len(row.text):
            return number
        sizes[round(row.size, 1)] += len(row.text)
    return len(rows)
