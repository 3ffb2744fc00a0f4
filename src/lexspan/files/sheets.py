"""Reads a spreadsheet with one document a row."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexspan.files.grids.delimited import SEPARATORS
from lexspan.files.grids.grid import Grid, filled, is_filled, key_of
from lexspan.files.grids.headers import Header, header_with, headers_of, kind_of, likely_header
from lexspan.files.inputs import read_bytes
from lexspan.files.limits import Limits
from lexspan.files.records import Record
from lexspan.files.tables import Warn, grids_of, rows_under
from lexspan.text.errors import InputError

ID_COLUMNS = ("id", "ref", "reference")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SheetRows:
    rows: list[Record | InputError]
    text_key: str  # as the header spells it


def sheet_batches(path: Path, name: str, size: int, text_key: str, limits: Limits, folder: str) -> Iterator[SheetRows]:
    """Batches of about `size` characters of text."""
    sheet = sheet_rows(read_bytes(path, limits, name), name, text_key, folder)
    start = length = 0
    for stop, row in enumerate(sheet.rows, 1):
        length += len(row.fields[sheet.text_key]) + 1 if isinstance(row, Record) else 0
        if length >= size or stop == len(sheet.rows):
            yield SheetRows(sheet.rows[start:stop], sheet.text_key)
            start, length = stop, 0


def sheet_rows(data: bytes, name: str, text_key: str, folder: str = "", warn: Warn = log.warning) -> SheetRows:
    """The rows of all sheets. `folder` comes before the file's name in the id of a row that has none."""
    grids = grids_of(data, name, [text_key], warn)
    if not grids:
        raise InputError(f"{name}: it is empty")
    found = [named_column(grid, text_key) for grid in grids]
    if not any(found):
        found = [unnamed_column(grid, text_key, warn) for grid in grids]
    if not (tables := list(filter(None, found))):
        widest = max(map(likely_header, grids), key=lambda header: len(header.titles))
        names = [widest.name_of(column)[:30] for column in list(widest.titles)[:20]]
        raise InputError(f"{name}: no column {text_key!r} among {names}; --text-column names another")
    first_header, first_column = tables[0]
    spelling = first_header.titles[first_column][-1] if first_header.rows else text_key
    rows: list[Record | InputError] = []
    for grid, table in zip(grids, found, strict=True):
        if table:
            rows += records_of(grid, *table, spelling, folder + Path(name).name + grid.name.removeprefix(name))
        elif any(has_like_header(grid, header) for header, _ in tables):
            rows.append(InputError(f"{grid.name}: it is like the others, but has no column {text_key!r}"))
        else:
            warn(f"{grid.name}: skipped, as it has no column {text_key!r}")
    if not rows:
        raise InputError(f"{name}: it has no rows below its header")
    return SheetRows(rows, spelling)


def named_column(grid: Grid, text_key: str) -> tuple[Header, int] | None:
    """The header that names the text's column, and that column."""
    if not (header := header_with(grid, {text_key})):
        return None
    columns = header.columns_named(text_key)
    exact = [column for column in columns if header.name_of(column) == text_key]
    if len(exact or columns) > 1:
        raise InputError(f"{grid.name}: two columns are named {text_key!r}")
    return header, (exact or columns)[0]


def unnamed_column(grid: Grid, text_key: str, warn: Warn) -> tuple[Header, int] | None:
    """Finds the text in a sheet with no header: a column given as "column 2", or else the only one with a sentence."""
    header = likely_header(grid)
    if len(header.titles) == 1 and key_of(text_key) == "column1":  # the user says that its top row is no title
        header = Header([], header.last - len(header.rows), {column: [] for column in header.titles})
    if header.rows:
        return None
    columns = header.columns_named(text_key)
    if text_key == "text":
        columns = [column for column, cell in grid.rows[header.last + 1].items() if kind_of(cell) == "sentence"]
        columns = list(header.titles) if len(header.titles) == 1 else columns
        if len(columns) == 1:
            warn(f"{grid.name}: it has no header, so each row's text is taken from {header.name_of(columns[0])}")
    return (header, columns[0]) if len(columns) == 1 else None


def has_like_header(grid: Grid, header: Header) -> bool:
    """Whether the sheet has at least half of this header's columns. A sheet of notes or choices does not."""
    titles = list(map(header.name_of, header.titles))
    return any(sum(map(bool, map(own.columns_named, titles))) >= len(titles) / 2 for own in headers_of(grid))


def records_of(grid: Grid, header: Header, text: int, text_key: str, prefix: str) -> Iterator[Record | InputError]:
    """A record for each row, with column `text` under `text_key`. A row with no id gets `prefix` and its number."""
    rows = dict(rows_under(grid, header))
    width = max(map(len, header.rows)) if grid.is_delimited and header.rows else None
    used = {column for row in rows.values() for column in filled(row) if width is None or column < width}
    names = distinct_names(header, sorted(used | header.titles.keys()), text, text_key)
    own_id = next((name for name in names.values() if key_of(name) in ID_COLUMNS), None)
    for number, row in rows.items():
        place = f"{grid.name}: row {number}"
        if width and any(is_filled(row[column]) for column in range(width, len(row))):
            yield InputError(f"{place}: it has more cells than the header; a text's separators need quotes")
            continue
        fields = {name: row.get(column, "") for column, name in names.items()}
        fields[text_key] = str(fields[text_key])
        yield Record(fields, place, str(fields[own_id] if own_id else "") or f"{prefix}:{number}", grid.warnings)


def distinct_names(header: Header, columns: list[int], text: int, text_key: str) -> dict[int, str]:
    names, taken = {}, {text_key}
    for column in columns:
        name = header.name_of(column)
        names[column] = text_key if column == text else f"{name} (column {column + 1})" if name in taken else name
        taken.add(name)
    return names


def opens_as_table(text: str, text_key: str) -> bool:
    titles = re.split(f"[{SEPARATORS}]", text[:1000].partition("\n")[0])
    return len(titles) > 1 and key_of(text_key) in map(key_of, titles)
