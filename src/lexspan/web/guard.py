"""Checks each request before the app sees it: its host, its origin, its token and its size."""

import asyncio
import logging
import traceback
from contextlib import suppress
from dataclasses import dataclass
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexspan.web.memory import BodyMemory

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; style-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
CHALLENGE = {"WWW-Authenticate": "Bearer"}

log = logging.getLogger(__name__)


@dataclass
class Guard:
    app: ASGIApp
    hosts: frozenset[str]  # names that the server may be reached by, beside localhost
    token: str | None
    memory: BodyMemory

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_answered = False

        async def with_headers(message: Message) -> None:
            nonlocal is_answered
            if message["type"] == "http.response.start":
                is_answered = True
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        try:
            self._check(scope["path"], Headers(scope=scope))
            with self.memory.counting(receive) as counted:
                await self.app(scope, counted, with_headers)
        except HTTPException as error:
            await JSONResponse({"detail": error.detail}, error.status_code, error.headers)(scope, receive, with_headers)
        except asyncio.CancelledError:  # by a stop, which uvicorn would answer with status 500
            if not is_answered:
                await JSONResponse({"detail": "the server was stopped"}, 503)(scope, receive, with_headers)
        except Exception as error:  # the app has answered 500. The message is left out, as it may quote the text
            log.error("%s%s", "".join(traceback.format_tb(error.__traceback__)), type(error).__name__)

    def _check(self, path: str, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(name_in(f"//{host}")):
            raise HTTPException(400, "the Host header names another site; --allow-host adds a name")
        if origin is not None and origin.partition("://")[2] != host and name_in(origin) not in self.hosts:
            raise HTTPException(403, "the Origin header names another site")
        if self.token and path.startswith("/v1"):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer":
                raise HTTPException(401, "this server needs its token, as 'Authorization: Bearer TOKEN'", CHALLENGE)
            if not compare_digest(given.encode("latin-1"), self.token.encode()):
                raise HTTPException(401, "that is not this server's token", CHALLENGE)
        self.memory.check_size(int(headers.get("content-length", 0)))

    def _is_ours(self, name: str) -> bool:
        """Against DNS rebinding: another site can point a name of its own at this server, but not an IP address."""
        with suppress(ValueError):
            return ip_address(name).is_loopback or self.token is not None
        return name == "localhost" or name in self.hosts


def name_in(url: str) -> str:
    with suppress(ValueError):
        return urlsplit(url).hostname or ""
    return ""
