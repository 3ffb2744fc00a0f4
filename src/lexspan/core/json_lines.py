"""Cuts JSON Lines into blocks of whole lines, and parses those."""

import io
import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from lexspan.core.decoding import decode
from lexspan.core.errors import InputError
from lexspan.core.limits import MB, Limits
from lexspan.core.records import Record


@dataclass(frozen=True)
class Lines:
    name: str
    first: int  # the number of the first line
    data: bytes

    def records(self) -> Iterator[Record | InputError]:
        short_name = Path(self.name).name
        for number, line in enumerate(io.BytesIO(self.data), self.first):
            if not line.isspace():
                place = f"{self.name}:{number}"
                try:
                    yield Record(parse_object(line, place), place, f"{short_name}:{number}")
                except InputError as error:
                    yield error


def blocks_of(stream: io.BufferedReader, name: str, size: int, limits: Limits) -> Iterator[Lines | InputError]:
    """Each has `size` characters and the rest of their last line. UTF-16 and UTF-32 come as UTF-8."""
    encoding, longest, number = json.detect_encoding(stream.peek()), limits.max_line_length * MB, 1
    own, given = ("latin-1", "latin-1") if encoding.startswith("utf-8") else (encoding, "utf-8")  # Latin-1 keeps bytes
    if stream.peek().decode(encoding, "ignore").lstrip().startswith("["):
        raise InputError(f"{name}:1: broken JSON Lines: it opens an array; expected one JSON object on each line")
    text = io.TextIOWrapper(stream, own)
    try:
        while head := text.read(min(size, longest)) + text.readline(1):
            last = len(head) - head.rfind("\n") - 1
            tail = text.readline(longest - last + 1) if last else ""
            too_long = last + len(tail) > longest and not tail.endswith("\n")
            data = (head[: len(head) - last] if too_long else head + tail).encode(given)
            if data := data.removeprefix(BOM_UTF8):
                yield Lines(name, number, data)
            number += data.count(b"\n")
            if too_long:
                yield limits.breach("max_line_length", f"{name}:{number}")
                while tail[-1:] != "\n" and (tail := text.readline(MB)):
                    pass
                number += 1
    except UnicodeError as error:
        raise InputError(f"{name}:{number}: damaged {encoding} text at or after this line") from error


def parse_object(line: bytes, place: str) -> dict[str, Any]:
    """msgspec is four times as fast, and json also takes NaN and lone surrogates, and names the column of a fault."""
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(line, type=dict)
    text = decode(line, place)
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
