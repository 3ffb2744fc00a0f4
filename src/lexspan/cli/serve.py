"""lexspan serve"""

import argparse
import logging
import multiprocessing
import os
import socket
from ipaddress import ip_address

from lexspan.batch.jobs import Highlight, Split
from lexspan.cli.options import add_device, add_labels, chosen_descriptions, count
from lexspan.core.errors import InputError
from lexspan.core.extras import needs_extra
from lexspan.evidence.highlighter import Highlighter
from lexspan.loading import load

TOKEN, SHORTEST_TOKEN = "LEXSPAN_TOKEN", 16

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = f"Serve a page and a JSON API. Beyond this machine, it needs a token in {TOKEN}."
    meaning = "a trained splitter or evidence model; may be given once for each"
    parser.add_argument("--model", action="append", default=[], metavar="DIR", help=meaning)
    add_labels(parser)
    add_device(parser)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes a free one (default: %(default)s)")
    meaning = "a name by which the server is reached; may be repeated"
    parser.add_argument("--allow-host", action="append", default=[], metavar="NAME", help=meaning)
    parser.add_argument("--max-request-size", type=count, default=50, metavar="N", help="in MB (default: %(default)s)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with needs_extra("serve", "lexspan serve"):
        import uvicorn

        from lexspan.web.app import create_app
        from lexspan.web.guard import Guard
    token = os.environ.get(TOKEN) or None
    with listening(arguments.host, arguments.port, token) as listener:
        app = create_app(*jobs_for(arguments), needs_token=token is not None)
        hosts = frozenset(name.lower() for name in [*arguments.allow_host, arguments.host] if name != "127.0.0.1")
        guard = Guard(app, hosts, token, arguments.max_request_size)
        config = uvicorn.Config(guard, log_level="error", access_log=False, lifespan="off", ws="none")
        config.timeout_graceful_shutdown = 2
        host, port = listener.getsockname()[:2]
        log.info("open http://%s:%d (Ctrl+C stops it)", f"[{host}]" if ":" in host else host, port)
        try:
            uvicorn.Server(config).run([listener])
        finally:
            for worker in multiprocessing.active_children():
                worker.terminate()


def listening(host: str, port: int, token: str | None) -> socket.socket:
    if token is not None and (len(token) < SHORTEST_TOKEN or not token.isascii()):
        raise InputError(f"{TOKEN} must have at least {SHORTEST_TOKEN} characters, all of them ASCII")
    if not 0 <= port < 2**16:
        raise InputError(f"--port must be from 0 to 65535, not {port}")
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if token is None and not ip_address(address[0]).is_loopback:
            raise InputError(f"other machines can reach {host}, so set {TOKEN} to a long random secret first")
        listener = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on sockets of its own
    return listener


def jobs_for(arguments: argparse.Namespace) -> tuple[Split, Highlight]:
    """Each model is opened here, so that a bad one stops the start."""
    names = {isinstance(load(name, device=arguments.device), Highlighter): name for name in arguments.model}
    if len(names) < len(arguments.model):
        raise InputError("--model takes at most one splitter and one evidence model")
    if True in names and arguments.labels:
        raise InputError("--labels is for highlighting with no trained model, and --model names one")
    highlight = Highlight(model=names.get(True), device=arguments.device, descriptions=chosen_descriptions(arguments))
    return Split(model=names.get(False), device=arguments.device), highlight
