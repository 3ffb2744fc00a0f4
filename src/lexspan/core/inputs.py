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
from itertools import count
from pathlib import Path
from typing import Any, cast

from bs4 import UnicodeDammit

from lexspan.core.errors import InputError
from lexspan.core.records import Record

STDIN = Path("-")
LARGEST_DOCUMENT = 500_000_000  # bytes of a text file, or characters of a JSON line
JSON_LINES = (".jsonl", ".ndjson")
TEXT = (".txt", ".text", ".md")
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
        visible = (p for p in path.rglob("*") if not any(s[0] == "." for s in p.relative_to(path).parts))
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


def read_bytes(path: Path) -> bytes:
    with open_input(path) as (_, stream):
        data = stream.read(LARGEST_DOCUMENT + 1)
    if len(data) > LARGEST_DOCUMENT:
        raise InputError(f"{name_of(path)}: a file may have at most {LARGEST_DOCUMENT // 10**6} MB")
    return data


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(read_bytes(path), str(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: broken TOML: {error}") from error


def read_records(
    path: Path, progress: Callable[[int], object] = lambda _: None, as_text: bool = False
) -> Iterator[Record]:
    """Each JSON line, or a text file as one record. `progress` hears of the bytes read since its last call."""
    with open_input(path) as (file, stream):
        records = read_lines if not as_text and is_json_lines(path, stream.peek()) else read_text
        done = 0
        for record in records(stream, name_of(path)):
            yield record
            position = file.tell() if file.seekable() else done + len(record.fields.get("text", ""))
            progress(position - done)
            done = position


def is_json_lines(path: Path, head: bytes) -> bool:
    """By the suffix where it tells, else by whether the data opens with a JSON object."""
    if suffix_of(path) in TEXT + JSON_LINES:
        return suffix_of(path) in JSON_LINES
    return bool(re.match(r'[\s\[]*\{\s*"', head.decode(json.detect_encoding(head), "ignore")))


def read_text(stream: io.BufferedReader, name: str) -> Iterator[Record]:
    text = decode(stream.read(LARGEST_DOCUMENT + 1), name)
    yield Record({"id": name, "text": text}, name, name)


def read_lines(stream: io.BufferedReader, name: str) -> Iterator[Record]:
    # Lines are found in the stream's own width of character; bytes that are not UTF-8 reach `decode` whole.
    lines = io.TextIOWrapper(stream, json.detect_encoding(stream.peek()), "surrogateescape")
    for number in count(1):
        place = f"{name}:{number}"
        try:
            line = lines.readline(LARGEST_DOCUMENT + 1).encode(errors="surrogateescape")
        except UnicodeError as error:
            raise InputError(f"{place}: damaged {lines.encoding} text at or after this line") from error
        if not line:
            return
        if not line.isspace():
            yield Record(parse_object(decode(line, place), place), place, f"{Path(name).name}:{number}")


def parse_object(line: str, place: str) -> dict[str, Any]:
    try:
        fields = json.loads(line.rstrip())
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place}: broken JSON at column {error.colno} ({error.msg.removesuffix(' at')}); "
            "expected one object on each line"
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place}: broken JSON ({error})") from error
    if not isinstance(fields, dict):
        raise InputError(f"{place}: expected one JSON object on each line, not {type(fields).__name__}")
    return fields


def decode(data: bytes, place: str) -> str:
    """By its byte order mark, else as UTF-8 if it is valid, else as Windows-1252."""
    if len(data) > LARGEST_DOCUMENT:
        raise InputError(f"{place}: a document may have at most {LARGEST_DOCUMENT // 10**6} MB")
    if not data:
        return ""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise InputError(
            f"{place}: not plain text: a binary file such as a PDF or DOCX, or UTF-16 with no byte order mark"
        )
    tries = 1 if decoded.detector.sniffed_encoding else 2  # past these, it is guessing
    if decoded.contains_replacement_characters or len(decoded.tried_encodings) > tries:
        raise InputError(f"{place}: not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return text
