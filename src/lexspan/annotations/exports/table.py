"""A table with one highlight a row, as that of Kurniawan et al. (2024), or as Label Studio's CSV."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from lexspan.annotations.exports import label_studio_rows
from lexspan.annotations.exports.entries import Entry, Mark, Note, Refusal, choice, first_name
from lexspan.files.grids.grid import Grid, key_of
from lexspan.files.grids.headers import headers_of
from lexspan.files.inputs import read_bytes
from lexspan.files.records import Record
from lexspan.files.tables import grids_of, rows_with
from lexspan.text.errors import InputError

# What a column may hold, and the titles that it is known by, the surest first.
ROLES = {
    "text": ("Sample_Text", "full text", "text", "content", "body", "request", "document"),
    "label": ("Area_of_Law", "label", "category", "tag", "class", "area"),
    "annotator": ("User_ID", "annotator", "annotator id", "user", "username", "coder", "rater", "reviewer", "worker"),
    "quote": ("Tagged_Text", "quote", "marked text", "span text", "span", "highlight", "evidence", "excerpt"),
    "start": ("Tagged_Text_Start", "start", "start offset", "start char", "span start", "begin", "offset"),
    "end": ("Tagged_Text_End", "end", "end offset", "end char", "span end"),
    "id": ("text id", "document id", "doc id"),
    "group": ("group",),
    "type": ("Type",),
}
NUMBER = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3})+|\d{1,12})(?:[.,]0{1,2})?")  # an offset is whole, so 1.234 is 1234


def entries(path: Path, author: str, mapping: Mapping[str, str]) -> Iterator[Entry | Refusal | Note]:
    known = [*chain(*ROLES.values()), *mapping.values(), *label_studio_rows.COLUMNS]
    grids = grids_of(read_bytes(path), str(path), known)
    header = header_of(grids, path, mapping)
    if is_label_studio(header):
        rows = rows_with(grids, label_studio_rows.COLUMNS, str(path))
        cells = (
            (place, {key: label_studio_rows.parsed(written(x), place) for key, x in row.items()}) for place, row in rows
        )
        records = [Record(fields, place, place) for place, fields in cells]
        yield from label_studio_rows.entries(records, author, mapping.get("label"))
        return
    columns = columns_in(header, mapping)
    yield from notes_on(columns, header, author)
    for place, row in rows_with(grids, list(columns.values()), str(path)):
        values = {role: written(row[key_of(title)]) for role, title in columns.items()}
        for role in "text", "annotator":
            if role in values and not values[role].strip():
                raise InputError(f"{place}: its {columns[role]} is empty; fill it in or delete the row")
        yield entry_of(values, place, author)


def header_of(grids: list[Grid], path: Path, mapping: Mapping[str, str]) -> dict[str, str]:
    """Finds the first header with columns for a text and a label. Returns its titles by their `key_of`."""
    headers = (
        {key_of(titles[-1]): titles[-1].strip() for titles in header.titles.values() if key_of(titles[-1])}
        for grid in grids
        for header in headers_of(grid)
    )
    missing = needed = list(dict.fromkeys(["text", "label", *mapping]))
    for header in headers:
        columns = columns_in(header, mapping)
        missing = min(missing, [role for role in needed if role not in columns], key=len)
        if is_label_studio(header) or not missing:
            return header
    titles = ", ".join(mapping.get(role, role) for role in missing)
    raise InputError(
        f"{path}: found no header row with the columns {titles}; name yours with --column {missing[0]}=TITLE"
    )


def is_label_studio(header: dict[str, str]) -> bool:
    """Whether it has Label Studio's two columns, and no start or end column, which would show a user's own table."""
    places = columns_in(header, {}).keys() & {"start", "end"}
    return not places and all(key_of(title) in header for title in label_studio_rows.COLUMNS)


def columns_in(header: dict[str, str], mapping: Mapping[str, str]) -> dict[str, str]:
    """The column's title for each role. The user's `mapping` comes before the known titles."""
    columns = {role: header[key_of(title)] for role, title in mapping.items() if key_of(title) in header}
    for role, titles in ROLES.items():
        found = [header[key] for key in map(key_of, titles) if key in header and header[key] not in columns.values()]
        if found and role not in mapping:
            columns[role] = found[0]
    if "type" not in mapping and key_of(columns.get("text")) != "sampletext":  # elsewhere it may mean anything
        columns.pop("type", None)
    return columns


def notes_on(columns: dict[str, str], header: dict[str, str], author: str) -> Iterator[Note]:
    unread = [title for title in header.values() if title not in columns.values()]
    if "annotator" not in columns:
        yield Note(f"no column names the annotator, so all rows are by {author!r}; else add --column annotator=TITLE")
    if unread and not columns.keys() & {"quote", "start"}:
        yield Note(
            f"each label is taken for its whole text; if one of {unread[:10]} places it, name that with --column"
        )


def entry_of(values: dict[str, str], place: str, author: str) -> Entry:
    entry = Entry(values["text"], first_name(values.get("annotator"), author))
    entry.id, entry.group = values.get("id"), values.get("group")
    label, quote, start, end = (values.get(role, "").strip() for role in ("label", "quote", "start", "end"))
    if not (label or quote or start or end) and not values.get("type", "").strip():  # they found that none applies
        return entry
    if values.get("type", "highlight").strip().casefold() != "highlight":
        entry.left_out["row that is not a highlight"] += 1
        entry.partial = bool(label)
    elif quote or start or end:
        stored = values["quote"] if quote else None
        entry.marks.append(Mark(place, label, [(number_in(start), number_in(end))], stored, typed=True))
    elif label:
        entry.marks.append(choice(place, label))
    return entry


def number_in(cell: str) -> int | None:
    number = NUMBER.fullmatch(cell)
    return int(re.sub(r"\D", "", number[1])) if number else None


def written(cell: Any) -> str:
    """A cell as text. A spreadsheet's 7.0 becomes "7", and a data frame's NaN becomes empty."""
    if cell is None or cell != cell:
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
