"""Finds a sheet's header, which may have several rows or none."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lexspan.files.grids.grid import Grid, Row, filled, key_of

HEADER_WITHIN = 50  # rows that hold anything
TALLEST_HEADER = 4  # rows
LONGEST_LONE_TITLE = 2  # words, in a sheet of one column


@dataclass(frozen=True)
class Header:
    rows: list[Row]  # none, if the sheet starts with its data
    last: int  # the number of the row after which the data starts
    titles: dict[int, list[str]]  # of each column, from the top down

    def name_of(self, column: int) -> str:
        return " ".join(self.titles.get(column, ())) or f"column {column + 1}"

    def columns_named(self, title: str) -> list[int]:
        """The columns with this whole name, such as "Client Name", or else with this lowest title, such as "Name"."""
        key = key_of(title)
        columns = [column for column in self.titles if key_of(self.name_of(column)) == key]
        return columns or [column for column, titles in self.titles.items() if titles and key_of(titles[-1]) == key]


def headers_of(grid: Grid) -> Iterator[Header]:
    """The header that would start at each of the top rows."""
    for top in islice(grid.rows, HEADER_WITHIN):
        last = top
        while last + 1 in grid.rows and last + 1 < top + TALLEST_HEADER and continues_header(grid, last):
            last += 1
        rows = [grid.rows[number] for number in range(top, last + 1)]
        yield Header(rows, last, titles_of(rows))


def header_with(grid: Grid, titles: Set[str]) -> Header | None:
    """The first header that names these columns, unless that is only the sheet's title."""
    naming = list(islice((x for x in headers_of(grid) if all(map(x.columns_named, titles))), 2))
    if len(naming) > 1 and len(filled(naming[0].rows[0])) == 1 < len(filled(naming[1].rows[0])):
        return naming[1]
    return naming[0] if naming else None


def likely_header(grid: Grid) -> Header:
    """The first header with more than half as many cells as the fullest. That skips a title line above the table."""
    headers = list(headers_of(grid))
    fullest = max(len(filled(header.rows[0])) for header in headers)
    header = next(header for header in headers if len(header.titles) > fullest / 2)
    top = header.last - len(header.rows) + 1
    below = list(islice((row for number, row in grid.rows.items() if number > top), HEADER_WITHIN))
    is_one_column = len({column for row in [header.rows[0], *below] for column in filled(row)}) == 1
    if is_data(header.rows[0], below) or (is_one_column and not is_lone_title(header.rows[0])):
        return Header([], top - 1, {column: [] for row in [header.rows[0], *below] for column in filled(row)})
    return header


def is_data(row: Row, below: list[Row]) -> bool:
    """Whether a top row is data: it has a sentence, and no title above a column of numbers or sentences."""
    kinds = {column: kind_of(cell) for column, cell in filled(row).items()}
    for column in (column for column, kind in kinds.items() if kind == "words"):
        others = Counter(kind_of(cells[column]) for cells in map(filled, below) if column in cells)
        if others["words"] < others.total() / 2:
            return False
    return "sentence" in kinds.values()


def is_lone_title(row: Row) -> bool:
    """With no other column to go by, a question or a few words may well be a text, which must not be lost."""
    (cell,) = map(str, filled(row).values())
    return len(cell[:1000].split()) <= LONGEST_LONE_TITLE and cell.rstrip()[-1] not in ".!?"


def kind_of(cell: Any) -> str:
    if not isinstance(cell, str):
        return "number"
    return "sentence" if is_sentence(cell) else "number" if re.search(r"\d", cell) else "words"


def is_sentence(text: str, most_words: int = 6) -> bool:
    """Whether a cell ends as a statement does, or is too long for a title. A form's question counts as a title."""
    words, last = len(text[:1000].split()), text.rstrip('"”’) \r\n')[-1:]
    return last not in "?:" and words > (2 if last in ".!" else most_words)


def continues_header(grid: Grid, number: int) -> bool:
    """Whether the next row has the titles of a group of columns, as "Name" and "Town" are under "Client"."""
    upper, lower = filled(grid.rows[number]), filled(grid.rows[number + 1])
    if len(upper) < 2 or any(not isinstance(cell, str) or is_sentence(cell) for cell in lower.values()):
        return False
    if any(top <= number < bottom < top + TALLEST_HEADER for _, top, bottom in grid.merges):
        return True

    def shares_title(column: int) -> bool:
        """Whether this column and the one before it stand under the same title."""
        return {column - 1, column} <= lower.keys() and upper.get(column) in (None, upper.get(column - 1))

    in_groups = all(shares_title(column) or shares_title(column + 1) for column in lower)
    return in_groups and min(lower) in upper and bool(upper.keys() - lower.keys())


def titles_of(rows: list[Row]) -> dict[int, list[str]]:
    """Each column's titles from the top down.

    A group's title stands only in its first column, and is copied rightwards.
    """
    titles: dict[int, list[str]] = {}
    before: list[str] = []
    for column in sorted({column for row in rows for column in filled(row)}):
        own = [str(row.get(column, "")) for row in rows]
        first = next(level for level, title in enumerate(own) if title.strip())
        before = [*before[:first], *own[first:]] if column - 1 in titles else own
        titles[column] = list(dict.fromkeys(title for title in before if title.strip()))
    return titles
