"""Where shards are done: in this process, or in several."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from lexspan.batch.logs import start_logging
from lexspan.text.errors import LexspanError

WAITING = 3  # shards for each worker, so that none is idle while the oldest is awaited
RESUME = "a rerun goes on from the finished shards"

Result = TypeVar("Result")


class WorkerDiedError(LexspanError):
    """More than once, on the same work."""

    def __init__(self) -> None:
        super().__init__("its worker died, perhaps for want of memory")


class Workers:
    """This process alone."""

    room = 0  # how many shards may be under way

    def start(self, function: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
        """Returns what waits for the result."""
        return partial(function, *arguments)


class Processes(Workers):
    def __init__(self, jobs: int) -> None:
        self.room, self._jobs, self._threads = WAITING * jobs, jobs, max((os.cpu_count() or 1) // jobs, 1)
        self.pool = self._started(jobs)

    def _started(self, jobs: int) -> ProcessPoolExecutor:
        pool = process_pool(jobs, self._threads)
        with ctrl_c_ignored():
            for _ in range(jobs):
                pool.submit(int)
        return pool

    def start(self, function: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
        work = partial(function, *arguments)
        try:
            future = self.pool.submit(work)
        except BrokenExecutor:
            self.pool = self._started(self._jobs)
            future = self.pool.submit(work)
        return partial(self._result, future, work)

    def _result(self, future: Future[Result], work: Callable[[], Result]) -> Result:
        """A dead worker takes all work under way with it. So each is tried again alone, to tell which is to blame."""
        if not isinstance(future.exception(), BrokenExecutor):
            return future.result()
        alone = self._started(1)
        try:
            return alone.submit(work).result()
        except BrokenExecutor as error:
            raise WorkerDiedError from error
        finally:
            alone.shutdown(wait=False)


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    workers = Processes(jobs)
    try:
        yield workers
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        workers.pool.shutdown(cancel_futures=True)


def process_pool(processes: int, threads: int) -> ProcessPoolExecutor:
    """`threads` is for an encoder in each process."""
    return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), start_worker, (threads,))


@contextmanager
def ctrl_c_ignored() -> Iterator[None]:
    """A worker that is started within it inherits this, and so is deaf to Ctrl+C from its first moment."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def start_worker(threads: int) -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers it
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    start_logging()
