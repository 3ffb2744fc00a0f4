"""Tidies the text that OCR has found in a scan, whether it is the file's text layer or our own reading."""

from itertools import pairwise

from lexspan.readers.pdf.line import Line, joined, usual_size
from lexspan.readers.pdf.pages import Page
from lexspan.readers.pdf.tables import is_marker

SIZE_ERROR = 0.21  # the share by which OCR misjudges the size of type
SHORTEST_SIZED = 8  # characters: OCR cannot judge the size of a shorter piece
WIDEST_SPACE, WIDEST_JUSTIFIED_SPACE = 1.5, 4  # sizes of type


def tidy_scan(page: Page) -> None:
    size = usual_size(page.lines)
    for piece in page.lines:
        if abs(piece.size - size) < SIZE_ERROR * size or len(piece.text) < SHORTEST_SIZED:
            piece.size = size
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
