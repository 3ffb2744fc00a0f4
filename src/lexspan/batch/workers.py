"""Where shards are done: in this process, in several, or on Dask."""

import logging
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from threading import Thread
from typing import Any

from lexspan.core.errors import LexspanError
from lexspan.core.extras import needs_extra
from lexspan.core.logs import start_logging

WAITING = 3  # shards for each worker, so that none is idle while the oldest is awaited
DIED = "a worker died, perhaps for want of memory; the finished shards are kept, and a rerun goes on from them"

log = logging.getLogger(__name__)


@dataclass
class Workers:
    executor: Executor
    room: int  # how many shards may be under way


class InProcess(Executor):
    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*arguments, **keywords))
        return future


def workers_for(jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return cluster(scheduler)
    return processes(jobs) if jobs > 1 else nullcontext(Workers(InProcess(), 0))


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    pool = process_pool(jobs, max((os.cpu_count() or 1) // jobs, 1))
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # a worker inherits this while it starts
    for _ in range(jobs):
        pool.submit(int)
    signal.signal(signal.SIGINT, handler)
    try:
        yield Workers(pool, WAITING * jobs)
    except BrokenExecutor as error:
        raise LexspanError(DIED) from error
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def process_pool(processes: int, threads: int) -> ProcessPoolExecutor:
    """`threads` is for PyTorch in each process."""
    return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), start_worker, (threads,))


def start_worker(threads: int) -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers it
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    start_logging()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    with needs_extra("dask", "--scheduler"):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LexspanError(f"{address}: no Dask scheduler answers there ({str(error).splitlines()[0]})") from error
    with client:
        if not client.nthreads():
            log.warning("%s: waiting for a worker", address)
            client.wait_for_workers(1)
        room = WAITING * sum(client.nthreads().values())
        try:
            yield Workers(client.get_executor(pure=False), room)
        except KilledWorker as error:
            raise LexspanError(DIED) from error
        except CancelledError as error:
            raise LexspanError(f"{address}: the scheduler is gone; a rerun goes on from the finished shards") from error
