"""Takes shards through the workers in order, keeps the finished ones, and gathers the output."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lexspan.batch.cutting import Cutter, ahead
from lexspan.batch.formats import Stream, Text
from lexspan.batch.locks import Check, lock
from lexspan.batch.shards import Shard
from lexspan.batch.work import Outcome, Task, saved_outcome
from lexspan.batch.worker import Result, WorkerError
from lexspan.batch.workers import Workers, WorkersLostError
from lexspan.files.fingerprints import fingerprint, installed
from lexspan.files.locations import is_remote, remove
from lexspan.files.model_folder import is_litter
from lexspan.files.outputs import check_writable, is_stream, open_output
from lexspan.text.errors import InputError

RECEIPTS, LOCK = ".receipts", "lock"
PRIVATE = 0o700
BINARY = (".parquet", ".xlsx")
OWN_FILE = re.compile(rf"part-\d{{7,}}-[0-9a-f]{{12}}\.\w+|\.lexspan\.\w+|{RECEIPTS}")

log = logging.getLogger(__name__)


class AllFailedError(Exception):
    """Raised inside `open_output`, so that an earlier output is not replaced by an empty one."""


class UnderWay(NamedTuple):
    shard: Shard
    part: Path
    receipt: Path
    outcome: Callable[[], Outcome]


@dataclass
class Run:
    task: Task
    files: list[Path]
    workers: Workers
    progress: Callable[[int], object]
    documents: int = 0
    failures: int = 0
    ids: dict[str, int] = field(default_factory=dict)  # the documents so far with each id

    def to_folder(self, folder: Path) -> None:
        """Writes a file for each shard into the folder, and removes an earlier run's files that are not reused."""
        with self._holding(folder, folder) as check:
            names = {part.name for part in self._saved_parts(folder, check)}
            if self.documents or not self.failures:
                for path in list(folder.iterdir()):
                    if path.name != RECEIPTS and path.name not in names and OWN_FILE.fullmatch(path.name):
                        remove(path)

    def to_file(self, target: Path) -> None:
        if not is_stream(target):
            check_writable(target)
            self._through(target.resolve().with_name(f".{target.resolve().name}.shards"), target)
        elif isinstance(self.task.format, Stream) or not (self.workers.room or self.task.format.suffix == ".parquet"):
            self._join(self._direct_parts(), target)
        else:
            with TemporaryDirectory(prefix="lexspan.") as scratch:
                self._through(Path(scratch, "shards"), target)

    def _through(self, folder: Path, target: Path) -> None:
        """Saves the shards' parts in a hidden folder, then joins them.

        The folder stays only if the run is interrupted.
        """
        with self._holding(folder, target, private=True) as check:
            can_resume = False
            try:
                self._join(self._saved_parts(folder, check), target, folder)
            except (KeyboardInterrupt, SystemExit, WorkersLostError):
                can_resume = any(path.name.startswith("part-") for path in folder.iterdir())
                raise
            finally:
                self.workers.stop()
                check()
                if not can_resume:
                    remove(folder)

    @contextmanager
    def _holding(self, folder: Path, output: Path, private: bool = False) -> Iterator[Check]:
        """Locks a folder for parts. At the end, the drafts of any workers that were killed are removed."""
        if folder.exists() and not all(OWN_FILE.fullmatch(x.name) or is_litter(x) for x in folder.iterdir()):
            raise InputError(f"{folder}: it holds files that lexspan did not write; choose a new or empty folder")
        for each in folder, folder / RECEIPTS:
            each.mkdir(parents=True, exist_ok=True)
            if private and not is_remote(each):
                each.chmod(PRIVATE)
        with lock(folder / RECEIPTS / LOCK, output) as check:
            try:
                yield check
            finally:
                self.workers.stop()
                for draft in [] if is_remote(folder) else list(folder.glob("**/.lexspan.*")):
                    remove(draft)

    def _join(self, parts: Iterable[Path | bytes], target: Path, drafts: Path | None = None) -> None:
        kind = self.task.format
        exact = kind.suffix in BINARY or (isinstance(kind, Text) and kind.coloured)
        with suppress(AllFailedError), open_output(target, drafts, escaped=is_stream(target) and not exact) as output:
            kind.join(parts, output)
            if self.failures and not self.documents:
                raise AllFailedError

    def _shards(self, size: int) -> Iterator[Shard]:
        task = self.task
        return Cutter(size, task.text_key, task.limits, self.workers, task.seconds_for).shards(self.files)

    def _direct_parts(self) -> Iterator[bytes]:
        """Yields each shard's output without saving it. With no workers, a pipe is answered line by line."""
        by_line = not self.workers.room and any(map(is_stream, self.files))
        started = (
            (shard, self._start(self.task.do, shard))
            for shard in self._shards(0 if by_line else self.task.job.shard_size)
        )
        for shard, wait in ahead(started, self.workers.room):
            try:
                data, outcome = wait()
                if again := self._to_redo(shard, outcome):
                    data, outcome = self._start(self.task.do, again)()
            except WorkerError as error:
                data, outcome = b"", lost(shard, error)
            if self._note(outcome, shard):
                yield data

    def _saved_parts(self, folder: Path, check: Check) -> Iterator[Path]:
        for shard, part, receipt, wait in ahead(self._started(folder), self.workers.room):
            try:
                outcome = wait()
                if again := self._to_redo(shard, outcome):
                    outcome = self._start(self.task.save, again, part, receipt)()
            except WorkerError as error:
                outcome = lost(shard, error)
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
                yield UnderWay(shard, part, receipt, partial(replace, outcome))
            else:
                yield UnderWay(shard, part, receipt, self._start(self.task.save, shard, part, receipt))

    def _start(self, work: Callable[..., Result], shard: Shard, *paths: Path) -> Callable[[], Result]:
        return self.workers.start(partial(work, shard, *paths), self.task.seconds_for(shard.cost))

    def _to_redo(self, shard: Shard, outcome: Outcome) -> Shard | None:
        """The shard to run again, if it repeats a document id of an earlier shard.

        Its worker could not know of those.
        """
        earlier = {name: self.ids[name] for name in outcome.ids if name in self.ids}
        return None if earlier == outcome.earlier_ids else replace(shard, earlier_ids=earlier)

    def _note(self, outcome: Outcome, shard: Shard) -> bool:
        """Logs and counts a shard's outcome, and returns whether it has any output."""
        for message in outcome.warnings + outcome.failures:
            log.warning("%s", message)
        self.documents, self.failures = self.documents + outcome.documents, self.failures + len(outcome.failures)
        self.ids |= outcome.ids
        self.progress(shard.size)
        return outcome.documents > 0


def lost(shard: Shard, error: WorkerError) -> Outcome:
    """The outcome of a shard that ended its worker, though no single document was to blame."""
    return Outcome(failures=[f"{piece.place}: its shard is left out, as {error}" for piece in shard.pieces])
