"""The cells of one sheet, stored sparsely so that a far-off cell costs nothing."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple, Self

from lexspan.text.warnings import DocumentWarning

Row = dict[int, Any]  # cells by their column, counted from 0


class Merge(NamedTuple):
    """Cells that are merged downwards. Only the top one holds the value."""

    column: int
    top: int
    bottom: int


@dataclass
class Grid:
    name: str  # file and sheet, for messages
    rows: dict[int, Row] = field(default_factory=dict)  # by their number from 1, in order, without the empty ones
    merges: list[Merge] = field(default_factory=list)
    uncalculated: list[str] = field(default_factory=list)  # the addresses of formulas that have no saved result
    warnings: list[DocumentWarning] = field(default_factory=list)  # about its file's encoding
    is_hidden: bool = False
    is_delimited: bool = False  # then each row also has its empty cells

    def put(self, row: int, column: int, cell: Any) -> None:
        if is_filled(cell):
            self.rows.setdefault(row, {})[column] = cell

    def fill_merges(self) -> None:
        """Copy each merged value into the rows that it covers, if they hold anything of their own."""
        numbers, done = list(self.rows), dict[int, int]()
        for column, top, bottom in sorted(self.merges):
            if column in self.rows.get(top, ()) and top > done.get(column, 0):  # merges overlap only in a damaged file
                done[column] = bottom
                for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                    self.rows[number].setdefault(column, self.rows[top][column])


class FormattedNumber(str):
    """What a cell shows, such as "50%". It keeps the number and its format, so that a workbook can get them back."""

    number: float
    number_format: str

    @classmethod
    def of(cls, text: str, number: float, number_format: str) -> Self:
        shown = cls(text)
        shown.number, shown.number_format = number, number_format
        return shown


def is_filled(cell: Any) -> bool:
    return cell is not None and bool(str(cell).strip())


def filled(row: Row) -> Row:
    return {column: cell for column, cell in row.items() if is_filled(cell)}


def key_of(title: Any) -> str:
    """A column's title without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", str(title)[:100].casefold())


def as_shown(cell: Any) -> Any:
    """A duration is "30:00:00" in a spreadsheet, and not Python's "1 day, 6:00:00"."""
    if not isinstance(cell, timedelta):
        return cell
    minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
    return f"{'-' if cell.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
