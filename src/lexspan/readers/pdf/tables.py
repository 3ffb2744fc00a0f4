"""Makes the rows of a table from its lines, and finds the tables that have no rules."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise

from lexspan.readers.pdf.hyphens import WRAP
from lexspan.readers.pdf.line import Line
from lexspan.text.markers import marker_at, only_marker

Cells = list[list[Line]]  # of a row
Gap = tuple[float, float]

CELL_GAP = 0.9  # sizes of type
ROW_STEP = 3.2  # sizes of type from one row to the next, at most
LONGEST_MARKER = 16  # characters
RAISED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LEADER = re.compile(r"(?<![. ])(?: ?\.{4,}+(?= |\Z)|(?: \.++){3,}+\Z| \.{2,3}\Z)")
FIGURE = re.compile(r"[^\w]*(?:[A-Z]{3} )?\d[\d\W]*(?: ?[A-Z]{3})?")


def table_rows(rows: list[Cells], left: float, right: float) -> list[Line]:
    """One line for each row, with tabs between its cells."""
    lines = []
    for cells in rows:
        first = min(chain(*cells), key=lambda line: line.y)
        lines.append(Line("\t".join(map(text_of, cells)), first.page, left, right, first.y, first.size))
        lines[-1].is_row, lines[-1].opens_table = True, len(lines) == 1
    return lines


def text_of(cell: list[Line]) -> str:
    """Its lines as one text, without the dots that lead to the next cell."""
    text = cell[0].text if cell else ""
    for line, following in pairwise(cell):
        text += (WRAP if following.y - line.y > line.size / 2 else " ") + following.text
    return LEADER.sub("", text).strip() if ".." in text or ". ." in text else text


def merged(rows: list[Cells]) -> Cells:
    """Several lines of a table as one row."""
    return [list(chain(*column)) for column in zip(*rows, strict=True)]


def with_wrapped_cells(lines: list[Cells]) -> list[Cells]:
    """Group the lines of a table into rows, where no rules part these."""
    rows: list[Cells] = []
    for cells in lines:
        if rows and goes_on(rows[-1], cells):
            for above, cell in zip(rows[-1], cells, strict=True):
                above += cell
        else:
            rows.append(cells)
    return rows


def goes_on(row: Cells, cells: Cells) -> bool:
    """Whether a line only continues the cells of the row above it."""
    pairs = [(above, cell[0]) for above, cell in zip(row, cells, strict=True) if cell]
    if any(not above or line.y - above[-1].y > 1.6 * line.size for above, line in pairs):
        return False
    if cells[0] and (is_marker(cells[0][0]) or ((marker := marker_at(cells[0][0].text)) and marker.frame)):
        return False
    if all(line.text[0].islower() and not above[0].text[0].islower() for above, line in pairs):
        return True
    if any(FIGURE.fullmatch(above[-1].text) for above, _ in pairs) or len(pairs) == sum(map(bool, row)):
        return False
    if not cells[0]:
        return all(" " in above[-1].text for above, _ in pairs)
    is_indented = cells[0][0].left > row[0][0].left + cells[0][0].size / 2
    return is_indented or (len(pairs) == 1 and " " in row[0][-1].text and not cells[0][0].bold)


def is_marker(line: Line) -> bool:
    return len(line.text) <= LONGEST_MARKER and is_marker_text(line.text)


@lru_cache(maxsize=1024)
def is_marker_text(text: str) -> bool:
    return len(text) == 1 or bool(only_marker(text.rstrip(RAISED_FIGURES)))


def with_open_tables(rows: list[list[Line]]) -> Iterator[list[Line]]:
    """Find the tables that have no rules, by gaps that line up, and make one line of each of their rows."""
    start = 0
    while start < len(rows):
        if len(rows[start]) > 1 and has_cells(rows[start]) and (lines := table_from(rows, start)):
            own = list(chain(*rows[start : start + len(lines)]))
            left, right = min(line.left for line in own), max(line.right for line in own)
            yield from ([row] for row in table_rows(with_wrapped_cells(lines), left, right))
            start += len(lines)
        else:
            yield rows[start]
            start += 1


def table_from(rows: list[list[Line]], start: int) -> list[Cells]:
    """The lines of the table that starts here, if any. It needs three rows, or two with three cells or with figures."""
    end, gaps = aligned_from(rows, start)
    walls = [right for _, right in gaps]
    lines = [in_cells(row, walls) for row in rows[start:end]]
    while lines and sum(map(bool, lines[-1])) < 2 and not is_wrapped(lines):
        lines.pop()
    parted = sum(has_cells(row) for row in rows[start : start + len(lines)])
    return lines if parted >= (2 if len(gaps) > 1 or all(is_figure(cells[-1]) for cells in lines) else 3) else []


def has_cells(row: list[Line]) -> bool:
    """Whether it has a wide gap, other than the one after a list's marker."""
    gaps = [line for line, following in pairwise(row) if following.left - line.right > CELL_GAP * line.size]
    return any(not is_marker(line) for line in gaps) or (bool(gaps) and is_figure(row[-1:]))


def is_figure(cell: list[Line]) -> bool:
    return len(cell) == 1 and bool(FIGURE.fullmatch(cell[0].text))


def is_wrapped(lines: list[Cells]) -> bool:
    """Whether the last line goes on a cell other than the first."""
    return len(lines) > 1 and not lines[-1][0] and goes_on(lines[-2], lines[-1])


def aligned_from(rows: list[list[Line]], start: int) -> tuple[int, list[Gap]]:
    """The end of the rows that leave the same gaps open, and these gaps."""
    size = rows[start][0].size
    filled, gaps, end, single = list[Gap](), list[Gap](), start, 0
    while end < len(rows) and not rows[end][0].is_row:
        if end > start and rows[end][0].y - rows[end - 1][0].y > ROW_STEP * size:
            break
        filled = covered(filled + [(line.left, line.right) for line in rows[end]], CELL_GAP * size)
        own = [(one[1], other[0]) for one, other in pairwise(filled)]
        single = single + 1 if len(rows[end]) == 1 and (not own or rows[end][0].left < own[0][0]) else 0
        if len(own) < max(len(gaps), 1) or single > 3:
            break
        gaps, end = own, end + 1
    return end, gaps


def covered(spans: list[Gap], least_gap: float) -> list[Gap]:
    """Merge the spans that overlap, or are less than `least_gap` apart."""
    whole: list[Gap] = []
    for left, right in sorted(spans):
        if whole and left - whole[-1][1] < least_gap:
            whole[-1] = whole[-1][0], max(right, whole[-1][1])
        else:
            whole.append((left, right))
    return whole


def in_cells(row: list[Line], walls: list[float]) -> Cells:
    cells: Cells = [[] for _ in range(len(walls) + 1)]
    for line in row:
        cells[bisect(walls, line.left)].append(line)
    return cells
