"""Bounds the memory that the bodies of requests hold, each alone and all together."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from lexspan.files.limits import MB
from lexspan.web.lanes import BusyError

BODIES_AT_ONCE = 8  # of the largest size


@dataclass(eq=False)
class Body:
    size: int = 0
    is_whole: bool = False
    is_dropped: bool = False


class BodyMemory:
    """When the memory runs out, unfinished uploads are dropped, starting with the one silent for longest."""

    def __init__(self, max_request_size: int) -> None:
        self._largest = max_request_size * MB
        self._free = BODIES_AT_ONCE * self._largest
        self._unfinished: dict[Body, asyncio.Timeout] = {}  # in the order in which they were last heard

    @property
    def is_full(self) -> bool:
        """Whether a request of the largest size would be refused."""
        return self._free + sum(body.size for body in self._unfinished) < self._largest

    def check_size(self, size: int) -> None:
        if size > self._largest:
            raise HTTPException(413, f"a request may have at most {self._largest // MB} MB")

    @contextmanager
    def counting(self, receive: Receive) -> Iterator[Receive]:
        """Wraps `receive`, so that the body counts against the memory until the block ends."""
        body = Body()
        try:
            yield partial(self._receive, body, receive)
        finally:
            self._free += body.size

    async def _receive(self, body: Body, receive: Receive) -> Message:
        if body.is_whole:
            return await receive()
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as waiting:
                self._unfinished[body] = waiting
                try:
                    message = await receive()
                finally:
                    self._unfinished.pop(body, None)
        if body.is_dropped:
            raise BusyError
        size = len(message.get("body", b""))
        self.check_size(body.size + size)
        self._make_room(size)
        self._free -= size
        body.size += size
        body.is_whole = not message.get("more_body")
        return message

    def _make_room(self, size: int) -> None:
        while self._free < size:
            body = next((each for each in self._unfinished if each.size), None)
            if body is None:
                raise BusyError
            self._free += body.size
            body.size, body.is_dropped = 0, True
            self._unfinished.pop(body).reschedule(0)
