"""Turns several annotators' spans into one set."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.votes import Case, cases_of, majority, majority_labels, votes
from lexspan.text.extras import needs_extra
from lexspan.text.words import runs


def weighted(cases: Sequence[Case]) -> list[list[range]]:
    with needs_extra("annotations", "weighted aggregation"):
        from lexspan.annotations.dawid_skene import likeliest_spans
    return likeliest_spans(cases)


METHODS: dict[str, Callable[[Sequence[Case]], list[list[range]]]] = {
    "majority": lambda cases: [majority(case.voters.values()) for case in cases],
    "union": lambda cases: [runs(votes(case.voters.values())) for case in cases],
    "weighted": weighted,
}
KEPT_LABELS: dict[str, Callable[[Annotated], set[str]]] = {
    "any": lambda document: set(document.marks),
    "majority": majority_labels,
}


def aggregate(documents: Sequence[Annotated], method: str, keep_labels: str = "any") -> list[Annotated]:
    """Returns the same texts with one annotator, named after the method.

    A label that is kept stays on the text even if the annotators agree on none of its words.
    """
    cases = list(cases_of(documents))
    marks: defaultdict[int, dict[str, list[range]]] = defaultdict(dict)
    for case, spans in zip(cases, METHODS[method](cases), strict=True):
        marks[id(case.document)][case.label] = spans
    results = []
    for document in documents:
        results.append(result := replace(document, annotators=[method] if document.annotators else [], marks={}))
        for label in sorted(KEPT_LABELS[keep_labels](document)):
            result.add(method, label, list(map(document.words.offsets, marks[id(document)].get(label, []))))
    return results
