"""Takes shards through the workers in order, keeps the finished ones, and gathers the output."""

import logging
import re
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lexspan import __version__
from lexspan.batch.shards import Shard, shards_of
from lexspan.batch.work import Outcome, Task, read_receipt
from lexspan.batch.workers import InProcess, Workers
from lexspan.core.errors import InputError
from lexspan.core.fingerprints import fingerprint
from lexspan.core.outputs import is_stream, open_output
from lexspan.render.terminal import printable

RECEIPTS = ".receipts"
OWN_FILE = re.compile(rf"part-\d{{7,}}-[0-9a-f]{{12}}\.\w+|\.lexspan\.\w+|{RECEIPTS}")

log = logging.getLogger(__name__)


class AllFailedError(Exception):
    """Leaves an earlier output as it was."""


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
        names = {part.name for part in self._saved_parts(folder)}
        if self.documents or not self.failures:
            for path in folder.iterdir():
                if path.name not in {*names, RECEIPTS} and OWN_FILE.fullmatch(path.name):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()

    def to_file(self, target: Path) -> None:
        if not is_stream(target):
            if not target.resolve().parent.is_dir():
                raise InputError(f"{target}: no such folder as {target.parent}")
            folder = target.resolve().with_name(f".{target.name}.shards")  # hidden, so that it is never read as input
            folder.mkdir(exist_ok=True)
            try:
                self._join(self._saved_parts(folder), target, folder)
            except BaseException:
                if not any(folder.glob("part-*")):
                    shutil.rmtree(folder, ignore_errors=True)
                raise
            shutil.rmtree(folder)
        elif isinstance(self.workers.executor, InProcess) and self.task.format.suffix != ".parquet":
            self._join(self._direct_parts(), target)
        else:
            with TemporaryDirectory(prefix="lexspan.") as scratch:
                self._join(self._saved_parts(Path(scratch)), target)

    def _join(self, parts: Iterable[Path | bytes], target: Path, drafts: Path | None = None) -> None:
        try:
            with open_output(target, drafts) as output:
                self.task.format.join(parts, output)
                if self.failures and not self.documents:
                    raise AllFailedError
        except AllFailedError:
            pass

    def _shards(self, size: int) -> Iterator[Shard]:
        return shards_of(self.files, size, self.task.text_key, self.task.limits)

    def _direct_parts(self) -> Iterator[bytes]:
        """From a pipe, each line is answered before the next is read."""
        for shard in self._shards(self.task.job.shard_size if all(map(Path.is_file, self.files)) else 0):
            data, outcome = self.task.do(shard)
            if self._note(outcome, shard.size):
                yield data

    def _saved_parts(self, folder: Path) -> Iterator[Path]:
        if folder.exists() and not is_ours(folder):
            raise InputError(f"{folder}: it holds files that lexspan did not write; choose a new or empty folder")
        (folder / RECEIPTS).mkdir(parents=True, exist_ok=True)
        under_way: deque[tuple[Future[None] | None, Path, Path, int]] = deque()
        resumed = False

        def finished(most: int) -> Iterator[Path]:
            while len(under_way) > most:
                future, part, receipt, size = under_way.popleft()
                if future:
                    future.result()
                if self._note(read_receipt(receipt), size):
                    yield part

        for number, shard in enumerate(self._shards(self.task.job.shard_size)):
            name = f"part-{number:07}-{fingerprint([__version__, repr(self.task), shard.key])}"
            part, receipt = folder.absolute() / (name + self.task.format.suffix), folder.absolute() / RECEIPTS / name
            is_done = receipt.exists() and part.exists()
            if is_done and not resumed:
                log.info("going on from the finished shards in %s", folder)
                resumed = True
            future = None if is_done else self.workers.executor.submit(self.task.save, shard, part, receipt)
            under_way.append((future, part, receipt, shard.size))
            yield from finished(self.workers.room)
        yield from finished(0)

    def _note(self, outcome: Outcome, size: int) -> bool:
        """Whether the shard has any output."""
        for message in outcome.warnings + outcome.failures:
            log.warning("%s", printable(message))
        self.documents, self.failures = self.documents + outcome.documents, self.failures + len(outcome.failures)
        self.progress(size)
        return outcome.documents > 0


def is_ours(folder: Path) -> bool:
    return all(OWN_FILE.fullmatch(path.name) or path.name == ".DS_Store" for path in folder.iterdir())
