"""Joins a PDF's lines into paragraphs, over line ends, hyphens, columns and pages."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from lexspan.documents.flow import LINE, PARAGRAPH, SPACE
from lexspan.documents.pdf_furniture import STOP
from lexspan.documents.pdf_lines import Line

NEIGHBOURS = 4  # rows to each side that show a column's width
SHORTEST_FULL = 30  # characters: a shorter row was not wrapped, unless its sentence plainly goes on
WIDER = 1.25  # times the line spacing above or below, between paragraphs
LINE_NUMBERS = 20  # in a page's margin, at least, where every line has one
HYPHENATED = 0.1  # a document hyphenates words if this share of its rows end in a hyphen
LETTERS = re.compile(r"[^\W\d]+")
MARGIN_NUMBER = re.compile(r"\d{1,4}")
WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
BROKEN = re.compile(r"(?<![^\W\d])([^\W\d]+)[-‐\xad]\Z")
CONJUNCTIONS = ("und", "oder", "bzw", "sowie", "and", "or")  # as in "Berufungs- und Revisionsverfahren"


def rows_of(lines: list[Line]) -> list[Line]:
    """Joins a page's lines that stand side by side. A paragraph number in the margin goes before its row."""
    counting, numbers = margin_numbers(lines)
    rows: list[Line] = []
    for line in (line for line in lines if line not in counting and line not in numbers):
        if rows and is_level(rows[-1], line) and line.left >= rows[-1].right - line.size:
            larger = max(rows[-1], line, key=lambda piece: len(piece.text))
            line = replace(larger, text=f"{rows[-1].text} {line.text}", left=rows.pop().left, right=line.right)
        rows.append(line)
    for number in numbers:
        at = min(range(len(rows)), key=lambda at: abs(rows[at].y - number.y))
        rows[at] = replace(rows[at], text=f"{number.text} {rows[at].text}", numbered=not goes_on(rows[at]))
    return rows


def margin_numbers(lines: list[Line]) -> tuple[set[Line], list[Line]]:
    """Those that count lines, as on pleading paper, and those that count paragraphs. A column of figures is neither."""
    if not (wordy := [line for line in lines if not MARGIN_NUMBER.fullmatch(line.text)]):
        return set(), []
    left, right = min(line.left for line in wordy), max(line.right for line in wordy)
    beside_prose = right - left > SHORTEST_FULL * wordy[0].size
    outside = (x for x in lines if x.right < left or (beside_prose and right < x.left < right + 4 * x.size))
    margin = sorted(outside, key=lambda line: line.y)
    values = [int(line.text) for line in margin]
    steps = {after - before for before, after in pairwise(values)}
    if steps == {1} and len(values) >= LINE_NUMBERS:
        return set(margin) if values[0] == 1 and values[-1] < 2 * LINE_NUMBERS else set(), []
    if steps == {5} and len(values) > 3 and values[0] == 5:
        return set(margin), []
    return set(), margin if steps <= {1} else []


def goes_on(row: Line) -> bool:
    """Whether it starts with a small letter that is no list marker."""
    return row.text[0].islower() and not re.match(r"\w{1,3}\)|\w\. ", row.text)


def is_level(line: Line, other: Line) -> bool:
    return abs(line.y - other.y) < max(line.size, other.size) / 2


def text_of(parts: list[list[Line]]) -> tuple[str, list[tuple[int, int]]]:
    """With each offset at which the page changes, and the new page."""
    words = {word for rows in parts for word in whole_words(rows)}
    breaks = [
        (x[1] + y[0]).lower()
        for rows in parts
        for a, b in pairwise(rows)
        if (x := BROKEN.search(a.text)) and (y := LETTERS.match(b.text))
    ]
    hyphenates = not words.isdisjoint(breaks) or len(breaks) >= HYPHENATED * sum(map(len, parts))
    pieces, length, page_starts = [], 0, list[tuple[int, int]]()
    for rows in parts:
        for at, row in enumerate(rows):
            gap = gap_after(rows, at) if at + 1 < len(rows) else PARAGRAPH
            if not page_starts or page_starts[-1][1] != row.page:
                page_starts.append((length, row.page))
            piece = wrapped(row.text, rows[at + 1].text, words, hyphenates) if gap == SPACE else row.text + gap
            pieces.append(piece.replace("\xad", ""))
            length += len(pieces[-1])
    return "".join(pieces).rstrip(), page_starts


def whole_words(rows: list[Line]) -> Iterator[str]:
    after_break = False
    for row in rows:
        found, broken = WORD.findall(row.text.lower()), bool(BROKEN.search(row.text))
        yield from found[after_break : len(found) - broken]
        after_break = broken


def gap_after(rows: list[Line], at: int) -> str:
    row, following = rows[at : at + 2]
    around = rows[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1]
    column = [x for x in around if x.page == row.page and x.left < row.right and x.right > row.left] or [row]
    beside = pairwise(rows[max(at - 1, 0) : at + 3])
    steps = [b.y - a.y for a, b in beside if a.page == b.page and b.y - a.y > 0.9 * row.size]
    spaced = row.page == following.page and following.y - row.y > WIDER * min([*steps, 2.4 * row.size])
    resized = abs(row.size - following.size) > 0.1 * row.size
    next_word = (len(following.text.split()[0]) + 3) * (row.right - row.left) / len(row.text)
    is_full = row.right + next_word > max(x.right for x in column) and len(row.text) >= SHORTEST_FULL
    stopped = bool(STOP.search(row.text))
    if following.numbered:
        return PARAGRAPH
    if not stopped and goes_on(following) and (BROKEN.search(row.text) or (is_full and not resized)):
        return SPACE
    if spaced or resized:
        return PARAGRAPH
    if BROKEN.search(row.text):
        return SPACE
    after = rows[at + 2] if at + 2 < len(rows) else following
    indented = after.page == following.page and 0.5 < (following.left - after.left) / max(row.size, 1) < 6
    if is_full:
        return PARAGRAPH if stopped and indented else SPACE
    return PARAGRAPH if stopped and not goes_on(following) else LINE


def wrapped(text: str, following: str, words: set[str], hyphenates: bool) -> str:
    """The row with what parts it from the next. The document's other words tell if a hyphen belongs to the word."""
    broken, rest = BROKEN.search(text), LETTERS.match(following)
    if not broken or not rest:
        return text if re.search(r"\S[-‐–—]\Z", text) else text + SPACE
    start, end = broken[1].lower(), rest[0].lower()
    if start + end in words or text.endswith("\xad"):
        return text[:-1]
    if rest[0] in CONJUNCTIONS:
        return text + SPACE
    stands_alone = (len(start) > 3 and start in words) or text[: broken.start()].endswith("-")
    is_compound = not hyphenates or f"{start}-{end}" in words or (stands_alone and end in words)
    return text if is_compound or (rest[0][0].isupper() and not broken[1].isupper()) else text[:-1]
