"""Prodigy's db-out, whose shape MultiLegalSBD's files also have."""

from collections.abc import Iterator, Sequence
from typing import Any

from lexspan.annotations.exports.entries import ID, Entry, Mark, choice, first_name, group_in, objects_in
from lexspan.files.records import Record


def wrote(fields: dict[str, Any]) -> bool:
    return "spans" in fields or "_input_hash" in fields or "accept" in fields


def entries(records: Sequence[Record], author: str) -> Iterator[Entry]:
    """Reads Prodigy's lines. A reviewed one gives an entry for each annotator's version, and one for the reviewer."""
    for record in records:
        name = record.fields["meta"][ID] if is_exported(record) else record.fields.get("id")
        yield Entry(record.text, id=name, group=group_in(record.fields))
        versions = list(objects_in(record, "versions", "version"))
        for version in versions:
            sessions = version.fields.get("sessions")
            for session in sessions if isinstance(sessions, list) and sessions else [None]:
                yield entry_of(version, record.text, first_name(session) or annotator_of(version, author))
        annotator = annotator_of(record, author)
        yield entry_of(record, record.text, f"{annotator} (review)" if versions else annotator)


def annotator_of(record: Record, author: str) -> str:
    return first_name(record.fields.get("_annotator_id"), record.fields.get("_session_id")) or author


def entry_of(record: Record, text: str, annotator: str) -> Entry:
    entry = Entry(text)
    if (answer := record.fields.get("answer", "accept")) != "accept":
        entry.left_out["rejected answer" if answer == "reject" else "ignored answer"] += 1
        return entry
    if "answer" not in record.fields and is_exported(record):
        entry.left_out["suggestion that nobody answered"] += bool(record.fields.get("spans"))
        return entry
    entry.annotator = annotator
    for span in objects_in(record, "spans", "span"):
        if span.fields.get("answer", "accept") == "accept":
            pieces = [(span.fields.get("start"), span.fields.get("end"))]
            entry.marks.append(Mark(span.place, span.fields.get("label"), pieces, span.fields.get("text")))
        else:
            entry.left_out["rejected or ignored span"] += 1
            entry.partial = True
    if isinstance(options := record.fields.get("accept"), list):
        entry.marks += [choice(record.place, option) for option in options]
    elif "label" in record.fields and "answer" in record.fields and not record.fields.get("spans"):
        entry.marks.append(choice(record.place, record.fields["label"]))
    if isinstance(record.fields.get("relations"), list):
        entry.left_out["relation"] += len(record.fields["relations"])
    return entry


def is_exported(record: Record) -> bool:
    meta = record.fields.get("meta")
    return isinstance(meta, dict) and ID in meta
