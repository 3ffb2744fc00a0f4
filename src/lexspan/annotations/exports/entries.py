"""What every tool's reader gives: entries as the export states them, not yet checked against their text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lexspan.annotations.annotated import is_name
from lexspan.core.records import Record


@dataclass(frozen=True)
class Mark:
    """One highlight. Its values are the export's own, of whatever type."""

    place: str  # file and row, for messages
    label: Any
    pieces: list[tuple[Any, Any]]  # starts and ends; with no end, the stored text gives the length
    stored: Any = None  # the marked text, if the export has it


@dataclass
class Entry:
    """One annotator's work on one text. Without an annotator, nobody is known to have seen it."""

    text: str
    annotator: str | None = None
    marks: list[Mark] = field(default_factory=list)
    id: Any = None
    group: Any = None
    offsets: str = "code-points"  # what the tool counts, for marks with no stored text
    left_out: Counter[str] = field(default_factory=Counter)  # by what they are


def objects_in(record: Record, key: str, noun: str) -> Iterator[Record]:
    """Each object of the list under a key, if there is one."""
    values = record.fields.get(key) or []
    if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
        raise record.error(f"needs a list of objects under {key!r}")
    for number, fields in enumerate(values, 1):
        yield Record(fields, f"{record.place}: {noun} {number}", record.default_id)


def first_name(*values: Any) -> str | None:
    return next((str(value).strip() for value in values if is_name(value)), None)


def group_in(fields: dict[str, Any]) -> Any:
    meta = fields.get("meta")
    return fields.get("group", meta.get("group") if isinstance(meta, dict) else None)
