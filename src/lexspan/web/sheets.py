"""The work behind the routes for spreadsheets."""

from itertools import islice

from lexspan.files.grids.grid import is_filled, key_of
from lexspan.files.grids.headers import HEADER_WITHIN, likely_header
from lexspan.files.records import Record
from lexspan.files.sheets import sheet_rows
from lexspan.files.tables import grids_of, rows_under
from lexspan.text.errors import InputError
from lexspan.web import schemas

MOST_ROWS, MOST_WARNINGS = 10_000, 20
EXAMPLE = 120  # characters


def columns(data: bytes, name: str) -> schemas.Columns:
    examples: dict[str, str] = {}
    for grid in grids_of(data, name, [], warn=lambda _: None):  # the warnings come with the texts
        header = likely_header(grid)
        rows = [row for _, row in islice(rows_under(grid, header), HEADER_WITHIN)]
        for column in header.titles:
            longest = max((str(row.get(column, "")) for row in rows), key=len, default="")
            examples.setdefault(header.name_of(column), longest[:EXAMPLE])
    if not examples:
        raise InputError(f"{name}: it has no row of column names")
    return schemas.Columns([schemas.Column(*column) for column in examples.items()])


def texts(data: bytes, name: str, column: str) -> schemas.SheetTexts:
    found, warnings = [], list[str]()
    sheet = sheet_rows(data, name, column, warn=warnings.append)
    for row in sheet.rows:
        if isinstance(row, InputError):
            warnings.append(f"left out {row}")
        elif is_filled(text := row.fields[sheet.text_key]):
            found.append(schemas.SheetText(row.default_id, text, group_of(row)))
        else:
            warnings.append(f"{row.place}: left out, as it has no text")
    if len(found) > MOST_ROWS:
        raise InputError(f"{name}: it has more than {MOST_ROWS:,} rows; the lexspan command takes any number")
    if not found:
        raise InputError("; ".join([f"{name}: no row has a text in a column {column!r:.60}", *warnings[:1]]))
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS:] = [f"{name}: {len(warnings) - MOST_WARNINGS:,} more rows or sheets were left out"]
    return schemas.SheetTexts(found, warnings)


def group_of(row: Record) -> str | None:
    return next((str(value) for title, value in row.fields.items() if key_of(title) == "group"), None) or None
