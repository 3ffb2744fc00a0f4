"""Reads documents from Parquet, and writes results to it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from lexspan.batch.formats import Format
from lexspan.batch.jobs import Job, Row
from lexspan.batch.shards import Shard
from lexspan.core.errors import InputError
from lexspan.core.limits import MB, Limits
from lexspan.core.outputs import without_surrogates
from lexspan.core.records import Record
from lexspan.documents.document import Document

MOST_ROWS = 4096  # read at once. A file states its size with each distinct value counted once, so it can be far larger
SPAN_FIELDS = {"start": pa.int64(), "end": pa.int64(), "text": pa.string(), "score": pa.float64()}


@dataclass(frozen=True)
class Rows:
    name: str
    first: int  # the number of the first row
    batch: pa.RecordBatch

    def records(self) -> Iterator[Record | InputError]:
        try:
            rows = self.batch.to_pylist()
        except (ValueError, OverflowError) as error:
            yield InputError(f"{self.name}: rows {self.first} to {self.first + len(self.batch) - 1}: {error}")
            return
        for number, fields in enumerate(rows, self.first):
            yield Record(fields, f"{self.name}: row {number}", f"{Path(self.name).name}:{number}")


def batches_of(path: Path, size: int, text_key: str, limits: Limits) -> Iterator[tuple[Rows, float]]:
    """Each of about `size` bytes, with its share of the file's rows."""
    try:
        file = pq.ParquetFile(path, buffer_size=MB, pre_buffer=False)
        if text_key.casefold() not in map(str.casefold, names := file.schema_arrow.names):
            raise InputError(f"{path}: no column {text_key!r} among {names[:10]}; --text-column names another")
        total, first = file.metadata.num_rows, 1
        stated = sum(file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups))
        if stated > total * limits.max_line_length * MB:
            raise limits.breach("max_line_length", f"{path}: its mean row")
        for batch in file.iter_batches(min(max(size, MB) * total // max(stated, 1) + 1, MOST_ROWS), use_threads=False):
            step = max(size, MB // 10) * len(batch) // max(batch.nbytes, 1) + 1
            for start in range(0, len(batch), step):
                rows = pa.concat_batches([batch.slice(start, step)])  # a copy, as a slice would travel whole
                yield Rows(str(path), first + start, rows), len(rows) / total
            first += len(batch)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: damaged Parquet file ({str(error).splitlines()[0]})") from error


@dataclass(frozen=True)
class Parquet(Format):
    """A column from Parquet keeps its type. One whose values share no type is written as JSON text."""

    suffix = ".parquet"

    def result(self, job: Job, document: Document, found: Sequence[Any]) -> list[Row]:
        return [document.fields | row for row in job.rows(document, found)]

    def packed(self, results: list[list[Row]], job: Job, shard: Shard) -> bytes:
        rows = [row for some in results for row in some]
        schemas = [piece.batch.schema if isinstance(piece, Rows) else pa.schema([]) for piece in shard.pieces]
        types = {x.name: x.type for x in schemas[0]} if schemas.count(schemas[0]) == len(schemas) else {}
        span = [(name, SPAN_FIELDS[name]) for name in job.span_fields] + [("pages", pa.list_(pa.int64()))]
        types["spans"] = pa.list_(pa.struct(span))
        if "score" in job.span_fields:
            types |= {"label": pa.string(), "score": pa.float64()}
        names = dict.fromkeys(name for row in rows for name in row)
        columns = {without_surrogates(x): column([row.get(x) for row in rows], types.get(x)) for x in names}
        pq.write_table(pa.table(columns), sink := pa.BufferOutputStream())
        return bytes(sink.getvalue())

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        sources = [pa.py_buffer(part) if isinstance(part, bytes) else part for part in parts]
        schema = pa.schema([]) if sources else pa.schema([("id", pa.string())])
        for source in sources:
            schema = widened(schema, pq.read_schema(source))
        with pq.ParquetWriter(output, schema) as writer:
            for source in sources:
                table = pq.ParquetFile(source).read()
                writer.write_table(pa.table([conformed(table, field) for field in schema], schema=schema))


def column(values: list[Any], wanted: pa.DataType | None) -> pa.Array:
    try:
        array = pa.array(values, wanted)
    except UnicodeEncodeError:  # Parquet cannot hold a lone surrogate. Its stand-in keeps the offsets right
        return column(json.loads(without_surrogates(json.dumps(values, ensure_ascii=False))), wanted)
    except (pa.ArrowException, OverflowError):
        return as_text(values)
    return as_text(values) if "struct<>" in str(array.type) else array  # nor an empty object


def as_text(values: list[Any]) -> pa.Array:
    texts = (x if x is None or isinstance(x, str) else json.dumps(x, default=str) for x in values)
    return pa.array([x and without_surrogates(x) for x in texts], pa.string())


def widened(schema: pa.Schema, other: pa.Schema) -> pa.Schema:
    fields = {field.name: field for field in schema}
    for field in other:
        both = [pa.schema([fields.get(field.name, field)]), pa.schema([field])]
        try:
            fields[field.name] = pa.unify_schemas(both)[0]
        except pa.ArrowException:
            fields[field.name] = pa.field(field.name, pa.string())
    return pa.schema(fields.values())


def conformed(table: pa.Table, field: pa.Field) -> pa.Array:
    if field.name not in table.column_names:
        return pa.nulls(len(table), field.type)
    own = table[field.name]
    if own.type != field.type and field.type == pa.string():
        return as_text(own.to_pylist())
    return own.cast(field.type)
