"""How results are written: one document's, a shard's, and all the shards' as one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from io import BufferedIOBase, BytesIO
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from lexspan.batch.json_lines import json_lines_of
from lexspan.batch.shards import Shard
from lexspan.files.outputs import encoded
from lexspan.pipeline.item import Result
from lexspan.pipeline.jobs.job import Job
from lexspan.render import pages
from lexspan.render.results import view_of


class Format(ABC):
    suffix: ClassVar[str]
    by_span: bool = False  # whether each span is a record, with an id that is made from its document's

    @abstractmethod
    def written(self, result: Result) -> Any: ...

    @abstractmethod
    def packed(self, results: list[Any], job: Job, shard: Shard) -> Iterable[bytes]:
        """A shard's part of the output, in pieces that follow one another."""

    @abstractmethod
    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None: ...


class Stream(Format):
    """A format whose output is the shards' parts, written one after another."""

    between = b""

    def packed(self, results: list[Any], job: Job, shard: Shard) -> Iterable[bytes]:
        return [self.between.join(results)]

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        for number, part in enumerate(parts):
            if number:
                output.write(self.between)
            output.write(data_of(part))
            output.flush()


@dataclass(frozen=True)
class Text(Stream):
    coloured: bool = False
    suffix, between = ".txt", b"\n"

    def written(self, result: Result) -> bytes:
        return as_lines(map(encoded, view_of(result).lines(self.coloured)))


@dataclass(frozen=True)
class JsonLines(Stream):
    by_span: bool = False
    suffix = ".jsonl"

    def written(self, result: Result) -> Iterable[bytes]:
        return json_lines_of(result, self.by_span)

    def packed(self, results: list[Iterable[bytes]], job: Job, shard: Shard) -> Iterable[bytes]:
        return chain.from_iterable(results)


@dataclass(frozen=True)
class Html(Stream):
    title: str
    suffix = ".html"

    def written(self, result: Result) -> bytes:
        return encoded(view_of(result).section())

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        output.write(encoded(pages.opening(self.title)))
        super().join(parts, output)
        output.write(encoded(pages.CLOSING))


def as_lines(lines: Iterable[bytes]) -> bytes:
    """Joins the lines without holding them all twice in memory."""
    joined = BytesIO()
    for line in lines:
        joined.writelines([line, b"\n"])
    return joined.getvalue()


def data_of(part: Path | bytes) -> bytes:
    return part if isinstance(part, bytes) else part.read_bytes()
