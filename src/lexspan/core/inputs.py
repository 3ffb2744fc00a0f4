"""Reads text files and JSON Lines, plain or compressed, from files, folders and standard input."""

import gzip
import io
import json
import logging
import lzma
import re
import sys
import tomllib
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, cast

from lexspan.core.decoding import decode
from lexspan.core.errors import InputError
from lexspan.core.json_lines import Lines, blocks_of
from lexspan.core.limits import LIMITS, MB, Limits
from lexspan.core.records import Record

STDIN = Path("-")
JSON_LINES = (".jsonl", ".ndjson")
TEXT = (".txt", ".text", ".md")
HIDDEN = (".", "~$")  # the second is how Office names its lock files
UNPACKERS: dict[bytes, Callable[[Any], Any]] = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open}  # by a file's first bytes

log = logging.getLogger(__name__)


def suffix_of(path: Path) -> str:
    """In small letters, and without any .gz or .xz."""
    return Path(re.sub(r"\.[gx]z$", "", path.name.lower())).suffix


def find_files(
    paths: Iterable[Path], suffixes: tuple[str, ...] = TEXT + JSON_LINES, companions: tuple[str, ...] = ()
) -> list[Path]:
    """The paths, with each folder replaced by the files at any depth below it that have these suffixes.

    A warning counts a folder's other files, but for those with the suffix of a companion.
    """
    files = []
    for path in paths:
        if path == STDIN or not path.is_dir():
            if path != STDIN and not path.exists():
                raise InputError(f"{path}: no such file or folder")
            files.append(path)
            continue
        visible = (p for p in path.rglob("*") if not any(s.startswith(HIDDEN) for s in p.relative_to(path).parts))
        found = sorted(p for p in visible if p.is_file())
        wanted = [p for p in found if suffix_of(p) in suffixes]
        if not wanted:
            raise InputError(f"{path}: no {', '.join(suffixes)} files in this folder")
        if others := [p for p in found if suffix_of(p) not in suffixes + companions]:
            log.warning("%s: skipped %d of another type, such as %s", path, len(others), others[0].name)
        files += wanted
    return files


def name_of(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path)


@contextmanager
def open_input(path: Path) -> Iterator[tuple[io.BufferedReader, io.BufferedReader]]:
    """The file, and its unpacked data."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as opened:
            file = cast(io.BufferedReader, opened)
            unpack = UNPACKERS.get(file.peek()[:2])
            yield file, io.BufferedReader(unpack(file)) if unpack else file
    except (gzip.BadGzipFile, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{name_of(path)}: damaged compressed file: {error}") from error
    except OSError as error:
        raise InputError(f"{name_of(path)}: {error.strerror}") from error


def read_bytes(path: Path, limits: Limits = LIMITS, name: str | None = None) -> bytes:
    with open_input(path) as (_, stream):
        return read_whole(stream, path, limits, name or name_of(path))


def read_whole(stream: io.BufferedReader, path: Path, limits: Limits, name: str) -> bytes:
    most, data = limits.max_file_size * MB, io.BytesIO()
    too_large = path != STDIN and path.stat().st_size > most
    while not too_large and data.write(stream.read(MB)):
        too_large = data.tell() > most
    if too_large:
        raise limits.breach("max_file_size", name)
    return data.getvalue()


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(read_bytes(path), str(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: broken TOML: {error}") from error


def read_records(path: Path) -> Iterator[Record]:
    """Each JSON line, or a text file as one record."""
    name = name_of(path)
    with open_input(path) as (_, stream):
        if not is_json_lines(path, stream.peek()):
            yield Record({"id": name, "text": decode(read_whole(stream, path, LIMITS, name), name)}, name, name)
            return
        for block in blocks_of(stream, name, 0, LIMITS):
            for record in block.records() if isinstance(block, Lines) else [block]:
                if isinstance(record, InputError):
                    raise record
                yield record


def is_json_lines(path: Path, head: bytes) -> bool:
    """By the suffix where it tells, else by whether the data opens with a JSON object."""
    if suffix_of(path) in TEXT + JSON_LINES:
        return suffix_of(path) in JSON_LINES
    return bool(re.match(r'[\s\[]*\{\s*"', head.decode(json.detect_encoding(head), "ignore")))
