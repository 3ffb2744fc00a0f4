"""Writes results as Parquet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from msgspec import Struct, to_builtins
from msgspec.inspect import (
    BoolType,
    FloatType,
    IntType,
    ListType,
    LiteralType,
    Metadata,
    StrType,
    StructType,
    Type,
    UnionType,
    type_info,
)
from msgspec.structs import fields

from lexspan.batch.columns import column, conformed, shared_type
from lexspan.batch.formats import Format, data_of
from lexspan.batch.shards import Shard
from lexspan.files.outputs import without_surrogates
from lexspan.pipeline.item import Result
from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.records import kept_names, records_of
from lexspan.pipeline.rows import SPAN_SCHEMAS, LinksRow, RequestRow

SCALARS: dict[type[Type], pa.DataType] = {
    BoolType: pa.bool_(),
    IntType: pa.int64(),
    FloatType: pa.float64(),
    LiteralType: pa.string(),
    StrType: pa.string(),
}


@dataclass(frozen=True)
class Parquet(Format):
    """A column from Parquet keeps its type. One whose values share no type is written as JSON text."""

    by_span: bool = False
    suffix = ".parquet"

    def written(self, result: Result) -> list[dict[str, Any]]:
        records, key = records_of(result, self.by_span), result.job.spans_key
        return records if self.by_span else [x | {key: to_builtins(x[key])} for x in records]

    def packed(self, results: list[list[dict[str, Any]]], job: Job, shard: Shard) -> list[bytes]:
        rows = [row for some in results for row in some]
        given = {field.name: field.type for field in shard.pieces[0].schema or ()}
        types = {kept: given[name] for name, kept in kept_names(job, given, self.by_span).items()}
        types |= arrow_types(RequestRow, job.row_fields)
        span_types = arrow_types(SPAN_SCHEMAS[job.spans_key], job.span_fields)
        if self.by_span:
            types |= span_types | {"id": pa.string(), "text": pa.string()}
        else:
            types[job.spans_key] = pa.list_(pa.struct(span_types))
            types |= arrow_types(LinksRow, job.document_fields)
        names = dict.fromkeys(name for row in rows for name in row)
        columns = {without_surrogates(x): column([row.get(x) for row in rows], types.get(x)) for x in names}
        pq.write_table(pa.table(columns), sink := pa.BufferOutputStream())
        return [bytes(sink.getvalue())]

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        kept = list(parts)
        schema = shared_schema(kept) if kept else pa.schema([("id", pa.string())])
        with pq.ParquetWriter(output, schema) as writer:
            for part in kept:
                table = opened(part).read()
                writer.write_table(pa.table([conformed(table, field) for field in schema], schema=schema))


def opened(part: Path | bytes) -> pq.ParquetFile:
    return pq.ParquetFile(pa.py_buffer(data_of(part)))


def shared_schema(parts: list[Path | bytes]) -> pa.Schema:
    types: dict[str, list[pa.DataType]] = {}
    for part in parts:
        for field in opened(part).schema_arrow:
            if field.type not in types.setdefault(field.name, []):
                types[field.name].append(field.type)
    return pa.schema((name, shared_type(own, columns_in(parts, name))) for name, own in types.items())


def columns_in(parts: list[Path | bytes], name: str) -> Iterator[pa.ChunkedArray]:
    return (table[name] for table in (opened(part).read() for part in parts) if name in table.column_names)


def arrow_types(schema: type[Struct], names: Sequence[str]) -> dict[str, pa.DataType]:
    return {field.name: arrow_type(type_info(field.type)) for field in fields(schema) if field.name in names}


def arrow_type(own: Type) -> pa.DataType:
    if isinstance(own, Metadata):
        return arrow_type(own.type)
    if isinstance(own, UnionType):  # with None, which any column can hold
        return arrow_type(own.types[0])
    if isinstance(own, StructType):
        return pa.struct({field.name: arrow_type(field.type) for field in own.fields})
    return pa.list_(arrow_type(own.item_type)) if isinstance(own, ListType) else SCALARS[type(own)]
