"""Finds what stands around a PDF's body text: running headers and footers, and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.readers.pdf.line import Line, rows_of, usual_size
from lexspan.readers.pdf.notes import SMALLER, label_of, marks_on
from lexspan.readers.pdf.pages import Page
from lexspan.text.letters import pattern_of
from lexspan.text.markers import STOP, marker_at
from lexspan.text.numerals import SMALL_ROMAN

EDGE_ROWS = 4  # at the top of a page, and at its foot
NEAR_PAGES = 2  # to each side, as left and right pages may differ
SAME_HEIGHT = 3  # points
MARGIN = 0.22  # of a page's height: the US Reports print small pages on large sheets
PRINTERS_MARGIN = 0.04  # of a page's height, in which a browser or a court's register prints its own line
APART = 1.3  # times the body's line spacing
LARGER = 1.4  # times the body's size of type
MOST_RUNNING = 0.4  # of a document's characters
NUMBER = re.compile(r"\d{1,9}")
BARE_NUMBER = re.compile(r"\d{1,3}|- ?\d{1,3} ?-")
PAGE, OF = (f"(?i:{pattern_of(words_for(role))})" for role in ("page", "page_of"))
PAGE_WORD = re.compile(rf"\b{PAGE}")
PAGE_NUMBER = re.compile(
    rf"(?:[-–—(\[] ?)?(?:{PAGE} ?)?(?:(?:[A-Z]-)?\d{{1,5}}|{SMALL_ROMAN}|(?P<capital>{SMALL_ROMAN.upper()}))"
    rf"(?: ?(?:/|{OF}) ?\d{{1,4}})?(?: ?[-–—)\]])?"
)
ROMAN_AT_AN_END = re.compile(rf"\A{SMALL_ROMAN}(?= )|(?<= ){SMALL_ROMAN}\Z")


class Edge(NamedTuple):
    """A row near the top or the foot of a page."""

    lines: list[Line]
    text: str
    form: str  # its text, but for numbers that may be the page's
    y: float
    page: int
    at_foot: bool
    is_apart: bool  # whether space or smaller type sets it off from the body


def remove_running_lines(pages: list[Page]) -> None:
    """Remove headers, footers and page numbers: rows near an edge, apart from the body, that nearby pages repeat."""
    size = usual_size(chain.from_iterable(page.lines for page in pages))
    sides = [list(sides_of(page, size)) for page in pages]
    edges = [top + foot for top, foot in sides]
    repeated, filled, repeating = set[tuple[int, float]](), Counter[int](), Counter[int]()
    for number, own in enumerate(edges):
        near = [x for other in edges[max(number - NEAR_PAGES, 0) : number + NEAR_PAGES + 1] for x in other]
        found = [edge for edge in own if any(x.form == edge.form and repeats(edge, x) for x in near)]
        repeated.update((edge.page, edge.y) for edge in found)
        filled.update({band for edge in own for band in bands_near(edge)})
        repeating.update({band for edge in found for band in bands_near(edge)})

    def is_running(edge: Edge, is_outermost: bool) -> bool:
        """A header that changes with the chapter is known by its height alone, except on the first page."""
        band = round(edge.y / SAME_HEIGHT)
        if 2 * repeating[band] <= filled[band]:
            return False
        is_in_place = is_outermost and edge.page > 1 and repeating[band] > 2
        return (edge.page, edge.y) in repeated or (is_in_place and not is_title(edge.text, edge.lines))

    running: set[Line] = set()
    numbers: set[Line] = set()
    for side in chain.from_iterable(sides):
        outer: list[Line] = []
        has_number = False
        for edge in side:
            is_number = not has_number and is_page_number(edge)
            if not (is_number or is_running(edge, is_outermost=not outer)):
                break
            outer, has_number = outer + edge.lines, has_number or is_number
            if edge.is_apart or (is_number and (edge.page, edge.y) in repeated):
                running.update(outer)
                numbers.update(edge.lines if is_number else [])
    if sum(len(x.text) for x in running) > MOST_RUNNING * sum(len(x.text) for page in pages for x in page.lines):
        running = numbers  # the pages are copies of one form
    running -= first_titles(pages, [top for top, _ in sides], running, size)
    for page in pages:
        page.lines = [line for line in page.lines if line not in running]
    remove_former_page_numbers(pages)


def first_titles(pages: list[Page], tops: list[list[Edge]], running: set[Line], body_size: float) -> set[Line]:
    """The headers that stay where they first appear, since the body does not give their words.

    On the first page that is any header. On a later page it must look like a title, and interrupt no sentence.
    """
    headers = [(edge, words) for top in tops for edge in top if (words := header_words(edge, running))]
    counts = Counter(text_of(words) for _, words in headers)
    kept: set[Line] = set()
    for edge, words in headers:
        text, page = text_of(words), pages[edge.page - 1]
        if counts.pop(text, 0) < 2 or edge.y < PRINTERS_MARGIN * page.height:
            continue
        body = [line for line in chain(pages[0].lines, page.lines) if line not in running]
        if words[0].size > body_size + 1 or (words[0].bold and words[0].size >= body_size):
            before = [line for line in pages[edge.page - 2].lines if line not in running] if edge.page > 1 else []
            interrupts = before and not STOP.search(max(before, key=lambda line: line.y).text)
            if not interrupts and not any(text_of(row).startswith(text) for row in rows_of(body)):
                kept.update(words)
        elif edge.page == 1 and text not in text_of(body):
            kept.update(words)
    return kept


def header_words(edge: Edge, running: set[Line]) -> list[Line]:
    return [line for line in edge.lines if line in running and not PAGE_NUMBER.fullmatch(line.text)]


def text_of(lines: list[Line]) -> str:
    return " ".join([line.text for line in lines]).casefold()


def remove_former_page_numbers(pages: list[Page]) -> None:
    """A filing that was printed on other paper keeps its old page numbers: they are centred, and count up.

    So may the numbers of sections, but these neither close a page nor interrupt a sentence.
    """
    runs: list[list[tuple[Line, bool]]] = []
    last = 0
    for page in pages:
        for number, interrupts in centred_numbers(page):
            value = int(number.text.strip("- "))
            if not runs or not 0 < value - last <= 2:  # one may have gone as a page's own number
                runs.append([])
            last = value
            runs[-1].append((number, interrupts))
    for run in runs:
        if len(run) > 1 and 5 * sum(interrupts for _, interrupts in run) >= len(run):
            for number, _ in run:
                pages[number.page - 1].lines.remove(number)


def centred_numbers(page: Page) -> Iterator[tuple[Line, bool]]:
    """Those that stand alone and apart, each with whether it closes the page or interrupts a sentence."""
    if not any(len(line.text) < 8 and BARE_NUMBER.fullmatch(line.text) for line in page.lines):
        return
    rows, widest = rows_of(page.lines), max(page.lines, key=lambda line: line.right - line.left)
    for above, (line, *beside), below in zip([[], *rows], rows, [*rows[1:], []], strict=False):
        is_centred = abs(line.left + line.right - widest.left - widest.right) < (widest.right - widest.left) / 4
        is_apart = all(abs(row[0].y - line.y) > 1.6 * line.size for row in (above, below) if row)
        if is_centred and is_apart and not beside and BARE_NUMBER.fullmatch(line.text):
            yield line, not below or (below[0].text[:2].isalpha() and below[0].text[0].islower())


def sides_of(page: Page, body_size: float) -> Iterator[list[Edge]]:
    """The rows at its top and those at its foot, from the outside in."""
    rows, size = rows_of(page.lines), usual_size(page.lines)
    largest = LARGER * max(size, body_size)
    spacing = median([b[0].y - a[0].y for a, b in pairwise(rows[1:-1] if len(rows) > 3 else [])] or [1.2 * size])
    for at_foot, inwards in (False, rows), (True, rows[::-1]):
        side, has_title = [], False
        for at, row in enumerate(inwards[:EDGE_ROWS]):
            y = row[0].y
            if (page.height - y if at_foot else y) > MARGIN * page.height:
                break
            text = " ".join([line.text for line in row])
            if at_foot and (label := label_of(text)) and label in marks_on(page.lines):
                break  # footnotes repeat too, as "Ibid." does
            if at + 1 < len(rows) and are_one_table(row, inwards[at + 1]):
                break
            has_title = has_title or (row[0].size >= largest and not at_foot)
            gap = abs(inwards[at + 1][0].y - y) if at + 1 < len(rows) else page.height
            is_apart = row[0].size < SMALLER * size or (gap > min(APART * spacing, 3 * size) and not has_title)
            side.append(Edge(row, text, form_of(text, row, at_foot), y, page.number, at_foot, is_apart))
        yield side


def are_one_table(row: list[Line], other: list[Line]) -> bool:
    """Whether two rows have the same columns. A table's head repeats on each page too, but must stay."""
    if row[0].is_row or len(row) < 3 or len(row) != len(other):
        return row[0].is_row and other[0].is_row
    return all(min(abs(a.left - b.left), abs(a.right - b.right)) < 1 for a, b in zip(row, other, strict=True))


