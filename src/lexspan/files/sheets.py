"""Reads a spreadsheet with one document a row."""

import csv
import io
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lexspan.files.archives import members, open_zip
from lexspan.files.decoding import decode
from lexspan.files.inputs import read_bytes, suffix_of
from lexspan.files.limits import Limits
from lexspan.files.records import Record
from lexspan.files.tables import HEADER_WITHIN, SEPARATORS, WORKBOOKS, csv_rows, key_of, workbook
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra

SHEETS = (".csv", ".tsv", *WORKBOOKS)
ID_COLUMNS = ("id", "ref", "reference")
SAMPLE = 1000  # rows from which the separator is told
PADDING_OR_ERROR = re.compile(rb'formatCode="00+"| t="e"')  # in a workbook's XML
Grid = list[list[Any]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SheetRows:
    rows: list[Record | InputError]
    text_key: str  # as the header spells it


def sheet_batches(path: Path, name: str, size: int, text_key: str, limits: Limits, folder: str) -> Iterator[SheetRows]:
    """Each with about `size` characters of text. `folder` comes before the file's name in the id of a row with none."""
    grids = grids_of(read_bytes(path, limits, name), name, text_key)
    tops = {sheet: header_index(grid, text_key) for sheet, grid in grids.items()}
    if all(top is None for top in tops.values()):
        widest = max((row for grid in grids.values() for row in grid[:5]), key=count_filled, default=[])
        names = [str(cell)[:30] for cell in widest[:20] if is_filled(cell)]
        raise InputError(f"{name}: no column {text_key!r} among {names}; --text-column names another")
    if not any(any(map(count_filled, grids[sheet][top + 1 :])) for sheet, top in tops.items() if top is not None):
        raise InputError(f"{name}: it has no rows below its header")
    headers = [grids[sheet][top] for sheet, top in tops.items() if top is not None]
    spelling = None
    for sheet, top in tops.items():
        if top is not None:
            for batch in batches_under(grids[sheet], top, sheet, text_key, size, folder, spelling):
                spelling = batch.text_key
                yield batch
        elif any(has_like_header(grids[sheet], header) for header in headers):
            yield SheetRows([InputError(f"{sheet}: it is like the others, but has no column {text_key!r}")], text_key)
        else:
            log.warning("%s: skipped, as it has no column %r", sheet, text_key)


def has_like_header(grid: Grid, header: list[Any]) -> bool:
    """Whether it has half of these columns, as a sheet of notes or choices has not."""
    columns = set(map(key_of, header)) - {""}
    return any(len(columns.intersection(map(key_of, row))) >= len(columns) / 2 for row in grid[:HEADER_WITHIN])


def is_workbook(data: bytes, name: str) -> bool:
    return suffix_of(Path(name)) in WORKBOOKS or data.startswith(b"PK\x03\x04")


def grids_of(data: bytes, name: str, text_key: str) -> dict[str, Grid]:
    """By the name of each sheet."""
    return grids_of_workbook(data, name) if is_workbook(data, name) else {name: grid_of_text(data, name, text_key)}


def batches_under(
    grid: Grid, top: int, name: str, text_key: str, size: int, folder: str = "", spelling: str | None = None
) -> Iterator[SheetRows]:
    """`spelling` is an earlier sheet's name for the text's column, which this one's takes."""
    header, columns = grid[top], columns_of(grid, top)
    matches = [column for at, column in columns.items() if key_of(header[at]) == key_of(text_key)]
    if len(matches) > 1 and header.count(text_key) != 1:
        raise InputError(f"{name}: two columns are named {text_key!r}")
    own_key = text_key if text_key in matches else matches[0]
    if spelling and spelling not in matches:
        columns, own_key = {at: spelling if x == own_key else x for at, x in columns.items()}, spelling
    batch: list[Record | InputError] = []
    filled = 0
    for number, cells in enumerate(grid[top + 1 :], top + 2):
        if not count_filled(cells) or cells == header:  # joined exports repeat their header
            continue
        place = f"{name}: row {number}"
        if count_filled(cells[len(header) :]):
            batch.append(InputError(f"{place}: it has more cells than the header; a text's separators need quotes"))
            continue
        fields = {column: cells[at] if at < len(cells) else "" for at, column in columns.items()}
        fields[own_key] = str(fields[own_key])
        own_id = next((value for column, value in fields.items() if key_of(column) in ID_COLUMNS), "")
        batch.append(Record(fields, place, str(own_id) or f"{folder}{Path(name).name}:{number}"))
        filled += len(fields[own_key]) + 1
        if filled >= size:
            yield SheetRows(batch, own_key)
            batch, filled = [], 0
    if batch:
        yield SheetRows(batch, own_key)


def columns_of(grid: Grid, top: int) -> dict[int, str]:
    """Each one that holds anything, by its index, with a name of its own."""
    columns: dict[int, str] = {}
    taken: set[str] = set()
    for at, title in enumerate(grid[top]):
        if is_filled(title) or any(count_filled(row[at : at + 1]) for row in grid[top:]):
            name = str(title) if is_filled(title) else f"column {at + 1}"
            columns[at] = f"{name} (column {at + 1})" if name in taken else name
            taken.add(name)
    return columns


def header_index(grid: Grid, text_key: str) -> int | None:
    """The first row that names the column, unless that is a title of the same word."""
    naming = [at for at, row in enumerate(grid[:HEADER_WITHIN]) if key_of(text_key) in map(key_of, row)]
    if len(naming) > 1 and count_filled(grid[naming[0]]) == 1 < count_filled(grid[naming[1]]):
        return naming[1]
    return naming[0] if naming else None


def opens_as_table(text: str, text_key: str) -> bool:
    titles = re.split(f"[{SEPARATORS}]", text[:1000].partition("\n")[0])
    return len(titles) > 1 and key_of(text_key) in map(key_of, titles)


def is_filled(cell: Any) -> bool:
    return bool(str(cell).strip())


def count_filled(cells: Sequence[Any]) -> int:
    return sum(map(is_filled, cells))


def grid_of_text(data: bytes, name: str, text_key: str) -> Grid:
    """Under the separator that gives the widest header, and then the fewest rows that are wider still."""
    text = decode(data, name)
    samples = {separator: list(islice(csv_rows(text, separator), SAMPLE)) for separator in SEPARATORS}

    def header_under(separator: str) -> list[str]:
        sample = samples[separator]
        return sample[header_index(sample, text_key) or 0] if sample else []

    def fit(separator: str) -> tuple[bool, int, int]:
        sample, width = samples[separator], len(header_under(separator))
        return header_index(sample, text_key) is not None, width, -sum(len(row) > width for row in sample)

    separator = max(SEPARATORS, key=fit)
    is_spaced = all(title.startswith(" ") for title in header_under(separator)[1:])  # as in "id, text"
    rows = csv_rows(text, separator, strict=True, skipinitialspace=is_spaced)
    grid: Grid = []
    try:
        grid.extend(rows)
    except csv.Error as error:
        raise InputError(f"{name}: row {len(grid) + 1}: a quotation mark is unpaired or misplaced ({error})") from error
    return grid


def grids_of_workbook(data: bytes, name: str) -> dict[str, Grid]:
    grids = {sheet: [list(map(as_typed, row)) for row in rows] for sheet, rows in workbook(data, name)}
    for title, row, column, shown in shown_otherwise(data, name):
        grids[f"{name}: sheet {title}"][row][column] = shown
    return grids


def as_typed(cell: Any) -> Any:
    """A workbook holds 7 as 7.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53 else cell


def shown_otherwise(data: bytes, name: str) -> Iterator[tuple[str, int, int, str]]:
    """Numbers with leading zeros, and errors such as #N/A. Only the slower library sees them, so it runs if need be."""
    if b"xl/styles.xml" not in data:
        return
    if not any(PADDING_OR_ERROR.search(xml) for _, xml in members(open_zip(data, name), name, (".xml",))):
        return
    with needs_extra("sheets", "reading a workbook"):
        from openpyxl import load_workbook
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True):
        sheet.reset_dimensions()
        for cell in chain.from_iterable(sheet.iter_rows()):
            if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
                yield sheet.title, cell.row - 1, cell.column - 1, str(cell.value).zfill(len(cell.number_format))
            elif cell.data_type == "e" and cell.value:
                yield sheet.title, cell.row - 1, cell.column - 1, cell.value
