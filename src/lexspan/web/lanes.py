"""Bounded queues of work. Slow kinds of work each have a lane and a process, so they hold up no other."""

import asyncio
import multiprocessing
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect
from tqdm import tqdm

from lexspan.batch.workers import ctrl_c_ignored, process_pool

THREADS = 4
GRACE = 5  # seconds that work may go on after its client has left: a new worker would take as long to load its model
Work = Callable[[], bytes]


class BusyError(HTTPException):
    def __init__(self) -> None:
        super().__init__(429, "the server is busy; try again in a moment", {"Retry-After": "1"})


class Lane(ABC):
    def __init__(self, room: int) -> None:
        self._room = room

    @property
    def is_full(self) -> bool:
        return not self._room

    async def answer(self, request: Request, work: Callable[..., bytes], *arguments: Any) -> Response:
        if self.is_full:
            raise BusyError
        self._room -= 1
        try:
            return Response(await self._do(partial(work, *arguments), request), media_type="application/json")
        finally:
            self._room += 1

    @abstractmethod
    async def _do(self, work: Work, request: Request) -> bytes: ...


class ThreadLane(Lane):
    """Drops the waiting work of a client who has left. A thread cannot be ended, so this is for short work."""

    def __init__(self, room: int) -> None:
        super().__init__(room)
        self._executor = ThreadPoolExecutor(THREADS)

    async def _do(self, work: Work, request: Request) -> bytes:
        async with until_client_leaves(request, grace=0):
            return await asyncio.wrap_future(self._executor.submit(work))


class Worker(NamedTuple):
    executor: Executor
    pid: int


class ProcessLane(Lane):
    """Does one piece of work at a time, and drops that of a client who has left."""

    def __init__(self, room: int, threads: int) -> None:
        super().__init__(room)
        self._threads, self._turn = threads, asyncio.Lock()
        self._worker: Worker | None = None

    async def _do(self, work: Work, request: Request) -> bytes:
        async with until_client_leaves(request, grace=0):
            await self._turn.acquire()
        try:
            worker = await self._live_worker()
            async with until_client_leaves(request, GRACE):
                return await asyncio.wrap_future(worker.executor.submit(work))
        except ClientDisconnect:
            self._end_worker()
            raise
        except BrokenExecutor as error:
            self._worker = None
            raise HTTPException(503, "the worker died, perhaps for want of memory; try again") from error
        finally:
            self._turn.release()

    async def _live_worker(self) -> Worker:
        """Asks the worker first. To try the work again would repeat the kind that kills a worker."""
        if self._worker:
            with suppress(BrokenExecutor):
                await asyncio.wrap_future(self._worker.executor.submit(int))
                return self._worker
        self._worker = await new_worker(self._threads)
        return self._worker

    def _end_worker(self) -> None:
        for process in multiprocessing.active_children():
            if self._worker and process.pid == self._worker.pid:
                process.terminate()
        self._worker = None


async def new_worker(threads: int) -> Worker:
    executor = process_pool(1, threads)
    with ctrl_c_ignored():
        started = executor.submit(prepare_worker)
    return Worker(executor, await asyncio.wrap_future(started))


def prepare_worker() -> int:
    """Gives its pid. A progress bar's usual lock is a semaphore, whose leak is reported when the worker is ended."""
    tqdm.set_lock(threading.RLock())
    return os.getpid()


@asynccontextmanager
async def until_client_leaves(request: Request, grace: float) -> AsyncIterator[None]:
    """Breaks off its block with ClientDisconnect, so many seconds after the client has gone."""

    async def watch(timeout: asyncio.Timeout) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        timeout.reschedule(asyncio.get_running_loop().time() + grace)

    try:
        async with asyncio.timeout(None) as timeout:
            watching = asyncio.create_task(watch(timeout))
            try:
                yield
            finally:
                watching.cancel()
    except TimeoutError:
        raise ClientDisconnect from None
