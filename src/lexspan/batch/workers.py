"""Where shards are done: in this process, or in workers on this machine."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue

from lexspan.batch.worker import Result, Worker, WorkerError
from lexspan.text.errors import LexspanError

WAITING = 3  # shards for each worker, so that none is idle while the oldest is awaited
RESUME = "a rerun goes on from the finished shards"


class WorkersLostError(LexspanError):
    """The run was cut off through no fault of its own, so its shards are kept."""


class Workers:
    """Does all work in this process, so it cannot enforce a time limit. Subclasses use other processes."""

    room = 0  # how many shards may be under way

    def start(self, work: Callable[[], Result], seconds: float) -> Callable[[], Result]:
        """Returns a function that waits for the result."""
        return work

    def do_locally(self, work: Callable[[], Result], seconds: float) -> Result:
        """Does the work on this machine, and waits for its result."""
        return work()

    def stop(self) -> None:
        """Ends all work under way."""


class Processes(Workers):
    def __init__(self, jobs: int) -> None:
        self.room, self._threads = WAITING * jobs, ThreadPoolExecutor(jobs)
        self._workers = [Worker(max((os.cpu_count() or 1) // jobs, 1)) for _ in range(jobs)]
        self._local = Worker(1)
        self._idle = LifoQueue[Worker]()
        for worker in self._workers:
            self._idle.put(worker)

    def start(self, work: Callable[[], Result], seconds: float) -> Callable[[], Result]:
        return self._threads.submit(self._do, work, seconds).result

    def do_locally(self, work: Callable[[], Result], seconds: float) -> Result:
        return self._local.call(work, seconds)

    def stop(self) -> None:
        for worker in [*self._workers, self._local]:
            worker.stop()
        self._threads.shutdown(cancel_futures=True)

    def _do(self, work: Callable[[], Result], seconds: float) -> Result:
        worker = self._idle.get()
        try:
            return without_culprits(worker, work, seconds)
        finally:
            self._idle.put(worker)


def without_culprits(worker: Worker, work: Callable[[], Result], seconds: float) -> Result:
    """Does a shard, and leaves out each document that ends the worker.

    The first try is at full speed. In later ones the worker tells which document it is at.
    """
    left_out: dict[str, str] | None = None
    while True:
        try:
            return worker.call(work, seconds, left_out)
        except WorkerError as error:
            if left_out is None:
                left_out = {}
            elif error.place is None or error.place in left_out:
                raise
            else:
                left_out[error.place] = str(error)
