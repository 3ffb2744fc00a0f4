"""Writes tasks in a tool's format, with its configuration."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lexspan.annotations.tasks import brat, doccano, label_studio, prodigy
from lexspan.annotations.tasks.task import Task, labels_of
from lexspan.files.outputs import is_stream, without_surrogates, write_text
from lexspan.text.errors import InputError

TOOLS = ("label-studio", "doccano", "prodigy", "brat")
CONFIGURATIONS = {"label-studio": ".config.xml", "prodigy": ".labels.txt"}  # doccano takes its labels from the data

log = logging.getLogger(__name__)


def write_tasks(tasks: Sequence[Task], tool: str, target: Path) -> None:
    if target.suffix.lower() in (".zip", ".csv", ".tsv", ".xlsx"):
        raise InputError(f"{target}: an export is JSON, JSON Lines or a folder; choose another name")
    if tool == "brat":
        write_brat(tasks, target)
    elif tool == "label-studio":
        write_text(["[\n", ",\n".join(as_json(label_studio.fields_of(task)) for task in tasks), "\n]\n"], target)
        write_configuration(label_studio.configuration(tasks), target, CONFIGURATIONS[tool])
    else:
        lines_of = doccano.lines_of if tool == "doccano" else prodigy.lines_of
        write_text((as_json(line) + "\n" for task in tasks for line in lines_of(task)), target)
        if tool == "prodigy":
            write_configuration("".join(f"{label}\n" for label in labels_of(tasks)), target, CONFIGURATIONS[tool])
    if tool != "label-studio" and (count := sum(len(task.marks(None).choices) for task in tasks)):
        log.warning("%d suggested labels have no span, so %s will not show them", count, tool)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def write_configuration(content: str, target: Path, suffix: str) -> None:
    if is_stream(target):
        log.warning("the labelling configuration is written only beside a file; name one with -o")
    else:
        write_text([content], path := target.with_suffix(suffix))
        log.info("wrote the labelling configuration to %s", path)


def write_brat(tasks: Sequence[Task], target: Path) -> None:
    """The folder appears whole or not at all."""
    if target == Path("-") or target.is_file() or (target.is_dir() and any(target.iterdir())):
        raise InputError("brat's files need a new or empty folder; name one with -o")
    folder = target.resolve()
    if not folder.parent.is_dir():
        raise InputError(f"{target}: no such folder as {target.parent}")
    with TemporaryDirectory(prefix=".lexspan.", dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        for name, content in brat.files_of(tasks):
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(without_surrogates(content).encode())
        if folder.exists():  # Windows renames nothing over a folder, even an empty one
            folder.rmdir()
        draft.rename(folder)
    votes = [task.marks(name) for task in tasks for name in task.document.annotators]
    if count := sum(bool(marks.choices) or not marks.spans for marks in votes):
        log.warning("brat holds only spans, so %d votes for a whole text's label, or for none, are left out", count)
