"""Tidies the text that OCR has found in a scan, whether it is the file's text layer or our own reading."""

import re
from itertools import pairwise

from lexspan.readers.pdf.line import Line, joined, rows_of, usual_size, without
from lexspan.readers.pdf.margins import are_mid_sentence, rows_beside
from lexspan.readers.pdf.pages import Page
from lexspan.readers.pdf.tables import is_marker
from lexspan.text.markers import marker_at

SIZE_ERROR = 0.21  # the share by which OCR misjudges the size of type
SHORTEST_SIZED = 8  # characters: OCR cannot judge the size of a shorter piece
WIDEST_SPACE, WIDEST_JUSTIFIED_SPACE = 1.5, 4  # sizes of type
LONGEST_SCRAP = 3  # characters in a line number, or in the mean word that OCR makes of a column of them
MARGIN = 0.06  # of a page's height, in which a court's header may start further left than the text
LINE_STEP = 1 / 24  # of a page's height from one line number to the next, at most
MISREAD_RULE = re.compile(r"[|_]+ ?")


def tidy_scan(page: Page) -> None:
    size = usual_size(page.lines)
    for piece in page.lines:
        if abs(piece.size - size) < SIZE_ERROR * size or len(piece.text) < SHORTEST_SIZED:
            piece.size = size
    remove_line_numbers(page)
    page.lines = [line for pieces in as_recognised(page.lines) for line in closed_up(pieces)]


def as_recognised(pieces: list[Line]) -> list[list[Line]]:
    """Group the pieces into the lines that OCR saw, and put each group on one baseline."""
    groups = [[piece] for piece in pieces[:1]]
    for last, piece in pairwise(pieces):
        if piece.order == last.order + 1 and piece.left > last.left and abs(piece.y - last.y) < 0.6 * last.size:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    for group in groups:
        y = max(group, key=lambda piece: len(piece.text)).y
        for piece in group:
            piece.y = y
    return groups


def closed_up(pieces: list[Line]) -> list[Line]:
    """Join a line's pieces across its spaces. A gap stays after a list's marker, and between a table's cells."""
    words = sum(piece.text.count(" ") + 1 for piece in pieces)
    is_justified = len(pieces) > max(3, words / 2) and sum(x.text[0].isalpha() for x in pieces) > len(pieces) / 2
    widest = (WIDEST_JUSTIFIED_SPACE if is_justified else WIDEST_SPACE) * pieces[0].size
    parts = [pieces[:1]]
    for last, piece in pairwise(pieces):
        if piece.left - last.right > widest or (last is pieces[0] and is_marker(last) and not last.text.isalpha()):
            parts.append([])
        parts[-1].append(piece)
    return [joined(part) for part in parts]


def remove_line_numbers(page: Page) -> None:
    """OCR misses some line numbers, misreads others, and takes a column of them for letters that lie sideways.

    So they are known by their place: scraps to the left of the text, where no paragraph starts.
    """
    page.sideways = [line for row in rows_of(page.sideways) if not are_scraps(row) for line in row]
    text = [line for line in page.lines if not are_scraps([line]) and line.text[0].isalnum()]
    edge = min((line.left for line in text if MARGIN < line.y / page.height < 1 - MARGIN), default=0)
    scraps = [line for line in page.lines if line.right < edge and are_scraps([line]) and not is_label(line)]
    scraps = without(scraps, paragraph_numbers(scraps, page.height))
    rows = rows_of(line for line in without(page.lines, scraps) if not MISREAD_RULE.fullmatch(line.text))
    beside = rows_beside(scraps, rows, reach=WIDEST_SPACE)
    places = zip(scraps, beside, are_mid_sentence(beside, rows), strict=True)
    strays = [scrap for scrap, row, is_mid_sentence in places if not row or is_mid_sentence or is_upright(scrap)]
    if len(strays) < max(2, len(scraps) / 8):
        page.lines = without(page.lines, strays)
        return
    for line in page.lines:
        if line.left < edge and (rule := MISREAD_RULE.match(line.text)):
            line.text, line.left = line.text[rule.end() :], edge
    page.lines = [line for line in without(page.lines, scraps) if line.text]


def paragraph_numbers(scraps: list[Line], height: float) -> list[Line]:
    """The figures among them, if some count up by one from further apart than lines are."""
    figures = sorted((scrap for scrap in scraps if scrap.text.isdecimal()), key=lambda figure: figure.y)
    steps = [b.y - a.y > LINE_STEP * height for a, b in pairwise(figures) if int(b.text) == int(a.text) + 1]
    return figures if steps and 5 * sum(steps) >= len(steps) else []


def are_scraps(pieces: list[Line]) -> bool:
    words = [word for piece in pieces for word in piece.text.split()]
    return sum(map(len, words)) <= LONGEST_SCRAP * len(words) or all(map(is_upright, pieces))


def is_upright(piece: Line) -> bool:
    """Whether it is far too narrow for its text, which must then run down the page."""
    return piece.right - piece.left < 0.2 * piece.size * len(piece.text) and len(piece.text) > LONGEST_SCRAP


def is_label(piece: Line) -> bool:
    """Such as "(a)" or "§ 5", which no line number looks like."""
    marker = marker_at(piece.text)
    return bool(marker and (marker.frame or marker.division))
