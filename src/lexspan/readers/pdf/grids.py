"""Finds the tables that rules draw."""

from bisect import bisect
from itertools import chain, pairwise
from typing import NamedTuple

from lexspan.readers.pdf.drawings import Bounds
from lexspan.readers.pdf.line import Line, rows_of, without
from lexspan.readers.pdf.tables import CELL_GAP, Cells, Gap, covered, is_marker, merged, table_rows, with_wrapped_cells

TOUCH = 3.5  # points between rules that meet
MOST_RULES = 300  # in one direction, once joined: more are a chart or a map
HIGHEST_BOX = 1 / 3  # of a page: a higher frame with one row holds columns of text


class Rule(NamedTuple):
    place: float  # across its direction
    start: float
    end: float

    def reaches(self, place: float) -> bool:
        return self.start - TOUCH <= place <= self.end + TOUCH


class Sheet:
    """A page's lines, found by their height, while tables take them."""

    def __init__(self, lines: list[Line]) -> None:
        self.rows: list[Line] = []
        self.taken: set[Line] = set()
        self._lines = sorted(lines, key=middle_of)

    def between(self, top: float, bottom: float) -> list[Line]:
        start, end = bisect(self._lines, top, key=middle_of), bisect(self._lines, bottom, key=middle_of)
        return self._lines[start:end]

    def add_table(self, lines: list[Line], floors: list[float], walls: list[Rule], left: float, right: float) -> None:
        self.taken.update(lines)
        self.rows += table_rows(cells_of(lines, floors, walls), left, right)


def middle_of(line: Line) -> float:
    return line.y - line.size / 3


def with_ruled_tables(lines: list[Line], across: list[Bounds], down: list[Bounds], height: float) -> list[Line]:
    """Replace the lines in each table with its rows."""
    if len(across) < 2:
        return lines
    levels = whole_rules([Rule(top, left, right) for left, top, right, _ in across])
    uprights = whole_rules([Rule(left, top, bottom) for left, top, _, bottom in down])
    if max(len(levels), len(uprights)) > MOST_RULES:
        return lines
    sheet = Sheet(lines)
    for grid in grids_of(levels, uprights):
        take_grid(sheet, *grid, height)
    stacks: dict[tuple[int, int], list[Rule]] = {}
    for rule in levels:
        stacks.setdefault((round(rule.start / TOUCH), round(rule.end / TOUCH)), []).append(rule)
    for stack in stacks.values():
        if len(stack) > 2:
            take_bands(sheet, stack, height)
    return without(lines, sheet.taken) + sheet.rows


def take_grid(sheet: Sheet, levels: set[Rule], walls: set[Rule], height: float) -> None:
    """Take a table whose rules part both its rows and its cells."""
    left, right = min(rule.start for rule in levels), max(rule.end for rule in levels)
    top, bottom = min(rule.start for rule in walls), max(rule.end for rule in walls)
    floors = distinct([top, bottom, *(rule.place for rule in levels)])
    if len(floors) > 2 or bottom - top <= HIGHEST_BOX * height:
        inside = [x for x in sheet.between(floors[0], floors[-1]) if left - TOUCH < x.left < right]
        sheet.add_table([line for line in inside if line not in sheet.taken], floors, sorted(walls), left, right)


def take_bands(sheet: Sheet, stack: list[Rule], height: float) -> None:
    """Take the tables whose rules part only their rows. The gaps that the rows share part the cells."""
    left, right, floors = stack[0].start, stack[0].end, [rule.place for rule in stack]
    bands = [
        [x for x in sheet.between(top, bottom) if x.left < right and x.right > left]
        if bottom - top < HIGHEST_BOX * height
        else []
        for top, bottom in pairwise(floors)
    ]
    start = 0
    while start < len(bands):
        end, columns = start, list[Gap]()
        while end < len(bands) and bands[end] and sheet.taken.isdisjoint(bands[end]):
            spans = covered(columns + [(x.left, x.right) for x in bands[end]], CELL_GAP * bands[end][0].size)
            if len(spans) < max(len(columns), 2):
                break
            end, columns = end + 1, spans
        inside = list(chain.from_iterable(bands[start:end]))
        if end - start > 1 and not all(is_marker(x) for x in inside if x.left < columns[1][0]):
            sheet.add_table(inside, floors, [Rule(wall - TOUCH, 0, height) for wall, _ in columns[1:]], left, right)
        start = max(end, start + 1)


def whole_rules(rules: list[Rule]) -> list[Rule]:
    """Merge the rules that touch: a table's are often drawn cell by cell, or doubled."""
    places = distinct([rule.place for rule in rules])
    whole: list[Rule] = []
    for place, start, end in sorted((places[bisect(places, x.place) - 1], x.start, x.end) for x in rules):
        if whole and whole[-1].place == place and start <= whole[-1].end + TOUCH:
            whole[-1] = Rule(place, whole[-1].start, max(end, whole[-1].end))
        else:
            whole.append(Rule(place, start, end))
    return whole


def distinct(places: list[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > TOUCH:
            kept.append(place)
    return kept


def grids_of(levels: list[Rule], uprights: list[Rule]) -> list[tuple[set[Rule], set[Rule]]]:
    """The level rules and the walls of each table. A wall is an upright rule that level ones pass on both sides."""
    grids: list[tuple[set[Rule], set[Rule]]] = []
    for upright in uprights:
        passing = {x for x in levels if x.start + TOUCH < upright.place < x.end - TOUCH and upright.reaches(x.place)}
        if passing:
            touched = [grid for grid in grids if not passing.isdisjoint(grid[0])]
            grids = [grid for grid in grids if passing.isdisjoint(grid[0])]
            grids.append((passing.union(*(x[0] for x in touched)), {upright}.union(*(x[1] for x in touched))))
    return [grid for grid in grids if len(grid[0]) > 1]


def cells_of(lines: list[Line], floors: list[float], walls: list[Rule]) -> list[Cells]:
    """The rows of a table, whose `walls` come from left to right. A merged cell's text goes in its first column."""
    places = distinct([wall.place for wall in walls])
    bands: list[list[Cells]] = [[] for _ in floors]
    for row in rows_of(lines):
        y = middle_of(row[0])
        standing = [wall.place for wall in walls if wall.reaches(y)]
        cells: Cells = [[] for _ in range(len(places) + 1)]
        for line in row:
            passed = bisect(standing, line.left + TOUCH)
            cells[bisect(places, standing[passed - 1]) if passed else 0].append(line)
        bands[bisect(floors, y)].append(cells)
    filled = [band for band in bands if band]
    if len(filled) > 2:
        return [row for band in filled for row in rows_in(band)]
    return [row for band in filled[:-1] for row in rows_in(band)] + with_wrapped_cells(filled[-1] if filled else [])


def rows_in(band: list[Cells]) -> list[Cells]:
    """The lines between two rules are one row, unless they list several labels, such as "Date:", with their values."""
    labels = [at for at, cells in enumerate(band) if cells[0]]
    if len(labels) > 1 and all(band[at][0][-1].text.endswith(":") for at in labels):
        return [merged(band[start:end]) for start, end in pairwise([0, *labels[1:], len(band)])]
    return [merged(band)]
