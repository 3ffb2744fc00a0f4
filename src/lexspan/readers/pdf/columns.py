"""Puts a page's lines in reading order by their places: it cuts the page at each gutter between columns."""

from bisect import bisect
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from lexspan.readers.pdf.line import Line, clear_run, gaps_in, joined, rows_of, usual_size
from lexspan.readers.pdf.tables import is_figure, is_marker, with_open_tables

Rows = list[list[Line]]

GUTTER = 0.7  # the narrowest gap between columns, in sizes of type
APART = 2.2  # sizes of type from the columns to a line above or below them
SHORTEST_PROSE = 18  # characters in the mean line of a column
MOST_TRIES = 40  # gaps in one part of a page that are tried as a gutter
SAMPLE = 40  # rows by which a column is judged
LONGEST_RIVER = 3  # rows in which wide spaces may line up by chance
WIDEST_SPACE = 1.5  # sizes of type, in a line that is not justified
LINE_STEP = 2.6  # sizes of type between the lines of a paragraph, at most
DEEPEST = 12  # cuts within cuts


class Column(NamedTuple):
    rows: Rows
    is_beside: bool = False  # another column
    is_aside: bool = False


def columns_of(rows: Rows) -> list[list[Line]]:
    """The page's columns in reading order, each with its lines from the top down. Stamps come last."""
    rows, stamps = without_overlaps(rows)
    columns = [*cut(Column(rows), 0), Column(rows_of(stamps), is_aside=True)]
    whole = []
    for number, column in enumerate(column for column in columns if column.rows):
        lines = [row[0] if len(row) == 1 else as_one(row) for row in with_open_tables(with_spaces_closed(column.rows))]
        edge = max(line.right for line in lines)
        for line in lines:
            line.column, line.edge, line.in_columns, line.is_aside = number, edge, column.is_beside, column.is_aside
        whole.append(lines)
    return whole


def without_overlaps(rows: Rows) -> tuple[Rows, list[Line]]:
    """Take the stamps out of the rows, and return both. A stamp is text in another size that is drawn over a line."""
    stamps = []
    for row in rows:
        if len(row) > 1:
            for line, following in pairwise(list(row)):
                overlaps = min(line.right, following.right) - following.left > line.size
                if overlaps and abs(line.size - following.size) > 0.5 and "___" not in line.text + following.text:
                    stamp = min(line, following, key=lambda piece: len(piece.text))
                    if stamp in row and stamp.order >= 0:
                        stamps.append(stamp)
                        row.remove(stamp)
    return rows, stamps


def with_spaces_closed(rows: Rows) -> Rows:
    """Join the pieces of each row whose gaps are only wide spaces, so that they are not taken for cells."""
    closed = list(rows)
    for at, row in enumerate(rows):
        if len(row) > 1:
            above, below = closed[at - 1] if at else [], rows[at + 1] if at + 1 < len(rows) else []
            if is_spaced_out(row, above, below):
                closed[at] = [as_one(row)]
    return closed


def is_spaced_out(row: list[Line], above: list[Line], below: list[Line]) -> bool:
    """Whether its gaps are spaces: they are all alike, or a line of the same paragraph runs across them."""
    size, gaps = row[-1].size, list(pairwise(row[1:] if is_marker(row[0]) else row))
    near = [x for x in (above, below) if x and abs(x[0].y - row[0].y) < LINE_STEP * size]
    if not gaps or not near or any(len(other) > 1 and leaves_open(other, gaps) for other in near):
        return False
    widths = [(piece.left - last.right) / size for last, piece in gaps]
    if len(gaps) > 1 and max(widths) - min(widths) < 0.05 and not any(" " in piece.text for piece in row):
        return True
    for line in (other[-1] for other in near):
        if not line.is_row and line.left < gaps[0][0].right and line.right > row[-1].left:
            is_justified = abs(line.right - row[-1].right) < size / 4
            goes_on = line.text[-1] not in ".:" if line in above else max(widths) < 2 * WIDEST_SPACE
            if max(widths) < WIDEST_SPACE or (is_justified and goes_on):
                return True
    return False


def leaves_open(row: list[Line], gaps: list[tuple[Line, Line]]) -> bool:
    """Whether a row has no text in the middle of most of the gaps, as the next row of a table has none."""
    lefts, middles = [piece.left for piece in row], [(last.right + piece.left) / 2 for last, piece in gaps]
    return 3 * sum(x < lefts[0] or row[bisect(lefts, x) - 1].right < x for x in middles) > 2 * len(gaps)


def as_one(row: list[Line]) -> Line:
    """Join a row's pieces, and note whether the first is a marker that stands apart."""
    line = joined(row)
    line.numbered = row[0].numbered or (row[1].left - row[0].right > line.size / 2 and is_marker(row[0]))
    return line


def cut(column: Column, depth: int) -> Iterator[Column]:
    """Cut at the longest gutter into the parts above, left, right and below, and cut these again: an XY cut."""
    rows = column.rows
    if depth < DEEPEST:
        for run, x in gutters_in(rows):
            run = trimmed(rows, run, x)
            left = [line for at in run for line in rows[at] if line.left < x]
            right = [line for at in run for line in rows[at] if line.left >= x]
            if sides := sides_of(left, right, [rows[at] for at in run], x):
                above, below = column._replace(rows=rows[: run.start]), column._replace(rows=rows[run.stop :])
                for part in above, *sides, below:
                    yield from cut(part, depth + 1)
                return
    yield column


