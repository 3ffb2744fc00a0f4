"""A process that does work for this one. Work that crashes or overruns ends that process, and nothing else."""

import logging
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from threading import Lock, Thread
from typing import Any, TypeVar

from lexspan.batch.worker_main import Request, kill_group
from lexspan.text.errors import LexspanError

COMMAND = [sys.executable, "-P", "-c", "from lexspan.batch.worker_main import main; main()"]
CHECK_EVERY = 0.2  # seconds

Result = TypeVar("Result")


class WorkerError(LexspanError):
    """The worker ended before its work did."""

    place: str | None = None  # of the document that it was at, if it was asked to tell


class WorkerKilledError(WorkerError):
    """The worker was killed from outside, so the input need not be at fault."""

    def __init__(self, message: str = "its worker died, perhaps for want of memory") -> None:
        super().__init__(message)


class Worker:
    """A subprocess that starts at the first call, and again after it has died.

    `threads` limits an encoder's threads.
    """

    def __init__(self, threads: int) -> None:
        self._settings = {"OMP_NUM_THREADS": str(threads), **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._is_stopped = Lock(), False
        self._deadline, self._has_begun = inf, False

    def call(self, work: Callable[[], Result], seconds: float, left_out: dict[str, str] | None = None) -> Result:
        """Returns or raises what `work` does. The other arguments are those of a `Request`."""
        request, was_idle = pickle.dumps(Request(work, seconds, left_out)), self._process is not None
        try:
            is_error, result = self._exchange(request, seconds)
        except WorkerKilledError:
            if self._has_begun or not was_idle:
                raise
            is_error, result = self._exchange(request, seconds)  # it had died while idle
        if is_error:
            raise result
        return result  # type: ignore[no-any-return]

    def stop(self) -> None:
        """Kills the process, and starts no other. Any thread may do so, and a call under way then fails."""
        with self._lock:
            self._is_stopped = True
        self._end()

    def _exchange(self, request: bytes, seconds: float) -> tuple[bool, Any]:
        process, place = self._started(), None
        assert process.stdin and process.stdout
        self._deadline, self._has_begun = time.monotonic() + seconds, False
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            while True:
                match pickle.load(process.stdout):
                    case "at", place:
                        self._deadline, self._has_begun = time.monotonic() + seconds, True
                    case "log", record:
                        logging.getLogger(record.name).handle(record)
                    case kind, result:
                        return kind == "error", result
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()
            process.stdout.close()
            with suppress(OSError):  # if a part of the request is still in its buffer
                process.stdin.close()
            error = self._cause(process.wait(), seconds)
            error.place = place
            raise error from None
        finally:
            self._deadline = inf

    def _cause(self, status: int, seconds: float) -> WorkerError:
        if time.monotonic() > self._deadline:
            return WorkerError(f"it was given up after {seconds:.0f} seconds; --timeout allows more time")
        if status >= 0 or -status in (signal.SIGKILL, signal.SIGTERM):
            return WorkerKilledError()
        return WorkerError(f"it crashed its worker ({signal.strsignal(-status)})")

    def _started(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._is_stopped:
                raise WorkerKilledError
            if self._process is None:
                # Its own session keeps Ctrl+C from it, and lets us kill it together with its children, such as OCR.
                self._process = subprocess.Popen(
                    COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=self._settings, start_new_session=True
                )
                Thread(target=self._watch, args=[self._process], daemon=True).start()
            return self._process

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        while self._process is process:
            if time.monotonic() > self._deadline:
                self._end()
            time.sleep(CHECK_EVERY)

    def _end(self) -> None:
        with self._lock:
            if process := self._process:
                self._process = None
                with suppress(OSError):
                    kill_group(process.pid)
                process.wait()
