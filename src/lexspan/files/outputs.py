"""Writes a result whole or not at all."""

import gzip
import lzma
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from lexspan.files.locations import is_remote
from lexspan.text.errors import InputError

STDOUT = Path("-")
DESCRIPTORS = {"/dev/stdout": 1, "/dev/stderr": 2}
# The control characters that a terminal would obey, in UTF-8. Tabs, line feeds and page breaks are harmless.
C0_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x20), 0x7F])
OTHER_CONTROLS = rb"\r(?!\n)", rb"\xc2[\x80-\x9f]"


def encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # a lone surrogate becomes its JSON escape


def without_surrogates(text: str) -> str:
    """Replaces each lone surrogate with U+FFFD, for libraries that take only valid Unicode."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def without_controls(data: bytes) -> bytes:
    """Replaces each control character with its JSON escape."""
    has_c0 = len(data.translate(None, C0_CONTROLS)) < len(data)  # many times as fast as a search
    for pattern in [b"[%b]" % C0_CONTROLS] * has_c0 + [*OTHER_CONTROLS]:
        data = re.sub(pattern, lambda found: rb"\u%04x" % found[0][-1], data)
    return data


class Escaping(BufferedIOBase):
    def __init__(self, output: BufferedIOBase) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        self._output.write(without_controls(bytes(data)))
        self._output.flush()
        return len(data)


def descriptor_of(path: Path) -> int | None:
    """The file descriptor that "-" or a name such as /dev/stdout stands for. None for any other path."""
    if is_remote(path):
        return None
    if numbered := re.fullmatch(r"/(?:dev|proc/self)/fd/(\d+)", str(path)):
        return int(numbered[1])
    if path.is_symlink() and path.exists() and str(path) not in DESCRIPTORS:
        return descriptor_of(path.absolute().parent / path.readlink())
    return 1 if path == STDOUT else DESCRIPTORS.get(str(path))


def is_stream(path: Path) -> bool:
    """Whether it is standard output, a pipe or a device. Those are written directly, and never replaced by a draft."""
    return descriptor_of(path) is not None or (path.exists() and not path.is_file())


def is_terminal(path: Path) -> bool:
    return (descriptor := descriptor_of(path)) is not None and os.isatty(descriptor)


@contextmanager
def open_output(path: Path, drafts: Path | None = None, escaped: bool | None = None) -> Iterator[BufferedIOBase]:
    """Standard output for "-". A file appears, compressed if it ends in .gz or .xz, only if the block succeeds.

    Until then it is a private draft in the folder `drafts`, or else beside it. If `escaped`, control characters are
    written as escapes. By default they are so on a terminal.
    """
    with open_stream(path) if is_stream(path) else open_draft(path, drafts) as file, packing(file, path) as output:
        yield Escaping(output) if (output.isatty() if escaped is None else escaped) else output


def write_text(pieces: Iterable[str], path: Path) -> None:
    with open_output(path) as output:
        output.writelines(map(encoded, pieces))


def open_stream(path: Path) -> AbstractContextManager[BufferedIOBase]:
    descriptor = descriptor_of(path)
    if descriptor == 1:
        return nullcontext(cast(BufferedIOBase, sys.stdout.buffer))
    return path.open("wb") if descriptor is None else open(descriptor, "wb", closefd=False)


def check_writable(path: Path) -> None:
    """Refuses a missing folder or a read-only file. Renaming a draft would otherwise replace a read-only file."""
    if is_remote(path):
        return
    if not path.resolve().parent.is_dir():
        raise InputError(f"{path}: no such folder as {path.parent}")
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(f"{path}: this file is read-only; choose another name, or make it writable")


@contextmanager
def open_draft(path: Path, drafts: Path | None) -> Iterator[BufferedIOBase]:
    check_writable(path)
    target, remote = path.resolve(), is_remote(path)
    with TemporaryDirectory(prefix=".lexspan.", dir=None if remote else drafts or target.parent) as scratch:
        draft = Path(scratch, target.name)
        with draft.open("wb") as file:
            if not remote and target.exists():
                copy_access(target, draft)
            yield file
        if remote:
            cast(Any, target).fs.put_file(str(draft), cast(Any, target).path)
        else:
            draft.replace(target)


def copy_access(source: Path, target: Path) -> None:
    shutil.copymode(source, target)
    if sys.platform != "win32":
        with suppress(OSError):  # only a member may give a file to a group
            os.chown(target, -1, source.stat().st_gid)


def packing(file: Any, path: Path) -> AbstractContextManager[BufferedIOBase]:
    if path.suffix.lower() == ".gz":
        return gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0)
    return lzma.open(file, "wb", preset=1) if path.suffix.lower() == ".xz" else nullcontext(file)
