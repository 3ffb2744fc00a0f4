"""Does a shard. The same code runs in the command, in a worker and on a cluster."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from lexspan.batch.formats import Format
from lexspan.batch.shards import Piece, Shard
from lexspan.batch.time_limits import time_limit
from lexspan.batch.worker_main import UnexpectedError, working_on
from lexspan.files.limits import LimitError, Limits
from lexspan.files.locations import is_remote
from lexspan.files.outputs import open_output
from lexspan.pipeline.item import Item, result_of
from lexspan.pipeline.jobs.job import Job
from lexspan.text.errors import InputError, MissingExtraError


@dataclass
class Outcome:
    documents: int = 0  # that are in the output
    size: int = 0  # of its saved part, in bytes
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_final: bool = True  # whether a rerun may reuse it: not after a failure that might not happen again
    earlier_ids: dict[str, int] = field(default_factory=dict)  # as its shard gave them
    ids: dict[str, int] = field(default_factory=dict)  # the documents with each id, up to the end of its shard

    def fail(self, message: str, is_final: bool) -> None:
        self.failures.append(message)
        self.is_final &= is_final

    def counted(self, item: Item, place: str) -> Item:
        """Numbers a document whose id has come before, so that its spans get ids of their own."""
        repeat = self.ids.get(item.name, 0)
        self.ids[item.name] = repeat + 1
        if repeat == 1:
            self.warnings.append(f"{place}: the id {item.name!r:.60} is repeated, so its rows' ids depend on the order")
        return item._replace(repeat=repeat)


@dataclass(frozen=True)
class Task:
    job: Job
    format: Format
    text_key: str
    limits: Limits
    ocr: bool = False
    timeout: int | None = field(default=None, repr=False)  # not in the repr, so a rerun may change it and resume

    def seconds_for(self, cost: int) -> float:
        return self.timeout or time_limit(cost, self.job.shard_size, self.ocr)

    def do(self, shard: Shard) -> tuple[bytes, Outcome]:
        data, outcome = self._done(shard)
        joined = BytesIO()
        joined.writelines(data)
        return joined.getvalue(), outcome

    def _done(self, shard: Shard) -> tuple[Iterable[bytes], Outcome]:
        self.job.check()
        results: list[tuple[str, Any]] = []  # each with its place
        outcome = Outcome(earlier_ids=shard.earlier_ids, ids=dict(shard.earlier_ids))
        for piece in shard.pieces:
            try:
                with working_on(piece.place):
                    results.extend(self._results(piece, outcome))
            except LimitError as error:
                outcome.fail(f"{error}; --{error.limit.replace('_', '-')} raises that limit", is_final=True)
            except (InputError, MissingExtraError) as error:  # a folder's other files need not wait for an extra
                outcome.fail(str(error), is_final=False)
        try:
            data = self._packed(results, shard)
        except Exception:
            results = [each for each in results if self._can_pack(each, shard, outcome)]
            data = self._packed(results, shard)
        outcome.documents = len(results)
        return data, outcome

    def _packed(self, results: list[tuple[str, Any]], shard: Shard) -> Iterable[bytes]:
        return self.format.packed([result for _, result in results], self.job, shard) if results else []

    def _can_pack(self, result: tuple[str, Any], shard: Shard, outcome: Outcome) -> bool:
        try:
            with working_on(result[0]):
                self._packed([result], shard)
        except InputError as error:
            outcome.fail(str(error), is_final=False)
            return False
        return True

    def _results(self, piece: Piece, outcome: Outcome) -> Iterator[tuple[str, Any]]:
        for found in piece.items(self.text_key, self.limits, self.ocr):
            if isinstance(found, InputError):
                outcome.fail(str(found), is_final=True)
                continue
            place, item = found
            if self.format.by_span:
                item = outcome.counted(item, place)
            try:
                with working_on(place):
                    result = result_of(self.job, item)
                    yield place, self.format.written(result)
                logged = (
                    () if item.columns is None else item.document.warnings
                )  # a row's were logged for its whole file
                outcome.warnings += [f"{place}: {warning}" for warning in result.warnings if warning not in logged]
            except UnexpectedError as error:
                outcome.fail(str(error), is_final=False)
            except InputError as error:
                outcome.fail(f"{place}: {error}", is_final=True)

    def save(self, shard: Shard, part: Path, receipt: Path) -> Outcome:
        """Does a shard and saves its part. A receipt is written last, and tells a rerun that the part is complete."""
        if not receipt.parent.is_dir():
            raise InputError(
                f"{receipt.parent}: a worker cannot see this folder; they all need the output's disk or store"
            )
        data, outcome = self._done(shard)
        if outcome.documents:
            outcome.size = write(part, data)
        if outcome.is_final:
            write(receipt, [json.dumps(asdict(outcome)).encode()])
        return outcome


def write(path: Path, data: Iterable[bytes]) -> int:
    """The file gets no permission that its folder lacks."""
    with open_output(path) as output:
        size = sum(map(output.write, data))
    if not is_remote(path):
        path.chmod(path.stat().st_mode & path.parent.stat().st_mode)
    return size


def saved_outcome(part: Path, receipt: Path) -> Outcome | None:
    """The outcome in a receipt, or None if the receipt or its part has been damaged since."""
    try:
        outcome = Outcome(**json.loads(receipt.read_bytes()))
    except ValueError:
        return None
    return outcome if outcome.size == part.stat().st_size else None
