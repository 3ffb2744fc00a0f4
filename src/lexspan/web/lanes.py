"""Bounded queues of work. Each kind of work has a lane with workers of its own, so it holds up no other kind."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from lexspan.batch.worker import Worker

PATIENCE = 1  # seconds that a request waits for a worker before another is added
GRACE = 5  # seconds that work may go on after its client has left: a new worker would take as long to load its model


class BusyError(HTTPException):
    def __init__(self) -> None:
        super().__init__(429, "the server is busy; try again in a moment", {"Retry-After": "1"})


class Lane:
    """It starts with one worker, and adds more as requests have to wait. `room` counts those at work or waiting."""

    def __init__(self, room: int, most_workers: int, threads: int = 1) -> None:
        self._room, self._most_workers, self._threads = room, most_workers, threads
        self._workers: list[Worker] = []
        self._idle: list[Worker] = []  # the last to have worked is taken first, as it has its model loaded
        self._turn, self._callers = asyncio.Semaphore(0), ThreadPoolExecutor(most_workers)
        self._add_worker()

    @property
    def is_full(self) -> bool:
        return not self._room

    @property
    def is_occupied(self) -> bool:
        """Whether a new request would have to wait for other work to end."""
        return len(self._workers) == self._most_workers and not self._idle

    async def answer(
        self, request: Request, work: Callable[[], bytes], seconds: float, media_type: str = "application/json"
    ) -> Response:
        if self.is_full:
            raise BusyError
        self._room -= 1
        try:
            async with self._worker_for(request) as worker, until_client_leaves(request, GRACE):
                body = await asyncio.wrap_future(self._callers.submit(worker.call, work, seconds))
        finally:
            self._room += 1
        return Response(body, media_type=media_type)

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()

    @asynccontextmanager
    async def _worker_for(self, request: Request) -> AsyncIterator[Worker]:
        impatience = asyncio.get_running_loop().call_later(PATIENCE, self._add_worker)
        try:
            async with until_client_leaves(request, grace=0):
                await self._turn.acquire()
        finally:
            impatience.cancel()
        worker = self._idle.pop()
        try:
            yield worker
        except (ClientDisconnect, asyncio.CancelledError):  # nobody waits for its work
            worker.stop()
            self._workers.remove(worker)
            self._add_worker()
            raise
        finally:
            if worker in self._workers:
                self._idle.append(worker)
                self._turn.release()

    def _add_worker(self) -> None:
        if len(self._workers) < self._most_workers:
            self._workers.append(worker := Worker(self._threads))
            self._idle.insert(0, worker)
            self._turn.release()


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
