"""How results are written: one document's, a shard's, and all the shards' as one."""

import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from lexspan.batch.jobs import Job, Row
from lexspan.batch.shards import Shard
from lexspan.core.outputs import encoded
from lexspan.documents.document import Document
from lexspan.render import pages


class Format(ABC):
    suffix: ClassVar[str]

    @abstractmethod
    def result(self, job: Job, document: Document, found: Sequence[Any]) -> Any: ...

    @abstractmethod
    def packed(self, results: list[Any], job: Job, shard: Shard) -> bytes: ...

    @abstractmethod
    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None: ...


class Stream(Format):
    """A format whose parts follow one another."""

    between = b""

    def packed(self, results: list[bytes], job: Job, shard: Shard) -> bytes:
        return self.between.join(results)

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        for number, part in enumerate(parts):
            output.write(self.between * bool(number))
            if isinstance(part, bytes):
                output.write(part)
            else:
                with part.open("rb") as file:
                    shutil.copyfileobj(file, output, 2**20)
            output.flush()


@dataclass(frozen=True)
class Text(Stream):
    coloured: bool = False
    suffix, between = ".txt", b"\n"

    def result(self, job: Job, document: Document, found: Sequence[Any]) -> bytes:
        return encoded("".join(line + "\n" for line in job.lines(document, found, self.coloured)))


@dataclass(frozen=True)
class JsonLines(Stream):
    suffix = ".jsonl"

    def result(self, job: Job, document: Document, found: Sequence[Any]) -> bytes:
        return b"".join(json_of(document.fields | row) + b"\n" for row in job.rows(document, found))


@dataclass(frozen=True)
class Html(Stream):
    title: str
    suffix = ".html"

    def result(self, job: Job, document: Document, found: Sequence[Any]) -> bytes:
        return encoded(pages.section(document.name, job.html(document, found)))

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        output.write(encoded(pages.opening(self.title)))
        super().join(parts, output)
        output.write(encoded(pages.CLOSING))


def json_of(value: Row | list[Any]) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=str)
    except UnicodeEncodeError:  # a lone surrogate, which only json can escape
        return json.dumps(value).encode()
