"""The spans that a model, or any other system's file, gives for each case."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from tqdm import tqdm

from lexspan.annotations.annotated import Annotated, annotated_of, name_in
from lexspan.annotations.votes import Case, majority_labels
from lexspan.evidence.highlighter import Highlighter
from lexspan.evidence.whole import Marks
from lexspan.files.inputs import read_records
from lexspan.text.counts import Counts
from lexspan.text.errors import InputError
from lexspan.text.offsets import Offsets


def by_text(cases: Sequence[Case]) -> list[list[Case]]:
    return [list(some) for _, some in groupby(cases, lambda case: id(case.document))]


def predict(model: Highlighter, cases: Sequence[Case], threshold: float | None = None) -> list[list[range]]:
    predictions = []
    for some in tqdm(by_text(cases), unit="text", delay=1, leave=False, disable=None):
        document = some[0].document
        for evidence in model.evidence(document.text, [case.label for case in some], threshold):
            predictions.append(document.words.touched_by((span.start, span.end) for span in evidence.highlights))
    return predictions


def suggestion_counts(
    model: Highlighter, documents: Sequence[Annotated], label_threshold: float | None
) -> dict[str, Counts]:
    """For each label, against the labels that more than half of those who saw a text chose."""
    counts: defaultdict[str, Counts] = defaultdict(Counts)
    for document in tqdm(documents, unit="text", delay=1, leave=False, disable=None):
        found = {one.label for one in model.suggest(document.text, label_threshold=label_threshold)}
        chosen = majority_labels(document)
        for label in found | chosen:
            counts[label] += Counts.of(found & {label}, chosen & {label})
    return dict(sorted(counts.items()))


def read_predictions(path: Path, cases: Sequence[Case]) -> list[list[range]]:
    """Matched by id and label. A case with no line has no spans, and a line with no case is not scored."""
    predicted = read_spans(path, [case.document for case in cases])
    if not any((case.document.id, case.label) in predicted for case in cases):
        raise InputError(f"{path}: no line has the id and label of a gold annotation")
    return [case.document.words.touched_by(predicted.get((case.document.id, case.label), [])) for case in cases]


def suggested_marks(
    model: Highlighter, documents: Sequence[Annotated], threshold: float | None, label_threshold: float | None
) -> Iterator[Marks]:
    """With no label given."""
    for document in tqdm(documents, unit="text", delay=1, leave=False, disable=None):
        found = model.suggest(document.text, threshold=threshold, label_threshold=label_threshold)
        yield {x.label: document.words.touched_by((span.start, span.end) for span in x.highlights) for x in found}


def read_marks(path: Path, documents: Sequence[Annotated]) -> list[Marks]:
    """Under every label that the file gives a document, whether the gold data has it or not."""
    spans: defaultdict[str, dict[str, list[Offsets]]] = defaultdict(dict)
    for (name, label), own in read_spans(path, documents).items():
        spans[name][label] = own
    if not spans:
        raise InputError(f"{path}: no line has a label and the id of a gold document")
    return [{label: d.words.touched_by(own) for label, own in spans[d.id].items()} for d in documents]


def read_spans(path: Path, gold: Sequence[Annotated]) -> dict[tuple[str, str], list[Offsets]]:
    """By id and label."""
    documents = {document.id: document for document in gold}
    if twice := [document.id for document in gold if documents[document.id].text != document.text]:
        raise InputError(f"the gold data gives the id {twice[0]!r} to two texts, so predictions cannot be matched")
    predicted: defaultdict[tuple[str, str], list[Offsets]] = defaultdict(list)
    for record in read_records(path):
        if document := documents.get(name_in(record, "id")):
            if record.fields.get("text", document.text) != document.text:
                raise record.error(f"its text is not that of the gold document {document.id!r}")
            if "annotations" in record.fields and "label" not in record.fields:  # as aggregation writes them
                for label, marks in annotated_of(record).marks.items():
                    predicted[document.id, label] += (span for spans in marks.values() for span in spans)
            elif record.fields.get("label", "") is not None:  # as when no label applies
                predicted[document.id, name_in(record, "label")] += record.spans_in(document.text)
    return predicted
