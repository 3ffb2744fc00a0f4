"""What every tool's reader gives: entries as the export states them, not yet checked against their text."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lexspan.annotations.annotated import Annotated, is_name
from lexspan.files.fingerprints import fingerprint
from lexspan.files.records import Record, whole

ID = "lexspan_id"  # the key of an exported text's id, as tools give it one of their own


@dataclass(frozen=True)
class Mark:
    """One highlight, with its values as the export gives them. Their types have not been checked."""

    place: str  # file and row, for messages
    label: Any
    pieces: list[tuple[Any, Any]]  # starts and ends; with no end, the stored text gives the length
    stored: Any = None  # the marked text, if the export has it
    typed: bool = False  # whether a person typed the offsets, which may then count from 1, be wrong or be missing


def choice(place: str, label: Any) -> Mark:
    """A mark with no span, for a label that was given to the whole text."""
    return Mark(place, label, [])


@dataclass
class Entry:
    """One annotator's work on one text. Without an annotator, nobody is known to have seen it."""

    text: str
    annotator: str | None = None
    marks: list[Mark] = field(default_factory=list)
    id: Any = None
    group: Any = None
    offsets: str | None = "code-points"  # the unit of the tool's offsets; None if we worked them out ourselves
    left_out: Counter[str] = field(default_factory=Counter)  # how many things of each kind were not imported
    partial: bool = False  # some choices were not imported, so having no marks does not mean that none applies
    suggested: bool = False  # the marks are a model's, as they went out to the tool


class Refusal(NamedTuple):
    """Something larger than a span that cannot be imported, such as a task that holds no text."""

    place: str
    cause: str


class Note(NamedTuple):
    """A warning about the whole file."""

    message: str


Item = Entry | Annotated | Refusal | Note


def objects_in(record: Record, key: str, noun: str) -> Iterator[Record]:
    """Each object of the list under a key, if there is one."""
    values = record.fields.get(key) or []
    if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
        raise record.error(f"needs a list of objects under {key!r}")
    for number, fields in enumerate(values, 1):
        yield Record(fields, f"{record.place}: {noun} {number}", record.default_id)


def first_name(*values: Any) -> str | None:
    """The first of the values that can be a name, as a string. Data frames write the user 7 as 7.0."""
    names = (whole(value) if isinstance(value, float) else value for value in values)
    return next((str(name).strip() for name in names if is_name(name)), None)


def group_in(fields: dict[str, Any]) -> Any:
    meta = fields.get("meta")
    return fields.get("group", meta.get("group") if isinstance(meta, dict) else None)


def stamp_of(spans: Iterable[object]) -> str:
    """A fingerprint of exported spans. On import, it shows whether anyone has changed them in the tool."""
    return fingerprint(sorted(set(map(json.dumps, spans))))
