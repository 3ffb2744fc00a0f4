"""Labels with a plain description of each: the bundled areas of law, or a user's own."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from lexspan.annotations.exports.files import json_objects
from lexspan.annotations.exports.table import written
from lexspan.evidence.highlighter import LONGEST_LABEL
from lexspan.files.decoding import decode
from lexspan.files.inputs import read_bytes, read_toml, suffix_of
from lexspan.files.tables import TABLES, rows_of
from lexspan.text.errors import InputError

AREAS = Path(__file__).with_name("areas") / "descriptions.toml"
MOST_LABELS = 2000

Descriptions = tuple[tuple[str, str], ...]  # each label with its own


def read_descriptions(path: Path) -> Descriptions:
    pairs: Iterable[tuple[object, object]]
    if suffix_of(path) in TABLES:
        pairs = ((written(r["label"]), written(r["description"])) for _, r in rows_of(path, ["label", "description"]))
    elif suffix_of(path) == ".json":
        records = json_objects(decode(read_bytes(path), str(path)), str(path))
        pairs = (pair for record in records for pair in record.fields.items())
    elif suffix_of(path) == ".toml":
        pairs = read_toml(path).items()
    else:
        raise InputError(f"{path}: a file of labels must be named .toml, .json, .csv or .xlsx")
    return checked(pairs, str(path))


def given_descriptions(labels: Mapping[str, str]) -> Descriptions:
    if not isinstance(labels, Mapping):
        raise InputError(f"labels must map each label to its description, and not be a {type(labels).__name__}")
    return checked(labels.items(), "labels")


def checked(pairs: Iterable[tuple[object, object]], place: str) -> Descriptions:
    descriptions: dict[str, str] = {}
    for label, description in pairs:
        if not isinstance(label, str) or not label.strip() or len(label) > LONGEST_LABEL:
            raise InputError(f"{place}: a label must be text of 1 to {LONGEST_LABEL} characters, not {label!r:.60}")
        if not isinstance(description, str):
            raise InputError(f"{place}: the description of {label!r} must be text, not {description!r:.60}")
        if descriptions.setdefault(label.strip(), description) != description:
            raise InputError(f"{place}: the label {label!r} has two descriptions")
    if not 0 < len(descriptions) <= MOST_LABELS:
        raise InputError(f"{place}: needs from 1 to {MOST_LABELS} labels, and has {len(descriptions)}")
    return tuple(descriptions.items())
