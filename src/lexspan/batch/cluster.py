"""Runs shards on a Dask cluster."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, cast

from distributed import Client, Future, KilledWorker

from lexspan.batch.worker import Result, Worker, WorkerKilledError
from lexspan.batch.workers import RESUME, WAITING, Processes, WorkersLostError, without_culprits
from lexspan.text.errors import LexspanError

PATIENCE = 10  # seconds for the scheduler to answer, and for a worker to take the place of the last

log = logging.getLogger(__name__)


class Cluster(Processes):
    def __init__(self, address: str) -> None:
        super().__init__(1)
        for name in "distributed", "distributed.client", "asyncio":  # these log a traceback for each lost worker
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            client = Client(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise LexspanError(f"{address}: no Dask scheduler answers there ({cause})") from error
        self._client, self._address = client, address
        if not self._count_threads():
            log.warning("%s: waiting for a worker", address)
            client.wait_for_workers(1)
        self.room = WAITING * self._count_threads()

    def start(self, work: Callable[[], Result], seconds: float) -> Callable[[], Result]:
        with self._connected():
            # As one callable, or Dask would search the arguments for tasks.
            future = self._client.submit(partial(do_on_dask, work, seconds), pure=False)
        return cast(Callable[[], Result], partial(self._result, future))

    def stop(self) -> None:
        super().stop()
        self._client.close()

    def _result(self, future: "Future[Any]") -> Any:
        had_workers = True
        while True:
            try:
                return future.result(PATIENCE)
            except KilledWorker as error:
                raise WorkerKilledError from error
            except CancelledError as error:
                raise self._lost("scheduler") from error
            except TimeoutError:
                if future.done() and future.status != "finished":  # the work itself timed out
                    raise
                has_workers = self._count_threads() > 0
                if not has_workers and not had_workers:
                    raise self._lost("last worker") from None
                had_workers = has_workers

    def _count_threads(self) -> int:
        with self._connected():
            return sum(self._client.nthreads().values())

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a client that has lost its scheduler fails in many ways
            if self._client.status == "running" and not isinstance(error, OSError):
                raise
            raise self._lost("scheduler") from error

    def _lost(self, what: str) -> LexspanError:
        return WorkersLostError(f"{self._address}: the {what} is gone; {RESUME}")


def do_on_dask(work: Callable[[], Result], seconds: float) -> Result:
    """Runs the work in a subprocess, one for each Dask thread, so that no document can hang or crash a Dask worker."""
    return without_culprits(worker_of(threading.get_ident()), work, seconds)


@cache
def worker_of(thread: int) -> Worker:
    return Worker(os.cpu_count() or 1)
