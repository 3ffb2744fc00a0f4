"""What runs in a worker's process. Requests come on standard input, and pickled messages go to standard output."""

import faulthandler
import logging
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple

from lexspan.batch.logs import start_logging
from lexspan.text.errors import InputError, LexspanError

LAST_RESORT = 10  # seconds after its time at which a worker ends itself, in case its parent has been killed


class UnexpectedError(InputError):
    """A fault with one input that no check foresaw. Another try may succeed."""


class BugError(LexspanError):
    """A fault that no check foresaw, and that no single input is known to have caused."""


class Request(NamedTuple):
    work: Callable[[], Any]
    seconds: float  # for all of it or, with `left_out`, for each document
    left_out: dict[str, str] | None  # places to skip, and why. If not None, the parent is told of each place


class Parent(QueueHandler):
    """A worker's link to the process that started it. It is also a log handler, which sends the records there."""

    current: "Parent | None" = None  # in a worker
    request: Request

    def __init__(self) -> None:
        super().__init__(SimpleQueue())
        self._pipe, self._sending = os.fdopen(os.dup(1), "wb"), Lock()
        self._nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(self._nowhere, 1)  # or whatever a library prints would be taken for a message

    def send(self, kind: str, content: object) -> None:
        with self._sending:
            pickle.dump((kind, content), self._pipe)
            self._pipe.flush()

    def enqueue(self, record: logging.LogRecord) -> None:
        self.send("log", record)

    def tell(self, place: str | None) -> None:
        # Unlike a Python thread, this timer also runs while compiled code holds the GIL.
        faulthandler.dump_traceback_later(self.request.seconds + LAST_RESORT, exit=True, file=self._nowhere)
        self.send("at", place)

    def answer(self, request: bytes) -> None:
        self.request = pickle.loads(request)
        self.tell(None)
        try:
            self.send("result", self.request.work())
        except (LexspanError, OSError) as error:
            self.send("error", error)
        except BaseException as error:  # which the parent may be unable to unpickle
            self.send("error", BugError(f"lexspan failed ({described(error)})"))
        faulthandler.cancel_dump_traceback_later()
        del self.request


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends it to every process of a console
    parent = Parent.current = Parent()
    start_logging(parent)
    requests = SimpleQueue[bytes]()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:  # the parent has gone
            kill_group(os.getpid())

    Thread(target=listen, daemon=True).start()
    try:
        while True:
            parent.answer(requests.get())
    except BrokenPipeError:
        kill_group(os.getpid())


def kill_group(leader: int) -> None:
    if sys.platform == "win32":
        os.kill(leader, signal.SIGTERM)
    else:
        os.killpg(leader, signal.SIGKILL)


@contextmanager
def working_on(place: str) -> Iterator[None]:
    """Blames the input at this place for any exception in the block, and for a crash or a hang."""
    if (parent := Parent.current) and (left_out := parent.request.left_out) is not None:
        parent.tell(place)
        if place in left_out:
            raise UnexpectedError(f"{place}: {left_out[place]}")
    try:
        yield
    except (LexspanError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except MemoryError:
        raise UnexpectedError(f"{place}: there is not enough memory for it") from None
    except BaseException as error:  # a panic in a Rust library is no Exception
        raise UnexpectedError(f"{place}: lexspan failed on it ({described(error)})") from error


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
