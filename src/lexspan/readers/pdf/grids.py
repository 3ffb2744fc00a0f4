"""Finds the tables that rules draw."""

from bisect import bisect
from typing import NamedTuple

from lexspan.readers.pdf.drawings import Bounds
from lexspan.readers.pdf.line import Line, rows_of
from lexspan.readers.pdf.tables import CELL_GAP, Cells, covered, is_marker, merged, table_rows, with_wrapped_cells

TOUCH = 3.5  # points between rules that meet
MOST_RULES = 300  # in one direction, once joined: more are a chart or a map
HIGHEST_BOX = 1 / 3  # of a page: a higher frame with one row holds columns of text


class Rule(NamedTuple):
    place: float  # across its direction
    start: float
    end: float

    def reaches(self, place: float) -> bool:
        return self.start - TOUCH <= place <= self.end + TOUCH


def with_ruled_tables(lines: list[Line], across: list[Bounds], down: list[Bounds], height: float) -> list[Line]:
    """The lines in each table become its rows."""
    if len(across) < 2:
        return lines
    levels = joined([Rule(top, left, right) for left, top, right, _ in across])
    uprights = joined([Rule(left, top, bottom) for left, top, _, bottom in down])
    if max(len(levels), len(uprights)) > MOST_RULES:
        return lines
    for own_levels, own_uprights in grids_of(levels, uprights):
        left, right = min(rule.start for rule in own_levels), max(rule.end for rule in own_levels)
        walls = [rule for rule in own_uprights if left + TOUCH < rule.place < right - TOUCH]
        top, bottom = min(rule.start for rule in walls), max(rule.end for rule in walls)
        floors = distinct([top, bottom, *(rule.place for rule in own_levels)])
        if len(floors) == 2 and bottom - top > HIGHEST_BOX * height:
            continue
        inside = {x for x in lines if floors[0] < x.y - x.size / 3 < floors[-1] and left - TOUCH < x.left < right}
        rows = table_rows(cells_of([x for x in lines if x in inside], floors, walls), left, right)
        lines = [line for line in lines if line not in inside] + rows
    stacks: dict[tuple[int, int], list[Rule]] = {}
    for rule in levels:
        stacks.setdefault((round(rule.start / TOUCH), round(rule.end / TOUCH)), []).append(rule)
    for stack in stacks.values():
        if len(stack) > 2:
            lines = with_banded_tables(lines, stack, height)
    return lines


def with_banded_tables(lines: list[Line], stack: list[Rule], height: float) -> list[Line]:
    """Where rules part only the rows, the gaps that these share part the cells."""
    left, right, floors = stack[0].start, stack[0].end, [rule.place for rule in stack]
    bands: list[list[Line]] = [[] for _ in range(len(floors) + 1)]
    for line in lines:
        if line.left < right and line.right > left:
            bands[bisect(floors, line.y - line.size / 3)].append(line)
    start = 1
    while start < len(floors):
        end, walls, inside = start, list[float](), list[Line]()
        while end < len(floors) and floors[end] - floors[end - 1] < HIGHEST_BOX * height and bands[end]:
            spans = covered([(x.left, x.right) for x in inside + bands[end]], CELL_GAP * bands[end][0].size)
            if len(spans) < max(len(walls) + 1, 2) or any(x.is_row for x in bands[end]):
                break
            end, walls, inside = end + 1, [span[0] for span in spans[1:]], inside + bands[end]
        if end - start > 1 and not all(is_marker(x) for x in inside if x.left < walls[0]):
            cells = cells_of(inside, floors, [Rule(wall - TOUCH, 0, height) for wall in walls])
            taken = set(inside)
            lines = [line for line in lines if line not in taken] + table_rows(cells, left, right)
        start = max(end, start + 1)
    return lines


def joined(rules: list[Rule]) -> list[Rule]:
    """A rule is often drawn cell by cell, or doubled."""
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
    """Each is held together by walls between cells: upright rules that level ones pass on both sides."""
    grids: list[tuple[set[Rule], set[Rule]]] = []
    for upright in uprights:
        passing = {x for x in levels if x.start + TOUCH < upright.place < x.end - TOUCH and upright.reaches(x.place)}
        if passing:
            touched = [grid for grid in grids if not passing.isdisjoint(grid[0])]
            grids = [grid for grid in grids if passing.isdisjoint(grid[0])]
            grids.append((passing.union(*(x[0] for x in touched)), {upright}.union(*(x[1] for x in touched))))
    return [grid for grid in grids if len(grid[0]) > 1]


def cells_of(lines: list[Line], floors: list[float], walls: list[Rule]) -> list[Cells]:
    """A merged cell's text goes in its first column."""
    places = distinct([wall.place for wall in walls])
    bands: list[list[Cells]] = [[] for _ in floors]
    for row in rows_of(lines):
        y = row[0].y - row[0].size / 3
        standing = [wall.place for wall in walls if wall.reaches(y)]
        cells: Cells = [[] for _ in range(len(places) + 1)]
        for line in row:
            wall = max((place for place in standing if place < line.left + TOUCH), default=None)
            cells[0 if wall is None else bisect(places, wall)].append(line)
        bands[bisect(floors, y)].append(cells)
    filled = [band for band in bands if band]
    if len(filled) > 2:
        return [merged(band) for band in filled]
    return [merged(band) for band in filled[:-1]] + with_wrapped_cells(filled[-1] if filled else [])
