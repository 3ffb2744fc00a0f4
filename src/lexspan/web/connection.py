"""Closes the connection of a client that stalls. uvicorn would wait for it without end."""

import asyncio
import json

from uvicorn.protocols.http.h11_impl import H11Protocol

SLOWEST = 1000  # bytes a second
CHECKS = 10  # within the time that a client may stall
LAST_ANSWERS = 2  # seconds for which answers that are under way may delay a stop
TOO_SLOW = json.dumps({"detail": "the body came too slowly; --client-timeout allows more time"}).encode()
TIMED_OUT = (
    b"HTTP/1.1 408 Request Timeout\r\nconnection: close\r\ncontent-type: application/json\r\n"
    b"content-length: %d\r\n\r\n%b" % (len(TOO_SLOW), TOO_SLOW)
)


class Connection(H11Protocol):
    """While it is the client's turn to send or to read, it may fall `timeout_keep_alive` seconds behind SLOWEST."""

    _behind = 0.0  # seconds
    _received = 0  # bytes since the last check
    _unsent = 0  # bytes at the last check

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._pause = self.timeout_keep_alive / CHECKS
        self._timer = self.loop.call_later(self._pause, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._behind, self._unsent = 0, self.transport.get_write_buffer_size()
        super().on_response_complete()

    def shutdown(self) -> None:
        self._timer.cancel()
        self._timer = self.loop.call_later(LAST_ANSWERS, self.transport.abort)
        super().shutdown()

    def _check(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        moved = self._received + max(self._unsent - unsent, 0)
        self._received, self._unsent = 0, unsent
        answering = self.cycle and not self.cycle.more_body and not self.cycle.response_complete
        self._behind = 0 if answering and not unsent else max(self._behind + self._pause - moved / SLOWEST, 0)
        if self._behind <= self.timeout_keep_alive:
            self._timer = self.loop.call_later(self._pause, self._check)
            return
        if self.cycle and not self.cycle.response_started:
            self.transport.write(TIMED_OUT)
        self.transport.abort()  # close() would wait for the client to read
