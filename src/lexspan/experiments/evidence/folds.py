"""Divides an experiment's corpus into texts to train on and texts to test on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.corpus import ANNOTATED, apart_from, folds_of, key_of, read_corpus
from lexspan.annotations.votes import Case, cases_of
from lexspan.evidence.scoring import Tally, total
from lexspan.files.inputs import find_files
from lexspan.text.errors import InputError

# For each group or text, the counts [right, found, true] in each setup, such as "majority word".
Units = list[dict[str, list[int]]]


@dataclass
class Fold:
    training: list[Annotated]
    test: list[Annotated]

    @cached_property
    def cases(self) -> list[Case]:
        return list(cases_of(self.test))

    @cached_property
    def key(self) -> str:
        return key_of(self.test)

    def units(self, tallies: Iterable[Tally]) -> Units:
        """Sums the counts by group or text.

        The bootstrap resamples those, as the cases within one are not independent.
        """
        sources: dict[str, list[Tally]] = {}
        for case, counts in zip(self.cases, tallies, strict=True):
            sources.setdefault(case.document.source, []).append(counts)
        return [{setup: [c.right, c.found, c.true] for setup, c in total(some).items()} for some in sources.values()]


def read_folds(data: Path, count: int | None) -> list[Fold]:
    """Makes `count` folds for cross-validation. With no count, the one fold is the corpus's train and test files."""
    files = find_files([data], ANNOTATED)
    if count is None:
        train, test = ([f for f in files if f.name.lower().partition(".")[0] == part] for part in ("train", "test"))
        if not (train and test):
            raise InputError(f"{data}: needs train.jsonl and test.jsonl, or else set 'folds' to cross-validate")
        return [Fold(read_corpus(train), read_corpus(test))]
    documents = read_corpus(files)
    marked = [document for document in documents if any(cases_of([document]))]
    if (sources := len({document.source for document in marked})) < count:
        raise InputError(f"{data}: {count} folds need as many marked groups or texts, and it has {sources}")
    return [Fold(apart_from(part, documents), part) for part in folds_of(marked, count, seed=0)]
