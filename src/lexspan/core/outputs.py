"""Writes a result whole or not at all."""

import gzip
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from lexspan.core.errors import InputError


def encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # a lone surrogate becomes its JSON escape


def without_surrogates(text: str) -> str:
    """Of the same length, for libraries that take only valid Unicode."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def is_stream(path: Path) -> bool:
    """Standard output, a pipe or a device, which must not be replaced."""
    return path == Path("-") or (path.exists() and not path.is_file())


@contextmanager
def open_output(path: Path, drafts: Path | None = None) -> Iterator[BufferedIOBase]:
    """Standard output for "-". A file appears, gzipped if it ends in .gz, only if the block succeeds.

    Until then it is a draft in the folder `drafts`, or else beside it.
    """
    if path == Path("-"):
        yield cast(BufferedIOBase, sys.stdout.buffer)
    elif is_stream(path):
        with path.open("wb") as file:
            yield file
    else:
        target = path.resolve()
        if not target.parent.is_dir():
            raise InputError(f"{path}: no such folder as {path.parent}")
        with TemporaryDirectory(prefix=".lexspan.", dir=drafts or target.parent) as scratch:
            draft = Path(scratch, target.name)
            with gzip.open(draft, "wb", 6) if path.suffix.lower() == ".gz" else draft.open("wb") as output:
                yield output
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
