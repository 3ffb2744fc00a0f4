"""The windows of annotated texts that a tagger trains on, under each method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.votes import cases_of, majority, votes
from lexspan.evidence.encoding.subwords import Codes, sizes
from lexspan.evidence.settings import ASKED
from lexspan.text.bioes import tags_of
from lexspan.text.errors import InputError
from lexspan.text.windows import windows


@dataclass(frozen=True)
class Target:
    label: str
    paths: list[bytes]  # of tags
    weights: list[float]


@dataclass(frozen=True)
class Example:
    """The shares are of all who saw the text. They leave out the labels and words that nobody chose."""

    words: Codes
    targets: list[Target]
    label_shares: dict[str, float]
    word_shares: dict[str, dict[int, float]]
    asked: Sequence[str] | None  # the labels that the annotators could choose from, if not all

    def __len__(self) -> int:
        return len(self.words)


def examples_of(document: Annotated, codes: Codes, room: int, method: str) -> Iterator[Example]:
    """Each window with a target for every case of its text or, under rel, for every voter on a case."""
    cases, seen, asked = list(cases_of([document])), len(document.annotators), asked_labels(document)
    for window, _ in windows(sizes(codes), room):
        example, length = Example(codes[window], [], {}, {}, asked), window.stop - window.start
        for case in cases:
            voters = [within(window, spans) for spans in case.voters.values()]
            paths, voted = [tags_of(spans, length) for spans in voters], tags_of(majority(voters), length)
            if method == "rel":
                example.targets.extend(Target(case.label, [path], [1]) for path in paths)
            elif method == "mv":
                example.targets.append(Target(case.label, [voted], [1]))
            else:  # half for the majority, and half among the voters
                example.targets.append(Target(case.label, [voted, *paths], [0.5] + [0.5 / len(paths)] * len(paths)))
            if any(voters):
                example.label_shares[case.label] = sum(map(bool, voters)) / seen
                example.word_shares[case.label] = {word: count / seen for word, count in votes(voters).items()}
        for label, marks in document.marks.items():
            if unplaced := sum(not spans for spans in marks.values()):  # they chose it, but marked nothing
                example.label_shares[label] = example.label_shares.get(label, 0) + unplaced / seen
        yield example


def asked_labels(document: Annotated) -> list[str] | None:
    asked = document.other_fields.get(ASKED)
    if asked is not None and not (isinstance(asked, list) and all(isinstance(label, str) for label in asked)):
        raise InputError(f"{document.id}: needs a list of labels under {ASKED!r}")
    return asked


def within(window: slice, spans: list[range]) -> list[range]:
    start, stop = window.start, window.stop
    return list(filter(None, (range(max(s.start, start) - start, min(s.stop, stop) - start) for s in spans)))
