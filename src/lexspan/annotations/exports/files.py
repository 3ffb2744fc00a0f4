"""Tells which tool wrote each file, and hands it to that tool's reader."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lexspan.annotations.exports import brat, doccano, label_studio, prodigy, table
from lexspan.annotations.exports.entries import Entry
from lexspan.annotations.exports.sheets import TABLES
from lexspan.core.archives import members, open_zip
from lexspan.core.decoding import decode
from lexspan.core.errors import InputError
from lexspan.core.inputs import JSON_LINES, find_files, name_of, read_bytes, suffix_of
from lexspan.core.records import Record

JSON = (".json", *JSON_LINES)
JSON_TOOLS = {"Label Studio": label_studio, "Prodigy": prodigy, "doccano": doccano}
SPACE = re.compile(r"\s*")


class Export(NamedTuple):
    name: str
    tool: str
    entries: Iterator[Entry]


def find_exports(paths: Iterable[Path]) -> list[Path]:
    return list(dict.fromkeys(find_files(paths, (*JSON, *TABLES, ".zip", ".ann"), companions=(".txt", ".conf"))))


def exports_in(files: Sequence[Path]) -> Iterator[Export]:
    """Where a tool does not say who annotated, a brat folder's name does, or any other file's."""
    folders = short_names({file: file.absolute().parent for file in files if suffix_of(file) == ".ann"})
    stems = short_names({file: without_suffix(file.absolute()) for file in files if file not in folders})
    for file in files:
        if file in folders:
            yield Export(str(file), "brat", brat.entries(file, folders[file]))
        elif suffix_of(file) in (*TABLES, ".txt"):
            yield Export(str(file), "table", table.entries(file))
        elif suffix_of(file) == ".zip":
            yield from zipped_exports(file)
        else:
            yield json_export(read_bytes(file), name_of(file), stems[file])


def without_suffix(path: Path) -> Path:
    return path.with_name(re.sub(r"(?i)(?<=.)(\.\w+)?(\.[gx]z)?$", "", path.name, count=1))


def short_names(paths: dict[Path, Path]) -> dict[Path, str]:
    """Each path's last part, or, where that would give two of them one name, as many parts as tell all apart."""
    distinct = set(paths.values())
    if len({path.name for path in distinct}) == len(distinct):
        return {file: path.name for file, path in paths.items()}
    root = os.path.commonpath([path.parent for path in distinct])
    return {file: path.relative_to(root).as_posix() for file, path in paths.items()}


def zipped_exports(file: Path) -> Iterator[Export]:
    with open_zip(read_bytes(file), str(file)) as archive:
        found = list(members(archive, str(file), JSON))
    if not found:
        raise InputError(f"{file}: no JSON or JSON Lines file in this archive; if it holds brat folders, unpack it")
    for name, data in found:
        yield json_export(data, f"{file}/{name}", PurePosixPath(name).stem)


def json_export(data: bytes, name: str, author: str) -> Export:
    records = list(json_objects(decode(data, name), name))
    if not records:
        return Export(name, "empty", iter(()))
    for tool, reader in JSON_TOOLS.items():
        if any(reader.wrote(record.fields) for record in records):
            return Export(name, tool, reader.entries(records, author))
    raise records[0].error(f"not an export of {', '.join(JSON_TOOLS)}; its keys are {list(records[0].fields)[:10]}")


def json_objects(text: str, name: str) -> Iterator[Record]:
    """Those of an array, or those that follow one another, on a line each or on many."""
    decoder, end, line, counted = json.JSONDecoder(), 0, 1, 0
    while (start := next(SPACE.finditer(text, end)).end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"{name}:{error.lineno}: broken JSON at column {error.colno} ({error.msg})") from error
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}:{line}: broken JSON ({error})") from error
        items = enumerate(value, 1) if isinstance(value, list) else [(0, value)]
        for number, fields in items:
            place = f"{name}: item {number}" if number else f"{name}:{line}"
            if not isinstance(fields, dict):
                raise InputError(f"{place}: expected a JSON object, not {type(fields).__name__}")
            yield Record(fields, place, place)
