"""Checks parsed data against a type, and says in one line where it fails."""

import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from lexspan.text.errors import InputError, ModelError

Shape = TypeVar("Shape")
KEY_FAULTS = {"contains unknown": "no such key", "missing required": "Field required"}


class Strict(msgspec.Struct, forbid_unknown_fields=True):
    """Refuses a misspelt key."""


def checked(value: object, shape: type[Shape], place: str = "") -> Shape:
    """Converts a parsed value to a type, or raises.

    `place` is its path of keys within a larger value, for the message.
    """
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise InputError(fault_of(error, place)) from error


def fault_of(error: msgspec.ValidationError, place: str) -> str:
    """Rewords msgspec's error, as in "tables.1.title: Expected `str`, got `int`". A list's items count from 1."""
    cause, _, path = str(error).partition(" - at `$")
    keys = [place, *(key or str(int(index) + 1) for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path))]
    if fault := re.fullmatch(rf"(?s)Object ({'|'.join(KEY_FAULTS)}) field `(.*)`", cause):
        keys.append(fault[2][:100])
        cause = KEY_FAULTS[fault[1]]
    where = ".".join(filter(None, keys))
    return f"{where}: {cause}" if where else cause


def read_saved(path: Path, shape: type[Shape]) -> Shape:
    """A JSON file that lexspan wrote. A field that was added since then takes its default."""
    try:
        return checked(json.loads(path.read_bytes()), shape)
    except (ValueError, RecursionError) as error:
        raise ModelError(f"{path}: damaged: {error}") from error
