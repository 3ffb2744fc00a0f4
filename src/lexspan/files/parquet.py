"""Reads documents from Parquet."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexspan.files.grids.grid import Grid, filled
from lexspan.files.inputs import open_file
from lexspan.files.limits import MB, Limits
from lexspan.files.records import Record
from lexspan.text.errors import InputError

MOST_ROWS = 4096  # read at once. A file states its size with each distinct value counted once, so it can be far larger
LARGEST_GROUP = 16  # times a batch's bytes and rows: a larger row group is not taken whole


@dataclass(frozen=True)
class Rows:
    name: str
    first: int  # the number of the first row
    batch: pa.RecordBatch

    def records(self, short_name: str) -> Iterator[Record | InputError]:
        try:
            rows = self.batch.to_pylist()
        except (ValueError, OverflowError) as error:
            yield InputError(f"{self.name}: rows {self.first} to {self.first + len(self.batch) - 1}: {error}")
            return
        for number, fields in enumerate(rows, self.first):
            yield Record(fields, f"{self.name}: row {number}", f"{short_name}:{number}")


@dataclass(frozen=True)
class RowGroups:
    """Row groups that are left for a worker to read."""

    path: Path
    name: str
    first: int
    numbers: range

    def records(self, short_name: str) -> Iterator[Record | InputError]:
        with open_parquet(self.path, self.name) as file:
            first = self.first
            for batch in file.iter_batches(MOST_ROWS, self.numbers, use_threads=False):
                yield from Rows(self.name, first, batch).records(short_name)
                first += len(batch)


@contextmanager
def open_parquet(path: Path, name: str) -> Iterator[pq.ParquetFile]:
    with open_file(path, name) as file, naming_damage(name):
        yield pq.ParquetFile(file, buffer_size=MB, pre_buffer=False)


@contextmanager
def naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name}: damaged Parquet file ({str(error).splitlines()[0]})") from error


def grid_of(data: bytes, name: str) -> Grid:
    """The whole table, with the columns' names as its first row."""
    with naming_damage(name):
        table = pq.ParquetFile(pa.BufferReader(data)).read()
    rows = [table.column_names, *zip(*(column.to_pylist() for column in table.columns), strict=True)]
    return Grid(name, {number: row for number, cells in enumerate(rows, 1) if (row := filled(dict(enumerate(cells))))})


def pieces_of(
    file: pq.ParquetFile, path: Path, name: str, size: int, text_key: str, limits: Limits
) -> Iterator[tuple[Rows | RowGroups, int, int]]:
    """Pieces of about `size` bytes or one row group, each with its number of rows and of bytes."""
    if text_key.casefold() not in map(str.casefold, names := file.schema_arrow.names):
        raise InputError(f"{name}: no column {text_key!r} among {names[:10]}; --text-column names another")
    groups = [file.metadata.row_group(number) for number in range(file.num_row_groups)]
    if sum(group.total_byte_size for group in groups) > max(file.metadata.num_rows, 1) * limits.max_line_length * MB:
        raise limits.breach("max_line_length", f"{name}: its mean row")
    first = 1
    for numbers in runs_of(groups, size):
        rows, stated = sum(groups[n].num_rows for n in numbers), sum(groups[n].total_byte_size for n in numbers)
        if stated <= LARGEST_GROUP * size and rows <= LARGEST_GROUP * MOST_ROWS:
            yield RowGroups(path, name, first, numbers), rows, stated
            first += rows
            continue
        for batch in file.iter_batches(min(max(size, MB) * rows // stated + 1, MOST_ROWS), numbers, use_threads=False):
            step = max(size, MB // 10) * len(batch) // max(batch.nbytes, 1) + 1
            for start in range(0, len(batch), step):
                copy = pa.concat_batches([batch.slice(start, step)])  # as a slice would travel whole
                yield Rows(name, first, copy), len(copy), copy.nbytes
                first += len(copy)


def runs_of(groups: list[pq.RowGroupMetaData], size: int) -> Iterator[range]:
    """Small row groups go together, since each run has the file's footer read again."""
    start = stated = rows = 0
    for number, group in enumerate(groups):
        stated, rows = stated + group.total_byte_size, rows + group.num_rows
        if stated >= size or rows >= MOST_ROWS or number == len(groups) - 1:
            if rows:
                yield range(start, number + 1)
            start, stated, rows = number + 1, 0, 0
