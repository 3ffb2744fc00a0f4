"""Writes a result whole or not at all."""

import gzip
import lzma
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from lexspan.files.locations import is_remote
from lexspan.text.errors import InputError

STDOUT = Path("-")
DESCRIPTORS = {"/dev/stdout": 1, "/dev/stderr": 2}
CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)|\xc2[\x80-\x9f]")  # in UTF-8


def encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # a lone surrogate becomes its JSON escape


def without_surrogates(text: str) -> str:
    """Of the same length, for libraries that take only valid Unicode."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def without_controls(data: bytes) -> bytes:
    """What a terminal would obey becomes its JSON escape."""
    return CONTROL.sub(lambda found: rb"\u%04x" % found[0][-1], data)


class Terminal(BufferedIOBase):
    def __init__(self, screen: BufferedIOBase) -> None:
        self._screen = screen

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        self._screen.write(without_controls(bytes(data)))
        self._screen.flush()
        return len(data)


def descriptor_of(path: Path) -> int | None:
    """Of "-", or of a name such as /dev/stdout for a file that is open already."""
    if is_remote(path):
        return None
    if numbered := re.fullmatch(r"/(?:dev|proc/self)/fd/(\d+)", str(path)):
        return int(numbered[1])
    if path.is_symlink() and path.exists() and str(path) not in DESCRIPTORS:
        return descriptor_of(path.absolute().parent / path.readlink())
    return 1 if path == STDOUT else DESCRIPTORS.get(str(path))


def is_stream(path: Path) -> bool:
    """An open file, a pipe or a device, which must not be replaced."""
    return descriptor_of(path) is not None or (path.exists() and not path.is_file())


def is_terminal(path: Path) -> bool:
    return (descriptor := descriptor_of(path)) is not None and os.isatty(descriptor)


@contextmanager
def open_output(path: Path, drafts: Path | None = None, coloured: bool = False) -> Iterator[BufferedIOBase]:
    """Standard output for "-". A file appears, compressed if it ends in .gz or .xz, only if the block succeeds.

    Until then it is a draft in the folder `drafts`, or else beside it. Only a `coloured` output may steer a terminal.
    """
    with open_stream(path) if is_stream(path) else open_draft(path, drafts) as file, packing(file, path) as output:
        yield Terminal(output) if output.isatty() and not coloured else output


def open_stream(path: Path) -> AbstractContextManager[BufferedIOBase]:
    descriptor = descriptor_of(path)
    if descriptor == 1:
        return nullcontext(cast(BufferedIOBase, sys.stdout.buffer))
    return path.open("wb") if descriptor is None else open(descriptor, "wb", closefd=False)


@contextmanager
def open_draft(path: Path, drafts: Path | None) -> Iterator[BufferedIOBase]:
    target, remote = path.resolve(), is_remote(path)
    if not remote and not target.parent.is_dir():
        raise InputError(f"{path}: no such folder as {path.parent}")
    with TemporaryDirectory(prefix=".lexspan.", dir=None if remote else drafts or target.parent) as scratch:
        draft = Path(scratch, target.name)
        with draft.open("wb") as file:
            yield file
        if remote:
            cast(Any, target).fs.put_file(str(draft), cast(Any, target).path)
            return
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def packing(file: Any, path: Path) -> AbstractContextManager[BufferedIOBase]:
    if path.suffix.lower() == ".gz":
        return gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0)
    return lzma.open(file, "wb", preset=1) if path.suffix.lower() == ".xz" else nullcontext(file)
