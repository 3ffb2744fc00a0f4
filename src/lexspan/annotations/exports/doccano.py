"""doccano's JSON Lines: the old shape, with a user on each span, and the current one, with a file for each user."""

from collections.abc import Iterator, Sequence
from typing import Any

from lexspan.annotations.exports.entries import ID, Entry, Mark, choice, first_name, group_in, stamp_of
from lexspan.files.records import Record

SPAN_KEYS = ("annotations", "entities", "label", "labels", "cats")
# Our export adds these, which doccano keeps as metadata.
STAMP, AUTHOR, CHOICES = "lexspan_stamp", "lexspan_annotator", "lexspan_choices"


def wrote(fields: dict[str, Any]) -> bool:
    return any(isinstance(fields.get(key), list) for key in SPAN_KEYS)


def entries(records: Sequence[Record], author: str) -> Iterator[Entry]:
    """doccano exports every text, opened or not, so a user counts as having seen only the texts that they marked."""
    for record in records:
        fields = record.fields
        text = fields["data"] if "text" not in fields and isinstance(fields.get("data"), str) else record.text
        listing = Entry(text, id=fields.get(ID, fields.get("id")), group=group_in(fields))
        if isinstance(fields.get("relations"), list):
            listing.left_out["relation"] += len(fields["relations"])
        yield listing
        marked = marks_by_user(record, author)
        spans = ((mark.label, mark.pieces) for mark in marked.get(author, []) if mark.pieces)
        unchanged = fields.get(STAMP) == stamp_of(spans)
        if unchanged and (first_author := first_name(fields.get(AUTHOR))):  # doccano credits whoever uploaded them
            labels = fields[CHOICES] if isinstance(fields.get(CHOICES), list) else []
            marks = [*marked.get(author, []), *(choice(record.place, label) for label in labels)]
            yield Entry(text, first_author, marks, offsets="utf-16")
        else:
            yield from (Entry(text, x, marks, offsets="utf-16", suggested=unchanged) for x, marks in marked.items())


def marks_by_user(record: Record, author: str) -> dict[str, list[Mark]]:
    marked: dict[str, list[Mark]] = {}
    items = (item for key in SPAN_KEYS if isinstance(record.fields.get(key), list) for item in record.fields[key])
    for number, item in enumerate(items, 1):
        if isinstance(item, list):
            item = dict(zip(("start_offset", "end_offset", "label"), item, strict=False))
        elif not isinstance(item, dict):
            item = {"label": item}
        place, label = f"{record.place}: span {number}", item.get("label")
        if any(key.startswith(("start", "end")) for key in item):
            mark = Mark(place, label, [(item.get("start_offset"), item.get("end_offset"))])
        else:
            mark = choice(place, label)
        marked.setdefault(first_name(item.get("user")) or author, []).append(mark)
    return marked
