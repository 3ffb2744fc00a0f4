"""Cuts the input into shards. It reads only what a worker cannot: pipes, compressed lines, sheets, huge row groups."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedReader
from itertools import count
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from lexspan.batch.shards import Piece, Shard, Source
from lexspan.batch.time_limits import FORMATTED_COST
from lexspan.batch.worker import WorkerError
from lexspan.batch.worker_main import working_on
from lexspan.batch.workers import Workers
from lexspan.files.inputs import (
    JSON_LINES,
    STDIN,
    TEXT,
    is_json_lines,
    name_of,
    open_file,
    read_whole,
    suffix_of,
    unpacked,
)
from lexspan.files.json_lines import HEAD, Lines, blocks_of
from lexspan.files.limits import MB, Limits
from lexspan.files.locations import version_of
from lexspan.files.outputs import is_stream
from lexspan.files.sheets import SheetRows, sheet_batches
from lexspan.files.stretches import Stretch, can_be_cut, survey
from lexspan.files.tables import SHEETS
from lexspan.readers.formats import FORMATTED
from lexspan.text.errors import InputError, MissingExtraError
from lexspan.text.extras import needs_extra

INPUTS = (*TEXT, *FORMATTED, *JSON_LINES, ".parquet")
FILE_COST = 2000  # how many bytes of plain text opening a file counts for
SURVEYED = 16  # shards whose lines a worker counts at once

Anything = TypeVar("Anything")


@dataclass
class Survey:
    """A worker's count of the lines in a part of a file. It gives each shard the number of its first line."""

    file: Piece
    part: range
    stretches: Callable[[], list[Stretch]]


