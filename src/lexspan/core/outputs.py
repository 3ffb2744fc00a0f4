"""Writes a result whole or not at all."""

import gzip
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from lexspan.core.errors import InputError


@contextmanager
def open_output(path: Path) -> Iterator[BufferedIOBase]:
    """Standard output for "-". A file appears, gzipped if it ends in .gz, only if the block succeeds."""
    if path == Path("-"):
        yield cast(BufferedIOBase, sys.stdout.buffer)
    elif path.exists() and not path.is_file():  # a pipe or device must not be replaced
        with path.open("wb") as file:
            yield file
    else:
        target = path.resolve()
        if not target.parent.is_dir():
            raise InputError(f"{path}: no such folder as {path.parent}")
        with TemporaryDirectory(prefix=".lexspan.", dir=target.parent) as scratch:
            draft = Path(scratch, target.name)
            with gzip.open(draft, "wb", 6) if path.suffix.lower() == ".gz" else draft.open("wb") as output:
                yield output
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
