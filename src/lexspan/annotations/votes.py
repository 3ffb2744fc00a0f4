"""Who voted for which words."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.words import marked, runs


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