@dataclass
class Cutter:
    size: int  # of a shard. With 0, each line comes as soon as it is read
    text_key: str
    limits: Limits
    workers: Workers
    seconds_for: Callable[[int], float]  # the time limit for work of this cost

    def shards(self, files: list[Path]) -> Iterator[Shard]:
        """Packs small pieces into one shard, and gives a large piece its own."""
        planned = (plan for source in sources_of(files) for plan in self._plans(source))
        shard = Shard()
        for piece in self._pieces(ahead(planned, self.workers.room)):
            if shard.pieces and (piece.cost >= self.size or piece.schema != shard.pieces[0].schema):
                yield shard
                shard = Shard()
            shard.pieces.append(piece)
            shard.cost += piece.cost
            if shard.cost >= self.size:
                yield shard
                shard = Shard()
        if shard.pieces:
            yield shard

    def _pieces(self, plans: Iterable[Piece | Survey]) -> Iterator[Piece]:
        first = 1  # or 0 after a survey has failed, since no later line of its file could be numbered
        for plan in plans:
            if isinstance(plan, Piece):
                yield plan
                continue
            first = first if plan.part.start else 1
            try:
                for stretch in plan.stretches() if first else ():
                    yield self._piece_of(plan.file, stretch, first)
                    first += stretch.lines
            except (InputError, WorkerError) as error:
                what = error if isinstance(error, InputError) else f"{plan.file.source.name}: {error}"
                cause = InputError(f"{what}; it was not read from line {first} on")
                yield replace(plan.file, content=cause, first=first)
                first = 0

    def _piece_of(self, file: Piece, stretch: Stretch, first: int) -> Piece:
        length = stretch.stop - stretch.start
        if stretch.too_long:
            breach = self.limits.breach("max_line_length", f"{file.source.name}:{first}")
            return replace(file, content=breach, first=first, size=length)
        return replace(file, content=stretch, first=first, cost=length, size=length)

    def _plans(self, source: Source) -> Iterator[Piece | Survey]:
        file = Piece(source, None, version=(uuid4().hex,))  # a random version, so that a pipe is never resumed
        try:
            with working_on(source.name):
                path, suffix = source.path, suffix_of(source.path)
                regular, length = not is_stream(path) and path.is_file(), 0
                if regular:
                    file, length = replace(file, version=tuple(version_of(path))), path.stat().st_size
                if regular and suffix in TEXT + FORMATTED:
                    cost = FILE_COST + length * (FORMATTED_COST if suffix in FORMATTED else 1)
                    yield replace(file, cost=cost, size=length)
                elif regular and suffix in SHEETS:
                    yield from self._of_sheet(file, length)
                elif regular and suffix == ".parquet":
                    yield from self._of_parquet(file, length)
                else:
                    with open_file(path, source.name) as opened:
                        yield from self._of_stream(file, opened, length)
        except InputError as error:
            yield replace(file, content=error)
        except (MissingExtraError, WorkerError) as error:
            yield replace(file, content=InputError(f"{source.name}: {error}"))

    def _of_sheet(self, file: Piece, length: int) -> Iterator[Piece]:
        reading = partial(read_sheet, file.source, max(self.size, 1), self.text_key, self.limits)
        batches, first = self.workers.do_locally(reading, self.seconds_for(FORMATTED_COST * length)), 1
        for batch in batches:
            yield replace(file, content=batch, first=first, cost=self.size, size=length // len(batches))
            first += len(batch.rows)

    def _of_parquet(self, file: Piece, length: int) -> Iterator[Piece]:
        with needs_extra("parquet", "reading Parquet"):
            from lexspan.files.parquet import open_parquet, pieces_of
        path, name = file.source.path, file.source.name
        with open_parquet(path, name) as table:
            file = replace(file, schema=table.schema_arrow)
            for content, rows, cost in pieces_of(table, path, name, self.size, self.text_key, self.limits):
                size = length * rows // table.metadata.num_rows
                yield replace(file, content=content, first=content.first, cost=cost, size=size)

    def _of_stream(self, file: Piece, opened: BufferedReader, length: int) -> Iterator[Piece | Survey]:
        """`length` is 0 for a pipe."""
        path, name, stream = file.source.path, file.source.name, unpacked(opened)
        head = stream.peek(HEAD)
        if not is_json_lines(path, head):
            data = read_whole(stream, path, self.limits, name)
            yield replace(file, content=data, cost=len(data), size=len(data))
        elif length and self.size and stream is opened and can_be_cut(head, name):
            yield from self._of_lines(file, length)
        else:
            done = 0
            for block in blocks_of(stream, name, self.size, self.limits):
                first, cost = (block.first, len(block.data)) if isinstance(block, Lines) else (1, 0)
                position = opened.tell() if length else done + cost
                yield replace(file, content=block, first=first, cost=cost, size=position - done)
                done = position

    def _of_lines(self, file: Piece, length: int) -> Iterator[Piece | Survey]:
        path, name, step = file.source.path, file.source.name, SURVEYED * self.size
        if length <= min(self.size, self.limits.max_line_length * MB):
            yield self._piece_of(file, Stretch(0, length), 1)
            return
        for start in range(0, length, step):
            part = range(start, min(start + step, length))
            counting = partial(survey, path, name, part, self.size, self.limits)
            yield Survey(file, part, self.workers.start(counting, self.seconds_for(step)))


def read_sheet(source: Source, size: int, text_key: str, limits: Limits) -> list[SheetRows]:
    with working_on(source.name):
        return list(sheet_batches(source.path, source.name, size, text_key, limits, source.folder))


def sources_of(files: list[Path]) -> Iterator[Source]:
    """Where files share a name, as in 2023/ and 2024/, each gets enough parent folders to tell it apart."""
    unclear = {path: path.absolute().parts for path in files}
    folders: dict[Path, str] = {}
    for depth in count(1):
        names = Counter(parts[-depth:] for parts in unclear.values())
        for path, parts in list(unclear.items()):
            if names[parts[-depth:]] == 1 or depth >= len(parts):
                folders[path] = "".join(part.rstrip("/") + "/" for part in unclear.pop(path)[-depth:-1])
        if not unclear:
            break
    return (Source(path if path == STDIN else path.absolute(), name_of(path), folders[path]) for path in files)


def ahead(items: Iterable[Anything], lead: int) -> Iterator[Anything]:
    """Yields the items, but reads `lead` items ahead, so that their work has started by then."""
    taken: deque[Anything] = deque()
    for item in items:
        taken.append(item)
        if len(taken) > lead:
            yield taken.popleft()
    yield from taken
