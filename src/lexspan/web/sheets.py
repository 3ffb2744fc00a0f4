"""The work behind the routes for spreadsheets."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from lexspan.batch.formats import json_of
from lexspan.files.decoding import decode
from lexspan.files.records import Record
from lexspan.files.sheets import (
    Grid,
    batches_under,
    count_filled,
    grids_of,
    grids_of_workbook,
    header_index,
    is_filled,
    is_workbook,
)
from lexspan.files.tables import HEADER_WITHIN, SEPARATORS, key_of
from lexspan.text.errors import InputError
from lexspan.web import schemas

MOST_ROWS, MOST_WARNINGS = 10_000, 20
EXAMPLE = 120  # characters


def columns(data: bytes, name: str) -> bytes:
    grids = grids_of_workbook(data, name).values() if is_workbook(data, name) else [top_of_text(data, name)]
    examples: dict[str, str] = {}
    for grid in grids:
        header, *rows = from_likely_header(grid[:HEADER_WITHIN]) or [[]]
        for at, title in enumerate(header):
            if is_filled(title):
                cells = (str(row[at]) for row in rows if at < len(row))
                examples.setdefault(str(title), max(cells, key=len, default="")[:EXAMPLE])
    if not examples:
        raise InputError(f"{name}: it has no row of column names")
    return json_of(schemas.Columns([schemas.Column(*column) for column in examples.items()]))


def from_likely_header(grid: Grid) -> Grid:
    """The rows from the first that is more than half as full as the fullest, which a title above the header is not."""
    fullest = max(map(count_filled, grid), default=0)
    return next((grid[at:] for at, row in enumerate(grid) if count_filled(row) > fullest / 2), [])


def top_of_text(data: bytes, name: str) -> Grid:
    """Under the separator that parts most rows as it parts the header. With none, there is one column."""
    text = decode(data, name)
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    grids = []
    for separator in SEPARATORS:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        grids.append(list(islice(filter(count_filled, rows), HEADER_WITHIN)))

    def even_rows(grid: Grid) -> int:
        widths = [len(row) for row in from_likely_header(grid)]
        count = sum(width == widths[0] > 1 for width in widths)
        return count if count >= len(grid) / 2 else 0

    best = max(grids, key=even_rows)
    return best if even_rows(best) else min(grids, key=lambda grid: sum(map(len, grid)))


def texts(data: bytes, name: str, column: str) -> bytes:
    found, warnings = [], []
    for row in rows_in(data, name, column):
        if isinstance(row, str):
            warnings.append(row)
        else:
            found.append(row)
        if len(found) > MOST_ROWS:
            raise InputError(f"{name}: it has more than {MOST_ROWS:,} rows; the lexspan command takes any number")
    if not found:
        raise InputError(f"{name}: no row has a text in a column {column!r:.60}")
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS:] = [f"{name}: {len(warnings) - MOST_WARNINGS:,} more rows or sheets were left out"]
    return json_of(schemas.SheetTexts(found, warnings))


def rows_in(data: bytes, name: str, column: str) -> Iterator[schemas.SheetText | str]:
    """Each row's text, or why it or its sheet is left out."""
    for sheet, grid in grids_of(data, name, column).items():
        if (top := header_index(grid, column)) is None:
            yield f"{sheet}: left out, as it has no column {column!r}"
            continue
        for batch in batches_under(grid, top, sheet, column, size=1):
            for record in batch.rows:
                yield f"left out {record}" if isinstance(record, InputError) else text_in(record, batch.text_key)


def text_in(record: Record, text_key: str) -> schemas.SheetText | str:
    if not is_filled(record.fields[text_key]):
        return f"{record.place}: left out, as it has no text"
    group = next((str(value) for title, value in record.fields.items() if key_of(title) == "group"), None)
    return schemas.SheetText(record.default_id, record.fields[text_key], group or None)
