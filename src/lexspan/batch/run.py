"""Takes shards through the workers in order, keeps the finished ones, and gathers the output."""

import logging
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, cast

from lexspan.batch.cutting import Cutter, ahead
from lexspan.batch.formats import Text
from lexspan.batch.locks import Check, lock
from lexspan.batch.shards import Shard
from lexspan.batch.work import Outcome, Task, saved_outcome
from lexspan.batch.workers import WorkerDiedError, Workers
from lexspan.files.fingerprints import fingerprint, installed
from lexspan.files.locations import is_remote
from lexspan.files.model_folder import is_litter
from lexspan.files.outputs import is_stream, open_output
from lexspan.text.errors import InputError

RECEIPTS, LOCK = ".receipts", "lock"
OWN_FILE = re.compile(rf"part-\d{{7,}}-[0-9a-f]{{12}}\.\w+|\.lexspan\.\w+|{RECEIPTS}")

log = logging.getLogger(__name__)


class AllFailedError(Exception):
    """Leaves an earlier output as it was."""


class UnderWay(NamedTuple):
    shard: Shard
    part: Path
    outcome: Callable[[], Outcome]


@dataclass
class Run:
    task: Task
    files: list[Path]
    workers: Workers
    progress: Callable[[int], object]
    documents: int = 0
    failures: int = 0

    def to_folder(self, folder: Path) -> None:
        """The parts are the output. Those of an earlier run that this one has no use for are removed."""
        with holding(folder, folder) as check:
            names = {part.name for part in self._saved_parts(folder, check)}
            if self.documents or not self.failures:
                for path in list(folder.iterdir()):
                    if path.name != RECEIPTS and path.name not in names and OWN_FILE.fullmatch(path.name):
                        remove(path)

    def to_file(self, target: Path) -> None:
        if not is_stream(target):
            if not is_remote(target) and not target.resolve().parent.is_dir():
                raise InputError(f"{target}: no such folder as {target.parent}")
            self._through(target.resolve().with_name(f".{target.resolve().name}.shards"), target)
        elif not self.workers.room and self.task.format.suffix != ".parquet":
            self._join(self._direct_parts(), target)
        else:
            with TemporaryDirectory(prefix="lexspan.") as scratch:
                self._through(Path(scratch, "shards"), target)

    def _through(self, folder: Path, target: Path) -> None:
        """The folder is hidden, so that it is never read as input. It stays only if there is something to resume."""
        with holding(folder, target) as check:
            try:
                self._join(self._saved_parts(folder, check), target, folder)
            except BaseException:
                check()
                if not any(folder.glob("part-*")):
                    remove(folder)
                raise
            remove(folder)

    def _join(self, parts: Iterable[Path | bytes], target: Path, drafts: Path | None = None) -> None:
        coloured = isinstance(self.task.format, Text) and self.task.format.coloured
        with suppress(AllFailedError), open_output(target, drafts, coloured) as output:
            self.task.format.join(parts, output)
            if self.failures and not self.documents:
                raise AllFailedError

    def _shards(self, size: int) -> Iterator[Shard]:
        return Cutter(size, self.task.text_key, self.task.limits, self.workers).shards(self.files)

    def _direct_parts(self) -> Iterator[bytes]:
        """From a pipe, each line is answered before the next is read."""
        for shard in self._shards(0 if any(map(is_stream, self.files)) else self.task.job.shard_size):
            data, outcome = self.task.do(shard)
            if self._note(outcome, shard):
                yield data

    def _saved_parts(self, folder: Path, check: Check) -> Iterator[Path]:
        for shard, part, wait in ahead(self._started(folder), self.workers.room):
            try:
                outcome = wait()
            except WorkerDiedError as error:
                outcome = Outcome(
                    failures=[f"{piece.place}: its shard is left out, as {error}" for piece in shard.pieces]
                )
            check()
            if self._note(outcome, shard):
                yield part

    def _started(self, folder: Path) -> Iterator[UnderWay]:
        saved = {path.name for path in [*folder.iterdir(), *(folder / RECEIPTS).iterdir()]}
        settings, resumed = fingerprint([installed(), repr(self.task)]), False
        for number, shard in enumerate(self._shards(self.task.job.shard_size)):
            name = f"part-{number:07}-{fingerprint([settings, *(piece.key for piece in shard.pieces)])}"
            part, receipt = folder.absolute() / (name + self.task.format.suffix), folder.absolute() / RECEIPTS / name
            if receipt.name in saved and part.name in saved and (outcome := saved_outcome(part, receipt)):
                if not resumed:
                    log.info("going on from the finished shards in %s", folder)
                resumed = True
                yield UnderWay(shard, part, partial(replace, outcome))
            else:
                yield UnderWay(shard, part, self.workers.start(self.task.save, shard, part, receipt))

    def _note(self, outcome: Outcome, shard: Shard) -> bool:
        """Whether the shard has any output."""
        for message in outcome.warnings + outcome.failures:
            log.warning("%s", message)
        self.documents, self.failures = self.documents + outcome.documents, self.failures + len(outcome.failures)
        self.progress(shard.size)
        return outcome.documents > 0


@contextmanager
def holding(folder: Path, output: Path) -> Iterator[Check]:
    if folder.exists() and not all(OWN_FILE.fullmatch(x.name) or is_litter(x) for x in folder.iterdir()):
        raise InputError(f"{folder}: it holds files that lexspan did not write; choose a new or empty folder")
    (folder / RECEIPTS).mkdir(parents=True, exist_ok=True)
    with lock(folder / RECEIPTS / LOCK, output) as check:
        yield check


def remove(path: Path) -> None:
    if is_remote(path):
        cast(Any, path).fs.rm(cast(Any, path).path, recursive=True)
    elif path.is_dir():
        shutil.rmtree(path, ignore_errors=True)  # Windows keeps a lock's file while it is held
    else:
        path.unlink()
