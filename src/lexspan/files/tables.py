"""Finds a table in a CSV, Excel or Parquet file."""

import csv
import io
import logging
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lexspan.files.archives import open_zip
from lexspan.files.decoding import decode
from lexspan.files.inputs import read_bytes, suffix_of
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".parquet", *WORKBOOKS)
SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # rows

Rows = Iterator[Sequence[Any]]
log = logging.getLogger(__name__)


def rows_of(path: Path, columns: Sequence[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The place and cells of each row below a header with these columns. Cells go by their column's `key_of`."""
    data, wanted = read_bytes(path), set(map(key_of, columns))
    reader = workbook if suffix_of(path) in WORKBOOKS else parquet if suffix_of(path) == ".parquet" else delimited
    missing, passed_over = wanted, []
    for name, rows in reader(data, str(path)):
        numbered = enumerate(rows, 1)
        for _, cells in islice(numbered, HEADER_WITHIN):
            header = list(map(key_of, cells))
            missing = min(missing, wanted - set(header), key=len)
            if wanted <= set(header):
                yield from rows_under(header, numbered, name)
                break
        else:
            passed_over.append(name)
    if missing:
        names = ", ".join(column for column in columns if key_of(column) in missing)
        raise InputError(f"{path}: found no header row with the columns {names}")
    if reader is workbook:
        for name in passed_over:
            log.warning("%s: skipped, as it has no header row with the columns %s", name, ", ".join(columns))


def rows_under(
    header: list[str], rows: Iterator[tuple[int, Sequence[Any]]], name: str
) -> Iterator[tuple[str, dict[str, Any]]]:
    if twice := [key for key in header if key and header.count(key) > 1]:
        raise InputError(f"{name}: two columns are named {twice[0]!r}")
    for number, cells in rows:
        filled = any(cell is not None and str(cell).strip() for cell in cells)
        if filled and not (len(cells) == len(header) and all(map(is_title, cells, header))):
            yield f"{name}: row {number}", dict(zip(header, chain(cells, [None] * len(header)), strict=False))


def is_title(cell: Any, key: str) -> bool:
    """Joined exports repeat their header."""
    return key_of(cell) == key


def key_of(title: Any) -> str:
    return re.sub(r"[\W_]", "", str(title)[:100].casefold())


def delimited(data: bytes, name: str) -> Iterator[tuple[str, Rows]]:
    """The text under each separator, of which only one will show the header."""
    text = decode(data, name)
    for separator in SEPARATORS:
        yield name, csv_rows(text, separator)


def csv_rows(text: str, separator: str, **dialect: Any) -> Iterator[list[str]]:
    """A cell may be as long as the text."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, **dialect)


def workbook(data: bytes, name: str) -> Iterator[tuple[str, Rows]]:
    with needs_extra("sheets", "reading a workbook"):
        from python_calamine import CalamineError, CalamineWorkbook
    if data.startswith(b"PK"):
        open_zip(data, name).close()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in book.sheet_names:
            if (sheet := book.get_sheet_by_name(title)).height:
                yield f"{name}: sheet {title}", iter(sheet.to_python(skip_empty_area=False))
    except CalamineError as error:
        raise InputError(f"{name}: damaged or encrypted workbook ({error})") from error


def parquet(data: bytes, name: str) -> Iterator[tuple[str, Rows]]:
    with needs_extra("annotations", "reading Parquet"):
        from pyarrow import ArrowException, BufferReader
        from pyarrow.parquet import ParquetFile

    def rows() -> Rows:
        try:
            file = ParquetFile(BufferReader(data))
            yield file.schema_arrow.names
            for batch in file.iter_batches(1024):
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)
        except (ArrowException, OSError) as error:
            raise InputError(f"{name}: damaged Parquet file ({str(error).splitlines()[0]})") from error

    yield name, rows()
