"""Bounded queues of work. Slow kinds of work each have a lane and a process, so they hold up no other."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from typing import Any

from fastapi import HTTPException, Response

BUSY = "the server is busy; try again in a moment"


class Lane:
    def __init__(self, new_executor: Callable[[], Executor], room: int) -> None:
        self._new_executor, self._executor, self._room = new_executor, new_executor(), room

    async def answer(self, work: Callable[..., bytes], *arguments: Any) -> Response:
        if not self._room:
            raise HTTPException(429, BUSY, {"Retry-After": "1"})
        self._room -= 1
        executor = self._executor
        try:
            body = await asyncio.wrap_future(executor.submit(work, *arguments))
        except BrokenExecutor as error:
            if executor is self._executor:
                self._executor = self._new_executor()
            raise HTTPException(503, "the worker died, perhaps for want of memory; try again") from error
        finally:
            self._room += 1
        return Response(body, media_type="application/json")
