"""Writes a sheet of results as an Excel workbook."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from io import BufferedIOBase
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import XlsxFileError

from lexspan.batch.sheets import Cells, Sheet
from lexspan.files.grids.grid import FormattedNumber
from lexspan.text.errors import InputError

LONGEST_CELL, MOST_ROWS, MOST_COLUMNS = 32_767, 1_048_576, 16_384  # Excel's own limits
WIDEST, SAMPLE = 60, 200  # characters of a column, and the rows from which its width is set
FIRST_MONTH = (1900, 3)  # Excel shows no date before 1900, and other programs disagree on its first two months
TIME_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}


@dataclass(frozen=True)
class Excel(Sheet):
    in_memory: bool = False  # for a server, which may put no text on its disk
    suffix = ".xlsx"

    def rows(self, own: Cells, found: list[Cells], warnings: Sequence[str]) -> list[tuple[Cells, Cells]]:
        rows = super().rows(own, found, warnings)
        for cells in chain.from_iterable(rows):
            for name, cell in cells.items():
                if isinstance(cell, str) and len(cell) > LONGEST_CELL:
                    raise InputError(f"{name!r} has more than the {LONGEST_CELL:,} characters of a cell; write CSV")
        return rows

    def write(self, header: list[str], rows: Iterator[list[Any]], output: BufferedIOBase) -> None:
        """XlsxWriter leaves its temporary files behind if it fails, so they get a private folder that is removed."""
        if self.in_memory:
            with Workbook(output, {"in_memory": True}) as book:
                add_results(book, header, rows)
            return
        with TemporaryDirectory(prefix="lexspan.") as folder:
            draft = Path(folder, "results.xlsx")
            try:
                with Workbook(draft, {"constant_memory": True, "tmpdir": folder}) as book:
                    add_results(book, header, rows)
            except XlsxFileError as error:
                raise InputError(f"the workbook cannot be built in {draft.parents[1]}: {error}") from error
            with draft.open("rb") as file:
                shutil.copyfileobj(file, output)


def add_results(book: Workbook, header: list[str], rows: Iterator[list[Any]]) -> None:
    sheet = book.add_worksheet("Results")
    plain, bold = book.add_format({"valign": "top", "text_wrap": True}), book.add_format({"bold": True})
    style_of = cache(lambda number_format: book.add_format({"valign": "top", "num_format": number_format}))
    sample = [header, *islice(rows, SAMPLE)]
    for column, cells in enumerate(zip(*sample, strict=True)):
        sheet.set_column(column, column, min(max(len(str(cell)) for cell in cells) + 4, WIDEST))
    for number, row in enumerate(chain(sample, rows)):
        if number == MOST_ROWS or len(row) > MOST_COLUMNS:
            raise InputError("the results have more rows or columns than Excel holds; write CSV")
        for column, cell in enumerate(row):
            if isinstance(cell, FormattedNumber):
                sheet.write_number(number, column, cell.number, style_of(cell.number_format))
            elif isinstance(cell, date) and (cell.year, cell.month) < FIRST_MONTH:
                sheet.write_string(number, column, str(cell), plain)
            elif type(cell) in TIME_FORMATS:
                sheet.write_datetime(number, column, cell, style_of(TIME_FORMATS[type(cell)]))
            elif not isinstance(cell, str):
                sheet.write(number, column, cell, plain)
            elif cell:
                sheet.write_string(number, column, cell, plain if number else bold)  # never a formula or a link
    sheet.freeze_panes(1, 0)
    if header:
        sheet.autofilter(0, 0, number, len(header) - 1)
