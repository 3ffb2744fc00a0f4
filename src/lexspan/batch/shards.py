"""A shard of the input, and the documents in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from lexspan.files.inputs import read_bytes
from lexspan.files.json_lines import Lines
from lexspan.files.limits import Limits
from lexspan.files.records import Record
from lexspan.files.sheets import SheetRows, opens_as_table
from lexspan.files.stretches import Stretch
from lexspan.pipeline.item import Item
from lexspan.readers.reading import read_document
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning

if TYPE_CHECKING:
    from pyarrow import Schema

    from lexspan.files.parquet import RowGroups, Rows


@dataclass(frozen=True)
class Source:
    path: Path  # as any worker finds it
    name: str  # as it was given
    folder: str  # as much of its path as tells it from other inputs of its name

    @property
    def short_name(self) -> str:
        """The start of the id that a line or row gets if it has none."""
        return self.folder + Path(self.name).name


@dataclass(frozen=True)
class Piece:
    """A part of one input. With no content, it is a whole file that has not been read yet."""

    source: Source
    content: "bytes | Stretch | Lines | Rows | RowGroups | SheetRows | InputError | None"
    first: int = 1  # the number of its first line or row
    cost: int = 0  # the work on it, in bytes of plain text
    size: int = 0  # in the input file, for the progress bar
    version: tuple[object, ...] = ()  # of the file
    schema: "Schema | None" = None  # of Parquet

    @property
    def key(self) -> list[object]:
        """What identifies this piece when a run is resumed."""
        return [self.source.name, self.source.folder, *self.version, self.first, self.cost]

    @property
    def place(self) -> str:
        return self.source.name if self.first == 1 else f"{self.source.name}, from line or row {self.first}"

    def items(self, text_key: str, limits: Limits, ocr: bool) -> Iterator[tuple[str, Item] | InputError]:
        """Yields each document with its place, or an error for a bad line or row. Raises if the piece is bad."""
        content, path, name = self.content, self.source.path, self.source.name
        if isinstance(content, InputError):
            raise content
        if content is None or isinstance(content, bytes):
            document = read_document(read_bytes(path, limits, name) if content is None else content, name, limits, ocr)
            if text_key != "text" and opens_as_table(document.text, text_key):
                advice = f"read as one text; to read its column {text_key!r}, name it .csv or .tsv"
                document.warnings.append(DocumentWarning(advice))
            yield name, Item(document, {"id": name, "text": document.text})
            return
        if isinstance(content, Stretch):
            content = Lines(name, self.first, content.read(path, name))
        if isinstance(content, SheetRows):
            records, text_key = iter(content.rows), content.text_key
        else:
            records = content.records(self.source.short_name)
        for record in records:
            yield item_of(record, text_key) if isinstance(record, Record) else record


@dataclass
class Shard:
    """The pieces that a worker does at once. Any Parquet among them has the same schema."""

    pieces: list[Piece] = field(default_factory=list)
    cost: int = 0
    earlier_ids: dict[str, int] = field(default_factory=dict)  # how often its documents' ids came in earlier shards

    @property
    def size(self) -> int:
        return sum(piece.size for piece in self.pieces)


def item_of(record: Record, text_key: str) -> tuple[str, Item] | InputError:
    fields = record.fields
    if text_key not in fields:
        text_key = next((key for key in fields if key.casefold() == text_key.casefold()), text_key)
    if isinstance(text := fields.get(text_key), str):
        document = Document(text, warnings=() if text.isascii() else record.warnings)  # no guess can spoil ASCII
        return record.place, Item(document, {"id": record.id, **fields}, text_key, fields, record.default_id)
    hint = "" if text_key in fields else f"; its keys are {list(fields)[:10]}, and --text-column names another"
    return record.error(f"needs a string under {text_key!r}{hint}")
