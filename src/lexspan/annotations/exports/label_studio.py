"""Label Studio's JSON and JSON-MIN."""

from collections.abc import Iterator, Sequence
from typing import Any

from lexspan.annotations.exports.entries import Entry, Mark, first_name, group_in, objects_in
from lexspan.core.records import Record


def wrote(fields: dict[str, Any]) -> bool:
    return isinstance(fields.get("data"), dict) or "annotation_id" in fields


def entries(tasks: Sequence[Record], author: str) -> Iterator[Entry]:
    users = (annotation.fields.get("completed_by") for task in tasks for annotation in annotations_of(task))
    emails = {str(user.get("id")): user.get("email") for user in users if isinstance(user, dict)}
    for task in tasks:
        if not isinstance(data := task.fields.get("data"), dict):
            yield minimal_entry(task, author)
            continue
        text = text_in(data, task)
        yield Entry(text, id=task.fields.get("id"), group=group_in(data))
        for annotation in annotations_of(task):
            entry, user = Entry(text), annotation.fields.get("completed_by")
            if annotation.fields.get("was_cancelled") or annotation.fields.get("skipped"):
                entry.left_out["cancelled annotation"] += 1
            else:
                number = user.get("id") if isinstance(user, dict) else user
                entry.annotator = first_name(emails.get(str(number)), number, author)
                for result in objects_in(annotation, "result", "result"):
                    is_span = str(result.fields.get("type")).endswith("labels")
                    add(entry, result.fields.get("value") if is_span else None, result.place)
            yield entry


def annotations_of(task: Record) -> Iterator[Record]:
    return objects_in(task, "completions" if "completions" in task.fields else "annotations", "annotation")


def minimal_entry(row: Record, author: str) -> Entry:
    """JSON-MIN has a row for each annotation, with the task's data and each control's values side by side."""
    fields = row.fields
    annotator = first_name(fields.get("annotator"), author if fields.get("annotation_id") else None)
    own = {key: value for key, value in fields.items() if key not in ("annotator", "created_at", "updated_at")}
    entry = Entry(text_in(own, row), annotator, id=fields.get("id"), group=group_in(fields))
    values = (value for some in fields.values() if isinstance(some, list) for value in some)
    for number, value in enumerate(values, 1):
        add(entry, value, f"{row.place}: result {number}")
    return entry


def text_in(data: dict[str, Any], task: Record) -> str:
    """A project may give its text any key."""
    strings = [value for value in data.values() if isinstance(value, str)]
    if not strings:
        raise task.error("the task holds no text")
    return data["text"] if isinstance(data.get("text"), str) else max(strings, key=len)


def add(entry: Entry, value: Any, place: str) -> None:
    if not isinstance(value, dict) or not isinstance(labels := value.get("labels"), list):
        entry.left_out["result that is not a span of plain text"] += 1
        return
    pieces = [(value.get("start"), value.get("end"))]
    entry.marks += [Mark(place, label, pieces, value.get("text")) for label in labels or [None]]
