"""How far annotators agree, by label and by annotator, and where they disagree most."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

import evalica
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.dawid_skene import vote_matrix
from lexspan.annotations.figures import Agreement, Dispute, Figures
from lexspan.annotations.votes import LEVELS, Case, against_the_others, cases_of, votes
from lexspan.text.counts import Counts
from lexspan.text.errors import InputError
from lexspan.text.words import marked, runs

Ratings = NDArray[np.bool_]  # indexed as [rater, unit]


@dataclass
class Pool:
    """The counts behind the figures of one label, one annotator or the whole corpus."""

    texts: set[int] = field(default_factory=set)
    counts: defaultdict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    words: list[Ratings] = field(default_factory=list)
    choices: list[Ratings] = field(default_factory=list)

    def figures(self) -> Figures:
        keys = (f"{kind}_{level}_f1" for kind in ("pairwise", "against_majority") for level in LEVELS)
        scores = {key: self.counts[key].f1 if key in self.counts else None for key in keys}
        return {"texts": len(self.texts), **scores, "word_alpha": alpha(self.words), "label_alpha": alpha(self.choices)}


def agreement_of(documents: Sequence[Annotated], disputes: int) -> Agreement:
    """Agreement on words is measured among those who marked a label, and on labels among all who saw the text."""
    if all(len(document.annotators) < 2 for document in documents):
        raise InputError("agreement needs a text that two annotators saw, and the data has none")
    labels = {label: Pool() for label in sorted({label for document in documents for label in document.marks})}
    people = {name: Pool() for name in sorted({name for document in documents for name in document.annotators})}
    overall = Pool()
    for document in documents:
        add_choices(document, overall, labels, people)
    for case in cases_of(documents):
        if len(case.voters) > 1:
            add_words(case, [overall, labels[case.label]], people)
    compared = (Dispute(document, disputed_words(document), disputed_labels(document)) for document in documents)
    disputed = [dispute for dispute in compared if dispute.disputed_words or dispute.disputed_labels]
    ranked = sorted(disputed, key=lambda dispute: (-dispute.disputed_words, -len(dispute.disputed_labels)))
    return Agreement(
        overall.figures(),
        {label: pool.figures() for label, pool in labels.items()},
        {name: pool.figures() for name, pool in people.items()},
        ranked[:disputes],
        len(ranked[disputes:]),
    )


def add_choices(document: Annotated, overall: Pool, labels: dict[str, Pool], people: dict[str, Pool]) -> None:
    for pool in overall, *(labels[label] for label in document.marks), *(people[x] for x in document.annotators):
        pool.texts.add(id(document))
    if len(document.annotators) > 1:
        chosen = np.array([[name in document.marks.get(x, ()) for x in labels] for name in document.annotators])
        overall.choices.append(chosen)
        for number, pool in enumerate(labels.values()):
            pool.choices.append(chosen[:, number, None])
        for own, other in permutations(range(len(chosen)), 2):
            people[document.annotators[own]].choices.append(chosen[[own, other]])


def add_words(case: Case, pools: list[Pool], people: dict[str, Pool]) -> None:
    matrix, names = vote_matrix(case), list(case.voters)
    for pool in pools:
        pool.words.append(matrix)
    for own, other in permutations(range(len(names)), 2):
        people[names[own]].words.append(matrix[[own, other]])
        compare("pairwise", case.voters[names[own]], case.voters[names[other]], [*pools, people[names[own]]])
    for name, (spans, voted) in against_the_others(case).items():  # a majority's spans are whole runs of words
        compare("against_majority", runs(marked(spans)), voted, [*pools, people[name]])


def compare(kind: str, own: list[range], other: list[range], pools: Iterable[Pool]) -> None:
    counts = {f"{kind}_{level}_f1": Counts.of(units(own), units(other)) for level, units in LEVELS.items()}
    for pool in pools:
        for key, some in counts.items():
            pool.counts[key] += some


def alpha(blocks: Sequence[Ratings]) -> float | None:
    """Krippendorff's alpha, which is undefined if all ratings are alike."""
    if not any(block.any() for block in blocks) or all(block.all() for block in blocks):
        return None
    table, done = np.full((max(map(len, blocks)), sum(block.shape[1] for block in blocks)), np.nan, np.float32), 0
    for block in blocks:
        table[: len(block), done : (done := done + block.shape[1])] = block
    return float(evalica.alpha(pd.DataFrame(table)).alpha)


def disputed_words(document: Annotated) -> float:
    seen = len(document.annotators)
    counts = (count for case in cases_of([document]) for count in votes(case.voters.values()).values())
    return sum(min(count, seen - count) / seen for count in counts)


def disputed_labels(document: Annotated) -> list[str]:
    """Those that have no marked words. A dispute over any other label shows in its words."""
    unmarked = document.marks.keys() - {case.label for case in cases_of([document])}
    return sorted(label for label in unmarked if len(document.marks[label]) < len(document.annotators))
