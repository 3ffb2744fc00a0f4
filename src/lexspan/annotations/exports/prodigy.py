"""Prodigy's db-out, whose shape MultiLegalSBD's files also have."""

from collections.abc import Iterator, Sequence
from typing import Any

from lexspan.annotations.exports.entries import Entry, Mark, first_name, group_in, objects_in
from lexspan.core.records import Record


def wrote(fields: dict[str, Any]) -> bool:
    return "spans" in fields or "_input_hash" in fields


def entries(records: Sequence[Record], author: str) -> Iterator[Entry]:
    """A review holds each annotator's version, and the reviewer's decision, which is a vote of its own."""
    for record in records:
        yield Entry(record.text, id=record.fields.get("id"), group=group_in(record.fields))
        versions = list(objects_in(record, "versions", "version"))
        for version in versions:
            sessions = version.fields.get("sessions")
            for session in sessions if isinstance(sessions, list) and sessions else [None]:
                yield entry_of(version, record.text, first_name(session) or annotator_of(version, author))
        yield entry_of(record, record.text, annotator_of(record, author) + " (review)" * bool(versions))


def annotator_of(record: Record, author: str) -> str:
    return first_name(record.fields.get("_annotator_id"), record.fields.get("_session_id")) or author


def entry_of(record: Record, text: str, annotator: str) -> Entry:
    entry = Entry(text)
    if (answer := record.fields.get("answer", "accept")) != "accept":
        entry.left_out["rejected answer" if answer == "reject" else "ignored answer"] += 1
        return entry
    entry.annotator = annotator
    for span in objects_in(record, "spans", "span"):
        pieces = [(span.fields.get("start"), span.fields.get("end"))]
        entry.marks.append(Mark(span.place, span.fields.get("label"), pieces, span.fields.get("text")))
    for key, noun in ("relations", "relation"), ("accept", "chosen option"):
        if isinstance(record.fields.get(key), list):
            entry.left_out[noun] += len(record.fields[key])
    return entry
