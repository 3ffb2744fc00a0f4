"""Who voted for which words."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Set
from dataclasses import dataclass

from lexspan.annotations.annotated import Annotated
from lexspan.text.words import marked, runs

LEVELS: dict[str, Callable[[list[range]], Set[object]]] = {"span": set, "word": marked}


@dataclass(frozen=True)
class Case:
    """A text and a label. Its voters are those who marked a span for the label, not all who saw the text."""

    document: Annotated
    label: str
    voters: dict[str, list[range]]


def cases_of(documents: Iterable[Annotated]) -> Iterator[Case]:
    for document in documents:
        for label, marks in sorted(document.marks.items()):
            if voters := {name: found for name, spans in marks.items() if (found := document.words.touched_by(spans))}:
                yield Case(document, label, voters)


def votes(voters: Iterable[list[range]]) -> Counter[int]:
    return Counter(word for spans in voters for word in marked(spans))


def majority(voters: Collection[list[range]]) -> list[range]:
    """The runs of words that more than half of the voters marked."""
    return runs(word for word, count in votes(voters).items() if 2 * count > len(voters))


def against_the_others(case: Case) -> dict[str, tuple[list[range], list[range]]]:
    others = {name: [spans for other, spans in case.voters.items() if other != name] for name in case.voters}
    return {name: (spans, majority(others[name])) for name, spans in case.voters.items() if others[name]}


def majority_labels(document: Annotated) -> set[str]:
    """The labels chosen by more than half of those who saw the text."""
    return {label for label, marks in document.marks.items() if 2 * len(marks) > len(document.annotators)}
