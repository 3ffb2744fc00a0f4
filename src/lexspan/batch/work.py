"""The one function that does a shard, wherever it runs."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from lexspan.batch.formats import Format
from lexspan.batch.shards import Piece, Shard
from lexspan.batch.time_limits import time_limit
from lexspan.batch.worker_main import UnexpectedError, working_on
from lexspan.files.limits import LimitError, Limits
from lexspan.files.locations import is_remote
from lexspan.files.outputs import open_output
from lexspan.pipeline.jobs import Job
from lexspan.text.errors import InputError, MissingExtraError


@dataclass
class Outcome:
    documents: int = 0  # that are in the output
    size: int = 0  # of its saved part, in bytes
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_final: bool = True  # unless something failed that might not fail again, though the input is the same

    def fail(self, message: str, is_final: bool) -> None:
        self.failures.append(message)
        self.is_final &= is_final


@dataclass(frozen=True)
class Task:
    job: Job
    format: Format
    text_key: str
    limits: Limits
    ocr: bool = False
    timeout: int | None = field(default=None, repr=False)  # a rerun with another may keep the finished shards

    def seconds_for(self, cost: int) -> float:
        return self.timeout or time_limit(cost, self.job.shard_size, self.ocr)

    def do(self, shard: Shard) -> tuple[bytes, Outcome]:
        self.job.check()
        results: list[Any] = []
        outcome = Outcome()
        for piece in shard.pieces:
            try:
                with working_on(piece.place):
                    results.extend(self._results(piece, outcome))
            except LimitError as error:
                outcome.fail(f"{error}; --{error.limit.replace('_', '-')} raises that limit", is_final=True)
            except (InputError, MissingExtraError) as error:  # a folder's other files need not wait for an extra
                outcome.fail(str(error), is_final=False)
        outcome.documents = len(results)
        return self.format.packed(results, self.job, shard) if results else b"", outcome

    def _results(self, piece: Piece, outcome: Outcome) -> Iterator[Any]:
        for found in piece.items(self.text_key, self.limits, self.ocr):
            if isinstance(found, InputError):
                outcome.fail(str(found), is_final=True)
                continue
            place, item = found
            try:
                with working_on(place):
                    yield self.format.result(self.job, item, self.job.find(item.document))
                outcome.warnings += [f"{place}: {warning}" for warning in item.document.warnings]
            except UnexpectedError as error:
                outcome.fail(str(error), is_final=False)
            except InputError as error:
                outcome.fail(f"{place}: {error}", is_final=True)

    def save(self, shard: Shard, part: Path, receipt: Path) -> Outcome:
        """The receipt comes last, and says that the part is whole and need not be done again."""
        if not receipt.parent.is_dir():
            raise InputError(
                f"{receipt.parent}: a worker cannot see this folder; they all need the output's disk or store"
            )
        data, outcome = self.do(shard)
        if outcome.documents:
            outcome.size = write(part, data)
        if outcome.is_final:
            write(receipt, json.dumps(asdict(outcome)).encode())
        return outcome


def write(path: Path, data: bytes) -> int:
    """The file allows no more than its folder does."""
    with open_output(path) as output:
        output.write(data)
    if not is_remote(path):
        path.chmod(path.stat().st_mode & path.parent.stat().st_mode)
    return len(data)


def saved_outcome(part: Path, receipt: Path) -> Outcome | None:
    """None if either has been damaged since it was written."""
    try:
        outcome = Outcome(**json.loads(receipt.read_bytes()))
    except ValueError:
        return None
    return outcome if outcome.size == part.stat().st_size else None
