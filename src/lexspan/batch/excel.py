"""Writes a sheet of results as an Excel workbook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from io import BufferedIOBase
from itertools import chain, islice
from typing import Any

from xlsxwriter import Workbook

from lexspan.batch.sheets import Cells, Sheet
from lexspan.pipeline.item import Item
from lexspan.pipeline.jobs import Job
from lexspan.text.errors import InputError

LONGEST_CELL, MOST_ROWS, MOST_COLUMNS = 32_767, 1_048_576, 16_384  # Excel's own limits
WIDEST, SAMPLE = 60, 200  # characters of a column, and the rows from which its width is set
TIME_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}


@dataclass(frozen=True)
class Excel(Sheet):
    suffix = ".xlsx"

    def result(self, job: Job, item: Item, found: Sequence[Any]) -> list[tuple[Cells, Cells]]:
        rows = super().result(job, item, found)
        for cells in chain.from_iterable(rows):
            for name, cell in cells.items():
                if isinstance(cell, str) and len(cell) > LONGEST_CELL:
                    raise InputError(f"{name!r} has more than the {LONGEST_CELL:,} characters of a cell; write CSV")
        return rows

    def write(self, header: list[str], rows: Iterator[list[Any]], output: BufferedIOBase) -> None:
        with Workbook(output, {"constant_memory": True}) as book:
            sheet = book.add_worksheet("Results")
            plain, bold = book.add_format({"valign": "top", "text_wrap": True}), book.add_format({"bold": True})
            times = {
                kind: book.add_format({"valign": "top", "num_format": code}) for kind, code in TIME_FORMATS.items()
            }
            sample = [header, *islice(rows, SAMPLE)]
            for column, cells in enumerate(zip(*sample, strict=True)):
                sheet.set_column(column, column, min(max(len(str(cell)) for cell in cells) + 4, WIDEST))
            for number, row in enumerate(chain(sample, rows)):
                if number == MOST_ROWS or len(row) > MOST_COLUMNS:
                    raise InputError("the results have more rows or columns than Excel holds; write CSV")
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write(number, column, cell, times.get(type(cell), plain))
                    elif cell:
                        sheet.write_string(number, column, cell, plain if number else bold)  # never a formula or a link
            sheet.freeze_panes(1, 0)
            if header:
                sheet.autofilter(0, 0, number, len(header) - 1)
