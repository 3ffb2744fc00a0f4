"""What goes out to a tool: a text with people's marks, and apart from those a model's suggestions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from lexspan.annotations.annotated import Annotated, annotated_of, name_in
from lexspan.annotations.conll import CONLL, read_conll
from lexspan.annotations.exports.entries import first_name, group_in
from lexspan.annotations.exports.own import is_suggested
from lexspan.annotations.joining import Source, documents_of, give_distinct_ids, join, moved_to, text_key
from lexspan.files.inputs import name_of, read_records, suffix_of
from lexspan.files.records import Record
from lexspan.text.errors import InputError
from lexspan.text.offsets import Offsets

MODEL = "lexspan"


class LabelledSpan(NamedTuple):
    start: int
    end: int
    label: str


class Marks(NamedTuple):
    """The marks of one person, or of the model."""

    spans: list[LabelledSpan]
    choices: list[str]  # labels with no span


@dataclass
class Task:
    document: Annotated
    suggested: dict[str, list[Offsets]] = field(default_factory=dict)  # by label
    score: float | None = None  # of the likeliest label

    def marks(self, annotator: str | None) -> Marks:
        """An annotator's marks, or the suggestions for None. Blank spans are dropped, as no tool can show them."""
        by_label = self.suggested if annotator is None else self.document.by(annotator)
        spans = {LabelledSpan(*span, label) for label, some in by_label.items() for span in some}
        shown = sorted(span for span in spans if self.document.text[span.start : span.end].strip())
        return Marks(shown, sorted(by_label.keys() - {span.label for span in shown}))

    def authors(self) -> list[str | None]:
        """Whose marks to write, for a tool that takes one copy of the text for each author.

        None stands for the model's suggestions, or for the bare text if nobody has seen it.
        """
        people: list[str | None] = list(self.document.annotators)
        return [*people, None] if self.suggested or not people else people


def labels_of(tasks: Iterable[Task]) -> list[str]:
    return sorted({label for task in tasks for label in (*task.document.marks, *task.suggested)})


def read_tasks(files: Sequence[Path]) -> list[Task]:
    sources, suggestions = [], []
    for file in files:
        documents = read_conll(file) if suffix_of(file) in CONLL else []
        for record in [] if suffix_of(file) in CONLL else read_records(file):
            if is_suggested(record.fields):
                suggestions.append(record)
            else:
                documents.append(annotated_of(record))
        sources.append(Source(name_of(file), documents))
    tasks = list(map(Task, documents_of(join(sources))))
    by_text = {text_key(task.document.text): task for task in tasks}
    for record in suggestions:
        if (key := text_key(record.text)) not in by_text:
            by_text[key] = Task(Annotated(str(record.id), record.text, first_name(group_in(record.fields))))
            tasks.append(by_text[key])
        if record.fields["label"] is not None:  # as when no label applies
            suggest(by_text[key], record)
    if not tasks:
        raise InputError(f"{files[0]}: it holds no text")
    give_distinct_ids(task.document for task in tasks)
    return tasks


def suggest(task: Task, record: Record) -> None:
    found, label = Annotated("", record.text), name_in(record, "label")
    found.add(MODEL, label, record.spans_in(record.text))
    task.suggested.setdefault(label, []).extend(moved_to(task.document.text, found).marks[label][MODEL])
    score: Any = record.fields.get("score")
    if isinstance(score, int | float):
        task.score = max(score, task.score or 0)
