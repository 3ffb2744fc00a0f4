"""The HTTP server."""

import socket

import uvicorn

from lexspan.web.guard import Guard
from lexspan.web.stalls import Listener, StallWatch

LAST_ANSWERS = 2  # seconds for which requests that are under way may delay a stop


def serve(guard: Guard, listening: socket.socket, client_timeout: int) -> None:
    """Until Ctrl+C or SIGTERM."""
    with Listener(listening, client_timeout) as listener:
        config = uvicorn.Config(
            StallWatch(guard, listener),
            loop="asyncio",  # uvloop would accept connections without the listener
            ws="none",
            lifespan="off",
            proxy_headers=False,  # a client is known by the address of its connection
            log_level="critical",
            access_log=False,
            timeout_keep_alive=client_timeout,
            timeout_graceful_shutdown=LAST_ANSWERS,
        )
        uvicorn.Server(config).run([listener])
