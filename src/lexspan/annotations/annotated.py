"""A text with the spans that each annotator marked for each label."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from lexspan.files.records import Record
from lexspan.text.errors import InputError
from lexspan.text.offsets import Offsets
from lexspan.text.words import Words

KEYS = ("id", "text", "group", "annotators", "annotations")


@dataclass
class Annotated:
    """A text, who saw it, and what they marked: `marks[label][annotator]` lists the starts and ends."""

    id: str
    text: str
    group: str | None = None
    annotators: list[str] = field(default_factory=list)  # who saw it
    marks: dict[str, dict[str, list[Offsets]]] = field(default_factory=dict)  # by label, then by annotator
    other_fields: dict[str, Any] = field(default_factory=dict)  # which pass through

    def add(self, annotator: str, label: str, spans: list[Offsets]) -> None:
        """Adds spans to the annotator's one vote on this label.

        With no spans, they chose the label but marked nothing.
        """
        for start, end in spans:
            if not 0 <= start <= end <= len(self.text):
                raise InputError(
                    f"{self.id}: the span {start} to {end} is outside its text of {len(self.text)} characters"
                )
        self.seen_by(annotator)
        self.marks.setdefault(label, {}).setdefault(annotator, []).extend(spans)

    def seen_by(self, annotator: str) -> None:
        if annotator not in self.annotators:
            self.annotators.append(annotator)

    def by(self, annotator: str) -> dict[str, list[Offsets]]:
        """The labels that this annotator chose, each with its spans in order."""
        return {label: sorted(set(marks[annotator])) for label, marks in self.marks.items() if annotator in marks}

    def forget(self, annotator: str) -> None:
        """Drops this annotator's marks. They still count as having seen the text."""
        for label in self.by(annotator):
            del self.marks[label][annotator]
            if not self.marks[label]:
                del self.marks[label]

    def absorb(self, other: "Annotated") -> None:
        """Adds the annotators and marks of another copy of the same text."""
        self.group = self.group or other.group
        self.other_fields = other.other_fields | self.other_fields
        for annotator in other.annotators:
            self.seen_by(annotator)
        for label, marks in other.marks.items():
            for annotator, spans in marks.items():
                self.add(annotator, label, spans)

    @cached_property
    def words(self) -> Words:
        return Words(self.text)

    @property
    def source(self) -> str:
        """Its group, or else its text. Texts with the same source are never split between training and test."""
        return self.group or self.text

    def fields(self) -> dict[str, Any]:
        """As a line of annotated JSON Lines."""
        annotations = [
            {"annotator": name, "label": label, "spans": [{"start": a, "end": b} for a, b in sorted(set(spans))]}
            for label, marks in self.marks.items()
            for name, spans in marks.items()
        ]
        group = {} if self.group is None else {"group": self.group}
        own = {"id": self.id, "text": self.text, **group, "annotators": self.annotators, "annotations": annotations}
        return own | self.other_fields


def annotated_of(record: Record) -> Annotated:
    group = record.fields.get("group")
    document = Annotated(str(record.id), record.text, None if group is None else str(group))
    document.other_fields = {key: value for key, value in record.fields.items() if key not in KEYS}
    seen, annotations = record.fields.get("annotators") or [], record.fields.get("annotations")
    if not isinstance(annotations, list):
        raise record.error(f"needs a list under 'annotations'; its keys are {list(record.fields)[:10]}")
    if not isinstance(seen, list) or not all(map(is_name, seen)):
        raise record.error("needs a list of names under 'annotators'")
    for annotator in seen:
        document.seen_by(str(annotator))
    for number, fields in enumerate(annotations, 1):
        entry = replace(record, fields=fields, place=f"{record.place}: annotation {number}")
        if not isinstance(fields, dict):
            raise entry.error("must be an object")
        document.add(name_in(entry, "annotator"), name_in(entry, "label"), entry.spans_in(document.text))
    return document


def is_name(value: Any) -> bool:
    return type(value) in (str, int) and bool(str(value).strip())


def name_in(record: Record, key: str) -> str:
    if not is_name(record.fields.get(key)):
        raise record.error(f"needs a name under {key!r}")
    return str(record.fields[key])
