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
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from lexspan.files.decoding import decode
from lexspan.files.json_lines import HEAD, Lines, blocks_of
from lexspan.files.limits import LIMITS, MB, Limits
from lexspan.files.locations import is_remote
from lexspan.files.records import Record
from lexspan.text.errors import InputError

STDIN = Path("-")
JSON_LINES = (".jsonl", ".ndjson")
TEXT = (".txt", ".text", ".md")
HIDDEN = (".", "~$")  # the second is how Office names its lock files
REMOTE_BLOCK = 2**18  # bytes that are fetched beyond those asked for
UNPACKERS: dict[bytes, Callable[[Any], Any]] = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open}  # by a file's first bytes
ZIP = b"PK\x03\x04"  # the first bytes of a DOCX, an XLSX or an ODS
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # those of a DOC or an XLS, and of an encrypted DOCX

log = logging.getLogger(__name__)


def suffix_of(path: Path) -> str:
    """The suffix in lower case, ignoring any .gz or .xz after it."""
    return Path(re.sub(r"\.[gx]z$", "", path.name.lower())).suffix


def find_files(
    paths: Iterable[Path],
    suffixes: tuple[str, ...] = TEXT + JSON_LINES,
    companions: tuple[str, ...] = (),
    advice: Mapping[str, str] | None = None,
) -> list[Path]:
    """The paths, with each folder replaced by the files at any depth below it that have these suffixes.

    A warning counts a folder's other files, but for those with the suffix of a companion, and adds any `advice` for
    their suffixes. A folder that cannot be listed, or a link that leads nowhere, is among the files, so that whoever
    reads it reports it.
    """
    files = []
    for path in paths:
        if path == STDIN or not path.is_dir():
            if path != STDIN and not path.exists():
                raise InputError(f"{path}: no such file or folder")
            files.append(path)
            continue
        wanted, others = [], []
        for found, is_readable in keys_below(path) if is_remote(path) else files_below(path, set()):
            if not is_readable or (suffix_of(found) in suffixes and found.is_file()):
                wanted.append(found)
            elif suffix_of(found) not in companions:
                others.append(found)
        skipped = set(map(suffix_of, others))
        hint = next((f"; {words}" for suffix, words in (advice or {}).items() if suffix in skipped), "")
        if not wanted:
            raise InputError(f"{path}: no {', '.join(suffixes)} files in this folder{hint}")
        if others:
            log.warning("%s: skipped %d of another type, such as %s%s", path, len(others), others[0].name, hint)
        files += wanted
    return files


def files_below(folder: Path, seen: set[Path]) -> Iterator[tuple[Path, bool]]:
    """Yields each file and whether it can be reached. It goes in order of name, and follows links."""
    if folder.resolve() in seen:
        log.warning("%s: skipped, as it is a folder that has been read under another name", folder)
        return
    seen.add(folder.resolve())
    try:
        entries = {path: path.is_dir() for path in folder.iterdir() if not path.name.startswith(HIDDEN)}
    except OSError:
        yield folder, False
        return
    for path in sorted(entries, key=lambda entry: entry.name):
        yield from files_below(path, seen) if entries[path] else [(path, path.exists())]


def keys_below(folder: Path) -> Iterator[tuple[Path, bool]]:
    """As `files_below`, in object storage. A walk from folder to folder would miss keys such as "2024//a.txt"."""
    store, prefix = cast(Any, folder).fs, cast(Any, folder).path.rstrip("/") + "/"
    for key in sorted(store.find(prefix), key=lambda key: key.split("/")):
        names = key.removeprefix(prefix).split("/")
        if names[-1] and not any(name.startswith(HIDDEN) and name not in (".", "..") for name in names):
            path = cast(Any, folder).with_segments(key)
            yield path, path.is_file()


def name_of(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path)


@contextmanager
def open_file(path: Path, name: str) -> Iterator[io.BufferedReader]:
    try:
        if path == STDIN:
            yield cast(io.BufferedReader, sys.stdin.buffer)
        elif is_remote(path):
            if not path.is_file() and path.is_dir():  # it would be read as empty
                raise InputError(f"{name}: a file and a folder have this name; rename one of them")
            with cast(Any, path).open("rb", block_size=REMOTE_BLOCK) as file:
                yield io.BufferedReader(file)
        else:
            with path.open("rb") as file:
                yield file
    except (gzip.BadGzipFile, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{name}: damaged compressed file: {error}") from error
    except OSError as error:
        is_dangling = isinstance(error, FileNotFoundError) and path.is_symlink()
        raise InputError(f"{name}: {'this link leads nowhere' if is_dangling else error.strerror or error}") from error


def unpacked(file: io.BufferedReader) -> io.BufferedReader:
    """Decompresses the file if its first bytes are those of gzip or xz."""
    unpack = UNPACKERS.get(file.peek(2)[:2])
    return unpack(file) if unpack else file


def read_bytes(path: Path, limits: Limits = LIMITS, name: str | None = None) -> bytes:
    name = name or name_of(path)
    with open_file(path, name) as file:
        return read_whole(unpacked(file), path, limits, name)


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
    with open_file(path, name) as file:
        stream = unpacked(file)
        if not is_json_lines(path, stream.peek(HEAD)):
            yield Record({"id": name, "text": decode(read_whole(stream, path, LIMITS, name), name)}, name, name)
            return
        for block in blocks_of(stream, name, MB, LIMITS):
            for record in block.records(Path(name).name) if isinstance(block, Lines) else [block]:
                if isinstance(record, InputError):
                    raise record
                yield record


def is_json_lines(path: Path, head: bytes) -> bool:
    """By the suffix where it tells, else by whether the data opens with a JSON object."""
    if suffix_of(path) in TEXT + JSON_LINES:
        return suffix_of(path) in JSON_LINES
    return bool(re.match(r'[\s\[]*\{\s*"', head.decode(json.detect_encoding(head), "ignore")))
