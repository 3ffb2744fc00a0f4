"""doccano's JSON Lines: the old shape, with a user on each span, and the current one, with a file for each user."""

from collections.abc import Iterator, Sequence
from typing import Any

from lexspan.annotations.exports.entries import Entry, Mark, first_name, group_in
from lexspan.core.records import Record

SPAN_KEYS = ("annotations", "entities", "label", "labels")


def wrote(fields: dict[str, Any]) -> bool:
    return any(isinstance(fields.get(key), list) for key in SPAN_KEYS)


def entries(records: Sequence[Record], author: str) -> Iterator[Entry]:
    """Every text is listed, seen or not, so only those who marked it are known to have seen it."""
    for record in records:
        fields = record.fields
        text = fields["data"] if "text" not in fields and isinstance(fields.get("data"), str) else record.text
        listing = Entry(text, id=fields.get("id"), group=group_in(fields))
        marked: dict[str | None, list[Mark]] = {}
        spans = (span for key in SPAN_KEYS if isinstance(fields.get(key), list) for span in fields[key])
        for number, span in enumerate(spans, 1):
            if isinstance(span, list):
                span = dict(zip(("start_offset", "end_offset", "label"), span, strict=False))
            if not isinstance(span, dict) or "start_offset" not in span:
                listing.left_out["annotation that is not a span"] += 1
                continue
            pieces = [(span["start_offset"], span.get("end_offset"))]
            mark = Mark(f"{record.place}: span {number}", span.get("label"), pieces)
            marked.setdefault(first_name(span.get("user"), author), []).append(mark)
        if isinstance(fields.get("relations"), list):
            listing.left_out["relation"] += len(fields["relations"])
        yield listing
        yield from (Entry(text, user, marks, offsets="utf-16") for user, marks in marked.items())
