"""Keeps a second run out of an output."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event, Thread
from uuid import uuid4

from lexspan.files.locations import is_remote, remove
from lexspan.text.errors import LexspanError

BEAT = 1  # seconds between a lease's renewals
SILENCE = 6  # seconds without a renewal after which the holder is taken for dead

Check = Callable[[], None]  # raises if the lock has been lost


def lock(path: Path, output: Path) -> AbstractContextManager[Check]:
    taken = LexspanError(f"{output}: another run is writing there; wait for it, or choose another output")
    return lease(path, taken) if is_remote(path) else file_lock(path, taken)


@contextmanager
def file_lock(path: Path, taken: LexspanError) -> Iterator[Check]:
    """The operating system releases this lock if its process dies."""
    from filelock import FileLock, Timeout  # slow to import, and standard output never needs it

    try:
        held = FileLock(path).acquire(blocking=False)
    except Timeout as error:
        raise taken from error
    with held:
        yield lambda: None


@contextmanager
def lease(path: Path, taken: LexspanError) -> Iterator[Check]:
    """A lock for object storage, which has none of its own.

    The holder rewrites a file every second. A newcomer watches that file, and takes over only if it stays the same. So
    the machines' clocks need not agree.
    """
    token, ended, lost = uuid4().hex, Event(), Event()

    def read() -> str:
        with suppress(FileNotFoundError):
            return path.read_text()
        return ""

    def renew() -> None:
        for beat in count(1):
            if ended.wait(BEAT):
                return
            with suppress(Exception):  # if the store stays unreachable, the run's own writes fail
                if not read().startswith(token):
                    return lost.set()
                path.write_text(f"{token} {beat}")

    def check() -> None:
        if lost.is_set():
            raise taken

    found = read()
    for _ in range(SILENCE // BEAT if found else 0):
        time.sleep(BEAT)
        if read() not in (found, ""):
            raise taken
    path.write_text(token)
    time.sleep(BEAT)  # of two that start together, the later one wins
    if read() != token:
        raise taken
    renewing = Thread(target=renew, daemon=True)
    renewing.start()
    try:
        yield check
    finally:
        ended.set()
        renewing.join()
        if not lost.is_set():
            remove(path)
