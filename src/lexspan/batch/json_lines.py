"""Encodes a result as JSON Lines. That of a long text comes in pieces, as it is several times the size of the text."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from lexspan.pipeline.item import Result
from lexspan.pipeline.jobs.chunk import Chunk
from lexspan.pipeline.jobs.split import Split
from lexspan.pipeline.records import Record, records_of

PIECE = 500_000  # characters of the text that are encoded at a time


def json_of(value: object) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=str)
    except UnicodeEncodeError:  # a lone surrogate, which only json can escape
        return json.dumps(value, default=msgspec.to_builtins).encode()


def lines_of(records: Iterable[Record]) -> bytes:
    return b"".join(json_of(record) + b"\n" for record in records)


def json_lines_of(result: Result, by_span: bool) -> Iterable[bytes]:
    """Only sentences and chunks can be encoded a few at a time. Other spans refer to each other, or are few."""
    length = len(result.item.document.text)
    if length <= PIECE or not isinstance(result.job, Split | Chunk):
        return [lines_of(records_of(result, by_span))]
    step = len(result.found) * PIECE // length + 1
    parts = (result._replace(found=result.found[at : at + step]) for at in range(0, len(result.found), step))
    if by_span:
        seen: Counter[int] = Counter()
        return (lines_of(records_of(part, by_span, seen)) for part in parts)
    (record,) = records_of(result._replace(found=[]), by_span)
    return long_line(record, (records_of(part, by_span)[0]["spans"] for part in parts))


def long_line(record: Record, batches: Iterable[list[object]]) -> Iterator[bytes]:
    """The record, with the batches as its spans. The slices [1:-1] take off a piece's own brackets or quotes."""
    for index, (key, value) in enumerate(record.items()):
        yield (b"," if index else b"{") + json_of(key) + b":"
        if key == "spans":
            yield b"["
            yield from (b"," * bool(number) + json_of(spans)[1:-1] for number, spans in enumerate(batches))
            yield b"]"
        elif isinstance(value, str):
            yield b'"'
            yield from (json_of(value[at : at + PIECE])[1:-1] for at in range(0, len(value), PIECE))
            yield b'"'
        else:
            yield json_of(value)
    yield b"}\n"
