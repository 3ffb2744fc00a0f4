"""Gives a Parquet column a type that changes none of its values. Where there is none, they become text."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import pyarrow as pa

from lexspan.files.grids.grid import as_shown
from lexspan.files.outputs import without_surrogates


def column(values: list[Any], wanted: pa.DataType | None) -> pa.Array:
    if wanted is None and not are_alike(values):
        return as_text(values)
    try:
        array = pa.array(values, wanted)
    except UnicodeEncodeError:  # Parquet cannot hold a lone surrogate. Its stand-in keeps the offsets right
        return column(json.loads(without_surrogates(json.dumps(values, ensure_ascii=False))), wanted)
    except (pa.ArrowException, OverflowError):
        return as_text(values)
    return as_text(values) if "struct<>" in str(array.type) else array  # Parquet cannot hold an empty object


def are_alike(values: list[Any]) -> bool:
    """Whether the values share a type.

    Arrow would force the first one's on all, and turn 7 into a date or true into 1.
    """
    present = [value for value in values if value is not None]
    kinds = set(map(type, present))
    if kinds == {list}:
        return are_alike([item for value in present for item in value])
    if kinds == {dict}:
        keys = {key for value in present for key in value}
        return all(are_alike([value.get(key) for value in present]) for key in keys)
    if kinds == {datetime}:
        return len({value.tzinfo for value in present}) == 1
    return len(kinds) <= 1 or kinds == {int, float}


def shared_type(types: list[pa.DataType], columns: Iterable[pa.ChunkedArray]) -> pa.DataType:
    """The widest of these types if it holds every value exactly, and otherwise text."""
    if len(types) == 1:
        return types[0]
    try:
        schemas = [pa.schema([("column", own)]) for own in types]
        shared = pa.unify_schemas(schemas, promote_options="permissive")[0].type
        for own in columns:
            own.cast(shared)  # which fails where it would lose anything, but for a decimal's digits
    except pa.ArrowException:
        return pa.string()
    loses_digits = any(str(own).count("decimal") > str(shared).count("decimal") for own in types)
    return pa.string() if loses_digits else shared


def conformed(table: pa.Table, field: pa.Field) -> pa.Array:
    if field.name not in table.column_names:
        return pa.nulls(len(table), field.type)
    own = table[field.name]
    if own.type != field.type and field.type == pa.string():
        return as_text(own.to_pylist())
    return own.cast(field.type)


def as_text(values: list[Any]) -> pa.Array:
    return pa.array([None if value is None else without_surrogates(text_of(value)) for value in values], pa.string())


def text_of(value: Any) -> str:
    return json.dumps(value, default=str) if isinstance(value, bool | float | list | dict) else str(as_shown(value))
