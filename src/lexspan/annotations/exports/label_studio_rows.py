"""Label Studio's JSON-MIN and CSV. A row is an annotation, with the task's data beside each control's values."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from lexspan.annotations.exports import label_studio
from lexspan.annotations.exports.entries import ID, Entry, Note, Refusal, first_name
from lexspan.files.grids.grid import key_of
from lexspan.files.records import Record
from lexspan.text.errors import InputError

COLUMNS = ("annotation_id", "annotator")
OWN_COLUMNS = ("id", "created_at", "updated_at", "lead_time", "agreement")
BOOKKEEPING = set(map(key_of, (*COLUMNS, *OWN_COLUMNS, ID, label_studio.AUTHORS, "group")))
VALUES = re.compile(r'\s*"?(\[\s*)?\{\s*"+(start|end|text|labels|choices|taxonomy|rating)"')
CHOICES = "whole_text"  # the control for labels of a whole text, in the configuration that we write


def wrote(fields: dict[str, Any]) -> bool:
    return "annotation_id" in fields


def parsed(cell: str, place: str) -> Any:
    """Parses a cell that holds a control's values as JSON. Any other cell is returned as it is."""
    if not VALUES.match(cell):
        return cell
    try:
        return json.loads(cell)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place}: broken JSON in the cell {cell!r:.40}; a spreadsheet may have cut it") from error


def entries(rows: Sequence[Record], author: str, label_column: str | None = None) -> Iterator[Entry | Refusal | Note]:
    rows = [replace(row, fields={key_of(key): value for key, value in row.fields.items()}) for row in rows]
    controls = choice_controls(rows) | {key_of(CHOICES), key_of(label_column or CHOICES)}
    tasks = [task_of(row, controls) for row in rows]
    if any(row.fields.get(key_of(label_studio.AUTHORS)) for row in rows):
        yield Note("this format credits the annotations that were uploaded to whoever did so; export JSON instead")
    doubtful = possible_choices(tasks)
    for key in doubtful:
        yield Note(
            f"{key!r} may be a choice or the task's data, and is not read; if a choice, add --column label={key}"
        )
    for task in tasks:
        task.fields["partial"] = any(task.fields["data"].get(key) for key in doubtful)
    yield from label_studio.entries(tasks, author)


def choice_controls(rows: Sequence[Record]) -> set[str]:
    """The fields that hold an annotator's choice, and not the task's data.

    Both can be bare strings, but the data is the same in all rows of a task.
    """
    controls: set[str] = set()
    firsts: dict[str | None, dict[str, Any]] = {}
    for row in rows:
        task = first_name(row.fields.get("id"))
        first = firsts.setdefault(task, row.fields) if task else row.fields
        shared_text = max((value for value in first.values() if isinstance(value, str)), key=len, default="")
        if shared_text in row.fields.values():  # else two projects gave the same id
            controls |= {key for key in {*first, *row.fields} if first.get(key) != row.fields.get(key)}
        controls |= {key for key, value in row.fields.items() if isinstance(value, dict) and "choices" in value}
    return controls - BOOKKEEPING


def possible_choices(tasks: Sequence[Record]) -> list[str]:
    """The data fields that may really be choices.

    These are the fields that hold a label's name or, if the export has no results at all, all but the longest.
    """
    results = [x for task in tasks for annotation in task.fields["annotations"] for x in annotation["result"]]
    lists = [x["value"].get("labels") for x in results if isinstance(x["value"], dict)]
    labels = {str(label) for some in lists if isinstance(some, list) for label in some}
    values = defaultdict(set)
    for task in tasks:
        for key, value in task.fields["data"].items():
            if key not in (ID, "group") and value:
                values[key].add(str(value))
    if results:
        return [key for key, some in values.items() if some & labels]
    return sorted(values, key=lambda key: max(map(len, values[key])))[:-1]


def task_of(row: Record, controls: set[str]) -> Record:
    """Turn a row into a task of the full JSON export."""
    fields, results = row.fields, []
    data = {"group": first_name(fields.get("group"))}
    if name := first_name(fields.get(key_of(ID))):
        data[ID] = name
    for key, value in fields.items():
        if key in BOOKKEEPING:
            continue
        if isinstance(value, list):
            results += [{"to_name": key, "value": one} for one in value]
        elif key in controls and value:
            results.append({"to_name": key, "value": value if isinstance(value, dict) else {"choices": [value]}})
        elif isinstance(value, str) and key not in controls:
            data[key] = value
    if not any(data.values()):
        raise row.error("it holds no text; fill it in or delete the row")
    user = fields.get("annotator")
    if isinstance(user, str):
        user = user.removesuffix(".0")  # as a data frame saves a number
    is_annotated = first_name(user, fields.get("annotationid"))
    annotations = [{"completed_by": user, "result": results}] if is_annotated else []
    return replace(row, fields={"id": fields.get("id"), "data": data, "annotations": annotations})