def form_of(text: str, row: list[Line], at_foot: bool) -> str:
    """The text with 0 for each number that may be the page's, so that it is the same on every page."""
    if not at_foot and is_title(text, row):
        return text
    if len(row) > 1:
        text = " ".join(["0" if PAGE_NUMBER.fullmatch(line.text) else line.text for line in row])
    return NUMBER.sub("0", ROMAN_AT_AN_END.sub("0", text) if at_foot else text)


def is_title(text: str, row: list[Line]) -> bool:
    """Whether it is a heading such as "Count 2" or "Article 3 Rent", whose number rises with the page by chance."""
    if text[0].isdigit() and len(row) > 1 and not row[0].text.endswith("."):
        return False
    is_short = len(row) == 1 and (text.count(" ") < 3 or row[0].bold) and not text[0].isdigit()
    if is_short and NUMBER.search(text):
        return not PAGE_WORD.search(text) and not PAGE_NUMBER.fullmatch(text)
    marker = marker_at(text)
    return bool(marker and (marker.division or marker.frame == ".")) and not row[-1].text.isdigit()


def is_page_number(edge: Edge) -> bool:
    """At the top of a page, "II" and "(2)" are more likely the numbers of sections."""
    found = PAGE_NUMBER.fullmatch(edge.text)
    if found and not edge.at_foot and (found["capital"] or edge.text[0] == "("):
        return edge.text[0] in "-–—" or bool(PAGE_WORD.match(edge.text))
    return bool(found)


def bands_near(edge: Edge) -> range:
    return range(round(edge.y / SAME_HEIGHT) - 1, round(edge.y / SAME_HEIGHT) + 2)


def repeats(edge: Edge, other: Edge) -> bool:
    """Whether two rows of one form stand at one height, with numbers that stay the same or rise with the page."""
    if edge.page == other.page or abs(edge.y - other.y) > SAME_HEIGHT:
        return False
    numbers = zip(NUMBER.findall(edge.text), NUMBER.findall(other.text), strict=False)
    return {int(own) - int(others) for own, others in numbers} <= {0, edge.page - other.page}
