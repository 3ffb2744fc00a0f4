"""Files that a URL names, such as those in object storage. They are used as if they were Paths."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from lexspan.text.errors import InputError, LexspanError
from lexspan.text.extras import needs_extra

URL = re.compile(r"[a-z][a-z\d+]+://")


def location(name: str, changing: bool = False) -> Path:
    """A local path, or a path-like object for any URL that fsspec opens. With `changing`, listings are not cached."""
    if not URL.match(name):
        return Path(name)
    with needs_extra("storage", name):
        from upath import UPath
    with storage_errors(name):
        path = UPath(name, use_listings_cache=not changing)
        if path.drive and not path.fs.exists(path.drive):  # or writing would create it
            raise InputError(f"{name}: no such bucket, or these credentials may not list it")
    return cast(Path, path)


def is_remote(path: object) -> bool:
    return not isinstance(path, Path)


def remove(path: Path) -> None:
    """Deletes a file, or a folder with all that it holds."""
    if is_remote(path):
        store, name = cast(Any, path).fs, cast(Any, path).path
        for file in store.find(name):
            store.rm_file(file)  # rm would take a name such as "[2024] UKSC" for a pattern
    elif path.is_dir():
        shutil.rmtree(path, ignore_errors=True)  # Windows keeps a lock's file while it is held
    else:
        path.unlink(missing_ok=True)


def version_of(path: Path) -> list[object]:
    """Values that change whenever the file does, such as its size and time."""
    facts: Any = path.stat()
    if is_remote(path):  # whose clock may count whole seconds
        return [facts.st_size, facts.st_mtime, facts.as_info().get("ETag")]
    return [facts.st_size, facts.st_mtime_ns]


@contextmanager
def storage_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (LexspanError, BrokenPipeError):
        raise
    except Exception as error:  # each store's library has errors of its own
        raise LexspanError(f"{name}: {type(error).__name__}: {' '.join(str(error).split())[:300]}") from error
