"""Cuts JSON Lines into blocks of whole lines, and parses those."""

import io
import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from lexspan.files.decoding import decode_as, detect_encoding, log_warnings
from lexspan.files.limits import MB, Limits
from lexspan.files.records import Record
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning

HEAD = 8192  # bytes from which a file's kind is told


@dataclass(frozen=True)
class Lines:
    name: str
    first: int  # the number of the first line
    data: bytes

    def records(self, short_name: str) -> Iterator[Record | InputError]:
        for number, line in enumerate(io.BytesIO(self.data), self.first):
            if not line.isspace():
                place = f"{self.name}:{number}"
                try:
                    yield self._record_of(line, place, f"{short_name}:{number}")
                except InputError as error:
                    yield error

    def _record_of(self, line: bytes, place: str, default_id: str) -> Record:
        """Tries msgspec first. It is four times as fast as json, but takes only UTF-8 with no NaN or lone surrogate."""
        with suppress(ValueError, RecursionError):
            return Record(msgspec.json.decode(line, type=dict), place, default_id)
        encoding, warnings = self._encoding
        return Record(parse_object(decode_as(encoding, line, place), place), place, default_id, warnings)

    @cached_property
    def _encoding(self) -> tuple[str, list[DocumentWarning]]:
        """The encoding of the whole block, since one line is often too short to tell it."""
        data = self.data.replace(b"\0", b"")  # a NUL spoils only its own line
        encoding, warnings = detect_encoding(data, self.name)
        log_warnings(warnings, self.name)
        return encoding, warnings


def blocks_of(stream: io.BufferedReader, name: str, size: int, limits: Limits) -> Iterator[Lines | InputError]:
    """Blocks of whole lines with at least `size` characters. UTF-16 and UTF-32 are converted to UTF-8."""
    encoding = encoding_of(stream.peek(HEAD), name)
    # Through Latin-1, bytes pass unchanged, so that each line is decoded by itself and a bad one spoils no other.
    read_as, passed_as = ("latin-1", "latin-1") if encoding.startswith("utf-8") else (encoding, "utf-8")
    number = 1
    try:
        for block in whole_lines(io.TextIOWrapper(stream, read_as), size, limits.max_line_length * MB):
            if block is None:
                yield limits.breach("max_line_length", f"{name}:{number}")
                number += 1
            elif data := block.encode(passed_as).removeprefix(BOM_UTF8):
                yield Lines(name, number, data)
                number += data.count(b"\n")
    except UnicodeError as error:
        raise InputError(f"{name}:{number}: damaged {encoding} text at or after this line") from error


def encoding_of(head: bytes, name: str) -> str:
    encoding = json.detect_encoding(head)
    if head.decode(encoding, "ignore").lstrip().startswith("["):
        raise InputError(f"{name}:1: broken JSON Lines: it opens an array; expected one JSON object on each line")
    return encoding


def whole_lines(text: io.TextIOWrapper, size: int, longest: int) -> Iterator[str | None]:
    """Blocks of at least `size` characters. None stands for a line that is too long, which is never held whole."""
    lines: list[str] = []
    held = 0
    try:
        while line := text.readline(longest + 1):
            fits = len(line) <= longest or line.endswith("\n")
            if fits:
                lines.append(line)
                held += len(line)
            if held >= size or not fits:
                yield "".join(lines)
                lines, held = [], 0
            if not fits:
                yield None
                while (rest := text.readline(MB)) and not rest.endswith("\n"):
                    pass
    except Exception:  # the lines before a damaged place are whole
        yield "".join(lines)
        raise
    yield "".join(lines)


def parse_object(text: str, place: str) -> dict[str, Any]:
    try:
        fields = json.loads(text.rstrip())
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
