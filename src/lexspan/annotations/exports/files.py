"""Tells which tool wrote each file, and hands it to that tool's reader."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePath, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from lexspan.annotations.annotated import annotated_of
from lexspan.annotations.conll import CONLL, read_conll
from lexspan.annotations.exports import brat, doccano, label_studio, label_studio_rows, own, prodigy, table, webanno
from lexspan.annotations.exports.entries import Item
from lexspan.files.archives import members, open_zip
from lexspan.files.decoding import decode
from lexspan.files.inputs import JSON_LINES, find_files, name_of, read_bytes, suffix_of
from lexspan.files.records import Record
from lexspan.files.tables import TABLES
from lexspan.text.errors import InputError

JSON = (".json", *JSON_LINES)
JSON_TOOLS = {"Label Studio": label_studio, "Prodigy": prodigy, "doccano": doccano}
SPACE = re.compile(r"\s*")


class Export(NamedTuple):
    source: str  # the file or brat folder that it is part of
    name: str
    tool: str
    items: Iterable[Item]


def find_exports(paths: Iterable[Path]) -> list[Path]:
    suffixes = (*JSON, *TABLES, *CONLL, ".zip", ".ann")
    return list(dict.fromkeys(find_files(paths, suffixes, companions=(".txt", ".conf", ".xml"))))


def exports_in(files: Sequence[Path], columns: Mapping[str, str], rounds: bool) -> Iterator[Export]:
    """Where a tool does not name the annotator, the file's name is taken, or for brat the folder's.

    Two of the same name are two people, unless they are `rounds`.
    """
    folders = {file: file.absolute().parent for file in files if suffix_of(file) == ".ann"}
    stems = {file: without_suffix(file.absolute()) for file in files if file not in folders}
    authors = short_names(folders) | short_names(stems)
    if rounds:
        authors = {file: path.name for file, path in (folders | stems).items()}
    tsv_folders = {file.absolute().parent for file in files if suffix_of(file) == ".tsv"}
    for file in files:
        name, suffix = name_of(file), suffix_of(file)
        if file in folders:
            yield Export(str(file.parent), name, "brat", brat.entries(file, unquote(authors[file])))
        elif suffix in (".tsv", ".txt") and is_webanno(content := decode(read_bytes(file), name)):
            author = file.absolute().parent.name if len(tsv_folders) > 1 else authors[file]
            yield webanno_export(content, name, name, file.absolute(), author, columns)
        elif suffix in (*TABLES, ".txt"):
            yield Export(name, name, "table", table.entries(file, authors[file], columns))
        elif suffix in CONLL:
            yield Export(name, name, "CoNLL", read_conll(file))
        elif suffix == ".zip":
            yield from zipped_exports(file, columns)
        else:
            yield Export(name, name, *json_export(read_bytes(file), name, authors[file], columns))


def without_suffix(path: Path) -> Path:
    return path.with_name(re.sub(r"(?i)(?<=.)(\.\w+)?(\.[gx]z)?$", "", path.name, count=1))


def short_names(paths: dict[Path, Path]) -> dict[Path, str]:
    """Names each path by its last part.

    If two would share a name, all are named by their path below the common folder.
    """
    distinct = set(paths.values())
    if len({path.name for path in distinct}) == len(distinct):
        return {file: path.name for file, path in paths.items()}
    root = os.path.commonpath([path.parent for path in distinct])
    return {file: path.relative_to(root).as_posix() for file, path in paths.items()}


def is_webanno(content: str) -> bool:
    return content.lstrip().startswith(webanno.FORMAT)


def webanno_export(
    content: str, source: str, name: str, path: PurePath, author: str, columns: Mapping[str, str]
) -> Export:
    """INCEpTION exports a project as annotation/TEXT/USER.tsv. INITIAL_CAS is no person, but the uploaded file."""
    in_project = path.parent.parent.name in ("annotation", "curation") or path.parent.suffix == ".txt"
    user, document = (path.stem, path.parent.name) if in_project else (author, path.stem)
    person = None if path.stem == "INITIAL_CAS" else user
    return Export(source, name, "WebAnno TSV", webanno.entries(content, name, person, document, columns.get("label")))


def zipped_exports(file: Path, columns: Mapping[str, str]) -> Iterator[Export]:
    with open_zip(read_bytes(file), str(file)) as archive:
        tables = {name: decode(data, f"{file}/{name}") for name, data in members(archive, str(file), (".tsv",))}
        tables = {name: content for name, content in tables.items() if is_webanno(content)}
        found = [] if tables else list(members(archive, str(file), JSON))  # INCEpTION's JSON holds its settings
    if not (found or tables):
        raise InputError(f"{file}: no JSON or WebAnno TSV file in this archive; if it holds brat folders, unpack it")
    folders = {PurePosixPath(name).parent for name in tables}
    for name, content in tables.items():
        path = PurePosixPath(name)
        author = path.parent.name if len(folders) > 1 else path.stem
        yield webanno_export(content, str(file), f"{file}/{name}", path, author, columns)
    for name, data in found:
        place = f"{file}/{name}"
        yield Export(str(file), place, *json_export(data, place, PurePosixPath(name).stem, columns))


def json_export(data: bytes, name: str, author: str, columns: Mapping[str, str]) -> tuple[str, Iterable[Item]]:
    """Returns the name of the tool that wrote this JSON, and its entries."""
    records = list(json_objects(decode(data, name), name))

    def written_by(wrote: Callable[[dict[str, Any]], bool]) -> bool:
        return any(wrote(record.fields) for record in records)

    if not records:
        return "empty", []
    if all(own.is_suggested(record.fields) for record in records):
        raise records[0].error("these are a model's suggestions, and nobody's vote; export them to have them checked")
    if written_by(own.is_annotated):
        return "lexspan", map(annotated_of, records)
    if written_by(label_studio_rows.wrote):
        return "Label Studio", label_studio_rows.entries(records, author, columns.get("label"))
    for tool, reader in JSON_TOOLS.items():
        if written_by(reader.wrote):
            return tool, reader.entries(records, author)
    raise records[0].error(f"not an export of {', '.join(JSON_TOOLS)}; its keys are {list(records[0].fields)[:10]}")


def json_objects(text: str, name: str) -> Iterator[Record]:
    """The objects of a JSON array, or of JSON Lines in which an object may take several lines."""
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
