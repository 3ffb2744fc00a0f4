"""doccano's JSON Lines for sequence labelling, with a line for each text and author."""

from collections.abc import Iterator
from typing import Any

from lexspan.annotations.exports.doccano import AUTHOR, CHOICES, STAMP
from lexspan.annotations.exports.entries import ID, stamp_of
from lexspan.annotations.exports.placing import Scale
from lexspan.annotations.tasks.task import Task


def lines_of(task: Task) -> Iterator[dict[str, Any]]:
    document = task.document
    scale = Scale(document.text, "utf-16", None)
    for author in task.authors():
        marks = task.marks(author)
        spans = [(scale.offset(start), scale.offset(end), label) for start, end, label in marks.spans]
        stamp = stamp_of((label, [(start, end)]) for start, end, label in spans)
        about = {ID: document.id, "group": document.group, STAMP: stamp, AUTHOR: author, CHOICES: marks.choices}
        yield {"text": document.text, "label": spans} | {key: value for key, value in about.items() if value}
