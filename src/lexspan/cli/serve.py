"""lexspan serve"""

import argparse
import logging
import os
import socket
from ipaddress import ip_address

from lexspan.cli.options import add_device, add_encoder, add_labels, add_urgent, chosen_descriptions, count
from lexspan.evidence.highlighter import Highlighter
from lexspan.pipeline.jobs.highlight import Highlight
from lexspan.pipeline.jobs.split import Split
from lexspan.pipeline.loading import open_model
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra

TOKEN, SHORTEST_TOKEN = "LEXSPAN_TOKEN", 16

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = f"Serve a page and a JSON API. Beyond this machine, it needs a token in {TOKEN}."
    meaning = "a trained splitter or evidence model; may be given once for each"
    parser.add_argument("--model", action="append", default=[], metavar="DIR", help=meaning)
    add_labels(parser)
    add_urgent(parser)
    add_encoder(parser)
    add_device(parser)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes a free one (default: %(default)s)")
    meaning = "a name by which the server is reached; may be repeated"
    parser.add_argument("--allow-host", action="append", default=[], metavar="NAME", help=meaning)
    parser.add_argument("--max-request-size", type=count, default=50, metavar="N", help="in MB (default: %(default)s)")
    meaning = "seconds for which a client may stall (default: %(default)s)"
    parser.add_argument("--client-timeout", type=count, default=30, metavar="N", help=meaning)
    meaning = "seconds for a request's work (default: 60, and more for a large one, a neural model or OCR)"
    parser.add_argument("--timeout", type=count, metavar="N", help=meaning)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with needs_extra("serve", "lexspan serve"):
        from lexspan.web.app import Lanes, create_app
        from lexspan.web.guard import Guard
        from lexspan.web.memory import BodyMemory
        from lexspan.web.server import serve
    token = os.environ.get(TOKEN) or None
    with listening(arguments.host, arguments.port, token) as listener:
        memory = BodyMemory(arguments.max_request_size)
        split, highlight = jobs_for(arguments)
        lanes = Lanes(split, arguments.timeout)
        app = create_app(split, highlight, lanes, memory, needs_token=token is not None)
        hosts = frozenset(name.lower() for name in [*arguments.allow_host, arguments.host] if name != "127.0.0.1")
        guard = Guard(app, hosts, token, memory)
        host, port = listener.getsockname()[:2]
        log.info("open http://%s:%d (Ctrl+C stops it)", f"[{host}]" if ":" in host else host, port)
        try:
            serve(guard, listener, arguments.client_timeout)
        finally:
            lanes.stop()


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
    names = {isinstance(open_model(name, arguments.device), Highlighter): name for name in arguments.model}
    if len(names) < len(arguments.model):
        raise InputError("--model takes at most one splitter and one evidence model")
    if True in names and (arguments.labels or arguments.encoder):
        option = "--labels" if arguments.labels else "--encoder"
        raise InputError(f"{option} is for highlighting with no trained model, and --model names one")
    highlight = Highlight(
        model=names.get(True),
        device=arguments.device,
        descriptions=chosen_descriptions(arguments),
        encoder=arguments.encoder,
        urgent=tuple(arguments.urgent),
    )
    if highlight.urgent:
        highlight.highlighter.suggest("", urgent=highlight.urgent)  # refuses a label that the model lacks
    return Split(model=names.get(False), device=arguments.device), highlight
