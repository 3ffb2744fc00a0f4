"""The HTTP server."""

import socket

import uvicorn

from lexspan.web.connection import LAST_ANSWERS, Connection
from lexspan.web.guard import Guard


class Server(uvicorn.Server):
    def __init__(self, guard: Guard, client_timeout: int) -> None:
        config = uvicorn.Config(guard, http=Connection, log_level="error", access_log=False, lifespan="off", ws="none")
        config.timeout_keep_alive = client_timeout
        config.timeout_graceful_shutdown = LAST_ANSWERS + 1  # by then each connection has closed itself
        super().__init__(config)
        self._guard = guard

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Left to itself, uvicorn would answer each waiting request with status 500, and log a traceback."""
        self._guard.stop()
        await super().shutdown(sockets)