def gutters_in(rows: Rows) -> list[tuple[range, float]]:
    """The empty upright strips that have text on both sides, the longest first: the rows of each, and its place."""
    found: list[tuple[range, float]] = []
    ends: dict[int, int] = {}  # of the last strip at each place
    for at, line, following in gaps_in(rows, GUTTER):
        if at >= ends.get(place := round(following.left), 0) and len(found) < MOST_TRIES and not is_marker(line):
            left, right = following.left - GUTTER * line.size, following.left - 0.1 * line.size
            run = clear_run(rows, at, left, right)
            ends[place] = run.stop
            if len(run) > 1:
                found.append((run, right))
    return sorted(found, key=lambda gutter: (-len(gutter[0]), gutter[1]))


def trimmed(rows: Rows, run: range, x: float) -> range:
    """A gutter's rows, less a title or footer that stands apart from the columns and only happens to leave it open."""
    start, stop = run.start, run.stop
    first_left = next((at for at in run if rows[at][0].left < x), start)
    first_right = next((at for at in run if rows[at][-1].left >= x), start)
    last_right = next((at for at in reversed(run) if rows[at][-1].left >= x), start)
    for at in run[1:]:
        if rows[at][0].y - rows[at - 1][0].y > APART * rows[at][0].size:
            is_above = at <= max(first_left, first_right) or (at == run.start + 1 and len(run) > 6)
            is_note = rows[at][-1].size < rows[at - 1][0].size
            if is_above and at <= last_right:
                start = at
            elif at > last_right and not is_note and (run.stop < len(rows) or at == run.stop - 1):
                stop = min(stop, at)
    return range(start, stop)


def sides_of(left: list[Line], right: list[Line], rows: Rows, x: float) -> list[Column]:
    """The two columns beside a gap, or none if it only parts cells or words.

    Prose on both sides makes columns. For other text, the page must have drawn one side before the other.
    """
    if not (left and right) or all(map(is_marker, left)):
        return []
    left_rows, right_rows = rows_of(left), rows_of(right)
    if min(len(left_rows), len(right_rows)) <= LONGEST_RIVER and are_drawn_across(rows, x):
        return []
    is_left_prose, is_right_prose = is_prose(left_rows), is_prose(right_rows)
    if is_left_prose and is_right_prose and not are_paired(left_rows, right_rows):
        return [Column(left_rows, True), Column(right_rows, True)]
    level = sum(row[0].left < x <= row[-1].left for row in rows)
    is_resized = abs(usual_size(left) - usual_size(right)) > 0.5
    if 2 * sum(is_figure(row[-1:]) for row in right_rows) > len(right_rows) or min(x.order for x in left + right) < 0:
        return []
    is_drawn_apart = is_drawn_before(left, right) or is_drawn_before(right, left)
    if is_left_prose != is_right_prose and (is_drawn_apart or is_resized):
        prose, other = (left, right) if is_left_prose else (right, left)
        is_aside = 2 * width_of(other) < width_of(prose)
        if is_aside or is_drawn_apart:
            return [
                Column(left_rows, not is_aside, is_aside and is_right_prose),
                Column(right_rows, not is_aside, is_aside and is_left_prose),
            ]
    is_grid = level > 2 and level >= 0.8 * len(rows) and len(left) + len(right) > 2.5 * len(rows)
    if is_drawn_apart and not is_grid and min(len(left_rows), len(right_rows)) > 1:
        return [Column(left_rows, True), Column(right_rows, True)]
    return []


def are_drawn_across(rows: Rows, x: float) -> bool:
    """Whether the page draws each row straight on over the gap, in one size: then the gap is only a wide space."""
    pairs = [pair for row in rows for pair in pairwise(row) if pair[0].left < x <= pair[1].left]
    on_left, on_right = sum(row[0].left < x for row in rows), sum(row[-1].left >= x for row in rows)
    return len(pairs) == min(on_left, on_right) and all(b.order == a.order + 1 and b.size == a.size for a, b in pairs)


def is_prose(rows: Rows) -> bool:
    """Whether the lines are long and unbroken, and many continue a sentence."""
    sample = rows[:SAMPLE]
    if len(sample) < 2 or sum([len(line.text) for line in chain(*sample)]) < SHORTEST_PROSE * len(sample):
        return False
    going_on = sum([row[0].text[0].islower() or above[-1].text[-1] in ",-" for above, row in pairwise(sample)])
    parted = sum([len(row) > 1 and len(row[0].text) < 12 for row in sample])
    return 5 * going_on >= len(sample) and 2 * parted <= len(sample)


def are_paired(left: Rows, right: Rows) -> bool:
    """Whether their paragraphs all start level with each other, as the rows of a table do."""
    starts = [
        [round(row[0].y) for above, row in pairwise(rows) if row[0].y - above[0].y > 1.6 * row[0].size]
        for rows in (left, right)
    ]
    return 2 < len(starts[0]) < len(left) / 2 and starts[0] == starts[1]


def is_drawn_before(lines: list[Line], others: list[Line]) -> bool:
    first, last = min(line.order for line in others), max(line.order for line in others)
    return not any(first < line.order < last for line in lines)


def width_of(lines: list[Line]) -> float:
    return max(line.right for line in lines) - min(line.left for line in lines)
