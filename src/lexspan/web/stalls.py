"""Hangs up on a client that stalls. uvicorn would wait without end for its request, or for it to read its answer."""

import asyncio
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SLOWEST = 1000  # bytes a second, for a request's body
PIECE = 2**16  # bytes of an answer that are sent at once
TOO_SLOW = "the body came too slowly; --client-timeout allows more time"


@dataclass
class Client:
    connection: socket.socket
    timeout: int
    _timer: asyncio.TimerHandle | None = None

    def start_clock(self) -> None:
        self.stop_clock()
        self._timer = asyncio.get_running_loop().call_later(self.timeout, self._hang_up)

    def stop_clock(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _hang_up(self) -> None:
        with suppress(OSError):  # it is closed already
            self.connection.shutdown(socket.SHUT_RDWR)


class Listener(socket.socket):
    """Starts each client's clock when it connects, since an app hears of it only once its headers have come."""

    def __init__(self, listening: socket.socket, client_timeout: int) -> None:
        super().__init__(fileno=listening.detach())
        self.client_timeout = client_timeout
        self.clients = WeakValueDictionary[tuple[str, int], Client]()  # each is kept by its clock or its request

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        client = self.clients[address[:2]] = Client(connection, self.client_timeout)
        client.start_clock()
        return connection, address


@dataclass
class StallWatch:
    """Stops a client's clock while its request is read and worked on, and restarts it with each piece of the answer."""

    app: ASGIApp
    listener: Listener

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = self.listener.clients.get(scope["client"])  # asyncio on Windows accepts without the listener
        if client:
            client.stop_clock()

        async def send_in_pieces(message: Message) -> None:
            body = message.get("body", b"")
            for start in range(0, len(body) or 1, PIECE):
                if client:
                    client.start_clock()
                more = start + PIECE < len(body) or message.get("more_body", False)
                await send({**message, "body": body[start : start + PIECE], "more_body": more} if body else message)

        await self.app(scope, paced(receive, self.listener.client_timeout), send_in_pieces)


def paced(receive: Receive, timeout: int) -> Receive:
    """Refuses a body that falls `timeout` seconds behind the slowest pace."""
    deadline: float | None = time.monotonic() + timeout

    async def receive_in_time() -> Message:
        nonlocal deadline
        if deadline is None:  # the body is whole
            return await receive()
        try:
            async with asyncio.timeout(deadline - time.monotonic()):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, TOO_SLOW, {"Connection": "close"}) from None
        earned = min(deadline + len(message.get("body", b"")) / SLOWEST, time.monotonic() + timeout)
        deadline = earned if message.get("more_body") else None
        return message

    return receive_in_time
