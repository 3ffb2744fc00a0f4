"""Cuts the input into shards, and reads the documents of one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from lexspan.core.errors import InputError, MissingExtraError
from lexspan.core.extras import needs_extra
from lexspan.core.inputs import (
    JSON_LINES,
    STDIN,
    TEXT,
    is_json_lines,
    name_of,
    open_input,
    read_bytes,
    read_whole,
    suffix_of,
)
from lexspan.core.json_lines import Lines, blocks_of
from lexspan.core.limits import Limits
from lexspan.core.records import Record
from lexspan.documents.document import Document
from lexspan.documents.reading import FORMATTED, read_document

if TYPE_CHECKING:
    from lexspan.batch.parquet import Rows

INPUTS = (*TEXT, *FORMATTED, *JSON_LINES, ".parquet")
FORMATTED_COST = 20  # how many bytes of plain text a byte of these counts for
FILE_COST = 2000  # and what opening a file counts for


@dataclass(frozen=True)
class File:
    name: str
    content: Path | bytes  # bytes where it can be read only once, as a pipe can


@dataclass
class Shard:
    pieces: "list[File | Lines | Rows | InputError]" = field(default_factory=list)
    key: list[object] = field(default_factory=list)  # the same only for the same input
    cost: int = 0
    size: int = 0  # of the input files, for the progress bar

    def documents(self, text_key: str, limits: Limits) -> Iterator[tuple[str, Document | InputError]]:
        """Each with its place, for messages."""
        for piece in self.pieces:
            if isinstance(piece, InputError):
                yield "", piece
            elif isinstance(piece, File):
                yield piece.name, document_in(piece, limits)
            else:
                for x in piece.records():
                    yield (x.place, document_of(x, text_key)) if isinstance(x, Record) else ("", x)


def document_in(file: File, limits: Limits) -> Document | InputError:
    try:
        data = file.content if isinstance(file.content, bytes) else read_bytes(file.content, limits, file.name)
        return read_document(data, file.name, limits)
    except InputError as error:
        return error
    except MissingExtraError as error:  # a folder's other files need not wait for it
        return InputError(str(error))


def document_of(record: Record, text_key: str) -> Document | InputError:
    fields = record.fields
    if text_key not in fields:
        text_key = next((key for key in fields if key.casefold() == text_key.casefold()), text_key)
    if isinstance(text := fields.get(text_key), str):
        return Document(text, {"id": record.id, **fields})
    hint = "" if text_key in fields else f"; its keys are {list(fields)[:10]}, and --text-column names another"
    return record.error(f"needs a string under {text_key!r}{hint}")


def shards_of(files: Iterable[Path], size: int, text_key: str, limits: Limits) -> Iterator[Shard]:
    """Small files go together. With a size of 0, each line comes as soon as it is read."""
    shard = Shard()
    for path in files:
        for part in parts_of(path, size, text_key, limits):
            shard.pieces += part.pieces
            shard.key += part.key
            shard.cost, shard.size = shard.cost + part.cost, shard.size + part.size
            if shard.cost >= size:
                yield shard
                shard = Shard()
    if shard.pieces:
        yield shard


def parts_of(path: Path, size: int, text_key: str, limits: Limits) -> Iterator[Shard]:
    name, suffix, regular = name_of(path), suffix_of(path), path != STDIN and path.is_file()
    length = path.stat().st_size if regular else 0
    version: list[object] = [name, length, path.stat().st_mtime_ns] if regular else [uuid4().hex]
    try:
        if regular and suffix in TEXT + FORMATTED:
            cost = FILE_COST + length * (FORMATTED_COST if suffix in FORMATTED else 1)
            yield Shard([File(name, path.absolute())], version, cost, length)
        elif regular and suffix == ".parquet":
            with needs_extra("parquet", "reading Parquet"):
                from lexspan.batch.parquet import batches_of
            for rows, share in batches_of(path, size, text_key, limits):
                yield Shard([rows], [*version, rows.first], rows.batch.nbytes, round(share * length))
        else:
            with open_input(path) as (file, stream):
                if not is_json_lines(path, stream.peek()):
                    data = read_whole(stream, path, limits, name)
                    yield Shard([File(name, data)], version, len(data), len(data))
                    return
                done = 0
                for number, block in enumerate(blocks_of(stream, name, size, limits)):
                    cost = len(block.data) if isinstance(block, Lines) else 0
                    position = file.tell() if regular else done + cost
                    yield Shard([block], [*version, number], cost, position - done)
                    done = position
    except InputError as error:
        yield Shard([error], [*version, str(error)])
