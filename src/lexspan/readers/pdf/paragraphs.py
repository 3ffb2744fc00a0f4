"""Joins a PDF's lines into paragraphs, over line ends, columns and pages."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexspan.readers.pdf.hyphens import WRAP
from lexspan.readers.pdf.line import Line
from lexspan.readers.pdf.margins import ITEM
from lexspan.text.markers import STOP, ends_in_pause, marker_at
from lexspan.text.plain import CONTENTS_LINE

Paragraph = list[tuple[str, Line]]  # each line, after the gap that parts it from the one before

LINE, PARAGRAPH = "\n", "\n\n"
NEIGHBOURS = 4  # lines to each side that show a paragraph's width
SHORTEST_FULL, SHORTEST_IN_COLUMN = 30, 18  # characters: a shorter line was not wrapped
WIDER = 1.25  # times the line spacing above or below, between paragraphs
PROSE = 25  # sizes of type: a wider line is no stamp
RAGGED = 0.7  # a line that stops in mid-sentence counts as wrapped if it fills this share of its column
LONGEST_STAMP = 6  # lines
CONTENTS = re.compile(rf"{CONTENTS_LINE.pattern}|\.{{6}} ?(?:§|\w+\.) ?\d\w*\Z")  # it may cite an article and no page


def paragraphs_of(lines: list[Line]) -> Iterator[Paragraph]:
    """Group lines into paragraphs. A table or a stamp that interrupts a sentence goes after its paragraph."""
    paragraph: Paragraph = []
    held: list[Line] = []
    at = 0
    while at < len(lines):
        if not paragraph:
            paragraph.append(("", lines[at]))
        gap, following = gap_after(lines, at), at + 1
        if gap != WRAP and (resumed := resumption(lines, at)):
            held += lines[following:resumed]
            gap, following = WRAP, resumed
        if gap == PARAGRAPH:
            yield paragraph
            if held:
                yield from paragraphs_of(held)
            paragraph, held = [], []
        else:
            paragraph.append((gap, lines[following]))
        at = following


def resumption(lines: list[Line], at: int) -> int | None:
    """If a table or a stamp interrupts the sentence after line `at`, the index of the line at which it goes on."""
    line = lines[at]
    if line.is_row or line.is_aside or len(line.text) < SHORTEST_IN_COLUMN or has_stop(line) or line.text[-1] in ":;":
        return None
    if not line.in_columns and width_of(line) < PROSE and (at == 0 or width_of(lines[at - 1]) < 0.8 * width_of(line)):
        return None
    between: list[Line] = []
    for later in range(at + 1, len(lines)):
        other = lines[later]
        if other.page > line.page + 1 or len(between) > LONGEST_STAMP:
            break
        if other.is_row or other.is_aside:
            continue
        is_alike = not is_resized(line, other) and other.bold == line.bold
        if is_alike and between and is_next(between[-1], other):
            break
        if is_alike and later > at + 1 and (not share_column(line, other) or other.y - line.y < 2.5 * line.size):
            was_unlike = all(is_resized(line, x) and x.page == line.page for x in between)
            is_plain = was_unlike and not lines[later - 1].is_row and is_flush(lines, later)
            if (goes_on(other) or is_plain) and is_full(lines, at, other):
                return later
        if is_alike and (goes_on(other) or width_of(other) > PROSE):
            break
        between.append(other)
    return None


def gap_after(lines: list[Line], at: int) -> str:
    """What parts a line from the next: a WRAP for lack of room, a LINE break that was meant, or a new PARAGRAPH."""
    then = at + 1
    if then == len(lines):
        return PARAGRAPH
    line, following = lines[at], lines[then]
    if line.is_row or following.is_row or line.is_aside != following.is_aside:
        return PARAGRAPH
    text, resized = line.text, is_resized(line, following)
    is_broken = text[-1] in "-‐\xad" and text[-2:-1].isalpha()
    is_open = text[-1].isalpha() and not resized and (line.in_columns or len(text) >= SHORTEST_IN_COLUMN)
    if (is_broken or is_open) and goes_on(following):
        return WRAP
    if resized or is_contents(line):
        return PARAGRAPH
    full, stopped = is_full(lines, at, following), has_stop(line)
    if full and not stopped and goes_on(following):
        return WRAP
    full = full or (not stopped and is_ragged(line, following))
    if is_spaced(lines, at) or opens_item(line, following, full, stopped):
        return PARAGRAPH
    if is_broken and (full or following.text[0].isalpha()):
        return WRAP
    if line.bold != following.bold and (stopped or not full or not share_column(line, following)):
        return PARAGRAPH
    if full:
        return PARAGRAPH if stopped and is_indented(lines, then) else WRAP
    if goes_on(following):
        return LINE
    opens_prose = then + 1 < len(lines) and goes_on(lines[then + 1]) and len(following.text) > 1.5 * len(text)
    if stopped or opens_prose or is_contents(following) or not is_aligned(line, following):
        return PARAGRAPH
    marker = marker_at(text)
    return PARAGRAPH if marker and marker.division and not following.bold else LINE


def opens_item(line: Line, following: Line, full: bool, stopped: bool) -> bool:
    """Whether `following` opens a list item. After a full line, its marker may only be part of a date or a citation."""
    if following.numbered and not full:
        return True
    if not (marker := marker_at(following.text)):
        return following.numbered or (following.text[0] in "¹²³⁴⁵⁶⁷⁸⁹" and (not full or following.text[1:2] == " "))
    is_closed = stopped or line.text[-1] in ":;—"
    if not marker.numeral:
        is_dash = following.text[0] in "–—-*"
        return (
            not (is_dash and full)
            or is_closed
            or following.numbered
            or (line.text[0] == following.text[0] and not following.text[2:3].isdigit())
        )
    if following.numbered:
        return is_closed or marker.division != "§"
    if not full:
        return bool(marker.frame or marker.division)
    if not (marker.frame and (is_closed or ends_in_pause(line.text))) or len(marker.numeral.strip("xvi")) > 3:
        return False
    if share_column(line, following) and abs(following.left - line.left) > line.size / 2:
        return ")" in marker.frame or following.left > line.left or is_closed
    if stopped and following.page != line.page and following.left < line.left - line.size and not line.in_columns:
        return True  # its number hangs out to the left, at the top of a page
    own = marker_at(line.text)
    return (is_closed and ")" in marker.frame) or bool(own and own.frame == marker.frame)


def goes_on(line: Line) -> bool:
    """Whether it starts with a small letter that is no list marker."""
    return line.text[0].islower() and not ITEM.match(line.text) and not line.numbered


def has_stop(line: Line) -> bool:
    return bool(STOP.search(line.text[-8:]))


def is_contents(line: Line) -> bool:
    return (".." in line.text or ". ." in line.text or "…" in line.text) and bool(CONTENTS.search(line.text[-30:]))


def is_aligned(line: Line, other: Line) -> bool:
    """Whether two lines of a column share their left ends, their middles or their right ends."""
    left, right = other.left - line.left, other.right - line.right
    return share_column(line, other) and min(abs(left), abs(right), abs(left + right) / 2) < line.size


def is_flush(lines: list[Line], at: int) -> bool:
    """Whether it looks like a line from the middle of a paragraph."""
    line = lines[at]
    return len(line.text) >= SHORTEST_IN_COLUMN and not is_indented(lines, at) and not marker_at(line.text)


def width_of(line: Line) -> float:
    """In sizes of type."""
    return (line.right - line.left) / line.size


def is_resized(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) > 0.1 * line.size


def share_column(line: Line, other: Line) -> bool:
    return other.page == line.page and other.column == line.column


def is_next(line: Line, other: Line) -> bool:
    """Whether `other` stands right under `line`, in the same type."""
    return share_column(line, other) and not is_resized(line, other) and other.y - line.y < 1.7 * line.size


def is_spaced(lines: list[Line], at: int) -> bool:
    """Whether there is more space under a line than between its neighbours."""
    line, following = lines[at], lines[at + 1]
    if following.page != line.page or following.y - line.y < 1.2 * line.size:
        return False
    beside = pairwise(lines[max(at - 1, 0) : at + 3])
    steps = [b.y - a.y for a, b in beside if a.page == b.page and b.y - a.y > 0.9 * line.size]
    return following.y - line.y > WIDER * min([*steps, 2.4 * line.size])


def is_full(lines: list[Line], at: int, following: Line) -> bool:
    """Whether the next line's first word had no room on it."""
    line = lines[at]
    length = len(line.text)
    if length < (SHORTEST_IN_COLUMN if line.in_columns or line.is_aside else SHORTEST_FULL):
        return False
    word = following.text.find(" ", 5)  # a short one, as in "Art. 5", may be tied to the next
    reach = line.right + ((word if word > 0 else len(following.text)) + 3) * (line.right - line.left) / length
    if reach > line.edge or (abs(following.right - line.right) < 0.5 and abs(following.left - line.left) < 0.5):
        return True
    around = lines[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1]
    return all(
        x.right < reach for x in around if share_column(line, x) and x.left < line.right and not is_resized(line, x)
    )


def is_ragged(line: Line, following: Line) -> bool:
    """Whether it ends early only because the words that follow are tied together."""
    if width_of(line) < PROSE or line.right - line.left < RAGGED * (line.edge - line.left) or line.text[-1] in ":;":
        return False
    if following.numbered or line.bold != following.bold or abs(following.left - line.left) > 0.5:
        return False
    marker, own = marker_at(following.text), marker_at(line.text)
    return not marker or (")" not in marker.frame and not (own and own.frame and own.frame == marker.frame))


def is_indented(lines: list[Line], at: int) -> bool:
    """Whether a line starts further right than the next one, as the first line of a paragraph may."""
    line = lines[at]
    for other in lines[at + 1 : at + 2] or lines[at - 1 : at]:
        if share_column(line, other):
            return 0.5 < (line.left - other.left) / line.size < 8
    return False
