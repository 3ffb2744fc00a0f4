"""Opens a table in any format, and finds the rows below its header."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from lexspan.files.archives import open_zip, read_member
from lexspan.files.decoding import decode_with_warnings, log_warnings
from lexspan.files.grids import delimited
from lexspan.files.grids.grid import Grid, Row, filled, key_of
from lexspan.files.grids.headers import Header, header_with, headers_of
from lexspan.files.inputs import OLD_OFFICE, ZIP, read_bytes, suffix_of
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra
from lexspan.text.warnings import short_list

SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (*SHEETS, ".parquet")
MARKUP = re.compile(r"\s*(<[?!]|<(html|head|body|meta|style|div|table|h\d|p)\b|MIME-Version:)", re.IGNORECASE)

Warn = Callable[[str], None]
log = logging.getLogger(__name__)


def grids_of(data: bytes, name: str, titles: Iterable[str], warn: Warn = log.warning) -> list[Grid]:
    """The visible sheets that hold anything. The `titles` to expect in a header help to tell a CSV's separator."""
    if data.startswith((ZIP, OLD_OFFICE)):
        grids = workbook_grids(data, name)
    elif suffix_of(Path(name)) == ".parquet":
        grids = [parquet_grid(data, name)]
    else:
        text, warnings = decode_with_warnings(data, name)
        log_warnings(warnings, name)
        grids = [replace(grid, warnings=warnings) for grid in text_grids(text, name, titles)]
    for grid in grids:
        grid.fill_merges()
        if grid.is_hidden:
            warn(f"{grid.name}: left out, as it is hidden")
        elif cells := grid.uncalculated:
            listed = short_list(cells, 5)
            warn(f"{grid.name}: the formula in {listed} was never calculated, so is empty; open the file and save it")
    return [grid for grid in grids if grid.rows and not grid.is_hidden]


def workbook_grids(data: bytes, name: str) -> list[Grid]:
    with needs_extra("sheets", "reading a workbook"):
        from lexspan.files.grids import ods, xls, xlsx
    try:
        if data.startswith(OLD_OFFICE):
            return list(xls.grids(data, name))
        with open_zip(data, name) as archive:
            if "content.xml" in archive.namelist():
                return list(ods.Workbook(read_member(archive, "content.xml", name), name).grids())
            if "xl/workbook.bin" in archive.namelist():
                raise InputError(f"{name}: lexspan does not read XLSB; save it as XLSX")
            return list(xlsx.Workbook(archive, name).grids())
    except InputError:
        raise
    except (ParseError, LookupError, ValueError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{name}: damaged or encrypted workbook ({error})") from error


def text_grids(text: str, name: str, titles: Iterable[str]) -> list[Grid]:
    """Many systems export text or HTML under the name of a workbook."""
    if not MARKUP.match(text):
        return [delimited.grid_of(text, name, set(map(key_of, titles)))]
    from lexspan.files.grids import html

    grids = html.grids(text, name)
    if text.startswith("MIME") or not any(grid.rows for grid in grids):
        raise InputError(f"{name}: it is XML, a web archive or a page with no table; open it and save it as XLSX")
    return grids


def parquet_grid(data: bytes, name: str) -> Grid:
    with needs_extra("parquet", "reading Parquet"):
        from lexspan.files.parquet import grid_of
    return grid_of(data, name)


def rows_under(grid: Grid, header: Header) -> Iterator[tuple[int, Row]]:
    """Each with its number. Joined exports repeat their header, which is left out."""
    repeats = [keys_in(row) for row in header.rows]
    for number, row in grid.rows.items():
        if number > header.last and not any(is_repeat(row, keys) for keys in repeats):
            yield number, row


def keys_in(row: Row) -> dict[int, str]:
    return {column: key_of(cell) for column, cell in filled(row).items()}


def is_repeat(row: Row, keys: dict[int, str]) -> bool:
    return all(key_of(row.get(column, "")) == key for column, key in keys.items()) and keys_in(row) == keys


def rows_of(path: Path, titles: Sequence[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    return rows_with(grids_of(read_bytes(path), str(path), titles), titles, str(path))


def rows_with(grids: list[Grid], titles: Sequence[str], name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The place and cells of each row below a header with these titles. Cells go by their title's `key_of`."""
    headers = [header_with(grid, set(titles)) for grid in grids]
    if not any(headers):
        lacks = ([x for x in titles if not header.columns_named(x)] for grid in grids for header in headers_of(grid))
        missing = min(lacks, key=len, default=titles)
        raise InputError(f"{name}: found no header row with the columns {', '.join(missing)}")
    for grid, header in zip(grids, headers, strict=True):
        if header is None:
            log.warning("%s: skipped, as it has no header row with the columns %s", grid.name, ", ".join(titles))
            continue
        keys = {column: key_of(header.name_of(column)) for column in header.titles}
        keys |= {column: key_of(title) for title in titles for column in header.columns_named(title)}
        if twice := [key for key, count in Counter(keys.values()).items() if key and count > 1]:
            raise InputError(f"{grid.name}: two columns are named {twice[0]!r}")
        for number, row in rows_under(grid, header):
            yield f"{grid.name}: row {number}", {key: row.get(column) for column, key in keys.items()}
