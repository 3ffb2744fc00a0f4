"""Has shards done on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

from distributed import Client, Future, KilledWorker

from lexspan.batch.workers import RESUME, WAITING, Result, WorkerDiedError, Workers
from lexspan.text.errors import LexspanError

PATIENCE = 10  # seconds for the scheduler to answer, and for a worker to take the place of the last

log = logging.getLogger(__name__)


class Cluster(Workers):
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        if not self._threads():
            log.warning("%s: waiting for a worker", address)
            client.wait_for_workers(1)
        self.room = WAITING * self._threads()

    def start(self, function: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
        with self._connected():
            # As one callable, or Dask would search the arguments for tasks.
            future = self._client.submit(partial(function, *arguments), pure=False)
        return cast(Callable[[], Result], partial(self._result, future))

    def _result(self, future: "Future[Any]") -> Any:
        had_workers = True
        while True:
            try:
                return future.result(PATIENCE)
            except KilledWorker as error:
                raise WorkerDiedError from error
            except CancelledError as error:
                raise self._lost("scheduler") from error
            except TimeoutError:
                if future.done() and future.status != "finished":  # the work itself timed out
                    raise
                has_workers = self._threads() > 0
                if not has_workers and not had_workers:
                    raise self._lost("last worker") from None
                had_workers = has_workers

    def _threads(self) -> int:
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
        return LexspanError(f"{self._address}: the {what} is gone; {RESUME}")


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    for name in "distributed", "distributed.client", "asyncio":  # which tell of each loss with a traceback
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LexspanError(f"{address}: no Dask scheduler answers there ({str(error).splitlines()[0]})") from error
    with client:
        yield Cluster(client, address)
