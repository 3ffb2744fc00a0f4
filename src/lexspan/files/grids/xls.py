"""Reads an XLS workbook, the format of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from lexspan.files.grids.grid import Grid, Merge
from lexspan.files.grids.numbers import cell_of
from lexspan.text.errors import InputError


def grids(data: bytes, name: str) -> Iterator[Grid]:
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # of the container, as some export libraries write it
            logfile=io.StringIO(),
        )
    except Exception as error:  # xlrd has no one type for damage
        raise InputError(f"{name}: damaged or encrypted workbook ({error})") from error
    for sheet in book.sheets():
        merges = [Merge(left, top + 1, bottom) for top, bottom, left, _ in sheet.merged_cells if bottom > top + 1]
        grid = Grid(f"{name}: sheet {sheet.name}", merges=merges, is_hidden=bool(sheet.visibility))
        for row, cells in enumerate(sheet.get_rows(), 1):
            for column, cell in enumerate(cells):
                grid.put(row, column, value_of(cell, book))
        yield grid


def value_of(cell: Any, book: Any) -> Any:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return cell_of(cell.value, number_format or "General", bool(book.datemode))
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
