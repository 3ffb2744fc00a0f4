"""Label Studio's tasks, and the labelling configuration that shows them."""

from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import quoteattr

from lexspan.annotations.exports.entries import ID
from lexspan.annotations.exports.label_studio import AUTHORS
from lexspan.annotations.exports.label_studio_rows import CHOICES
from lexspan.annotations.tasks.task import MODEL, Task, labels_of


def fields_of(task: Task) -> dict[str, Any]:
    """One task. The annotators' names go into its data, as Label Studio refuses an author who has no account."""
    document = task.document
    people = dict(enumerate(document.annotators, 1))
    data = {"text": document.text, ID: document.id, "group": document.group, AUTHORS: people}
    score = {} if task.score is None else {"score": task.score}
    prediction = {"model_version": MODEL, **score, "result": results(task, None)}
    return {
        "data": {key: value for key, value in data.items() if value or key == "text"},
        "annotations": [{"id": number, "result": results(task, name)} for number, name in people.items()],
        "predictions": [prediction] if task.suggested else [],
    }


def results(task: Task, annotator: str | None) -> list[dict[str, Any]]:
    spans, choices = task.marks(annotator)
    found = []
    for start, end, label in spans:
        value = {"start": start, "end": end, "text": task.document.text[start:end], "labels": [label]}
        found.append({"from_name": "label", "to_name": "text", "type": "labels", "value": value})
    if choices:
        found.append({"from_name": CHOICES, "to_name": "text", "type": "choices", "value": {"choices": choices}})
    return found


def configuration(tasks: Sequence[Task]) -> str:
    """The labelling configuration as XML. It offers labels for a whole text only if the data has some."""
    values = list(map(quoteattr, labels_of(tasks)))
    lines = ['<Labels name="label" toName="text">', *(f"  <Label value={value}/>" for value in values), "</Labels>"]
    lines.append('<Text name="text" value="$text"/>')
    if any(task.marks(author).choices for task in tasks for author in task.authors()):
        lines.append('<Header value="Applies, with no words to mark" size="5"/>')
        lines.append(f'<Choices name="{CHOICES}" toName="text" choice="multiple" showInline="true">')
        lines += [*(f"  <Choice value={value}/>" for value in values), "</Choices>"]
    return "".join(["<View>\n", *(f"  {line}\n" for line in lines), "</View>\n"])
