"""Scores whole documents with no label given, where most labels do not apply and a false find counts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.votes import cases_of, majority, majority_labels
from lexspan.evidence.scoring import Scores
from lexspan.text.counts import percent
from lexspan.text.words import marked

LEVELS = ("word", "clause", "presence")

Marks = Mapping[str, list[range]]  # the spans of words under each label


@dataclass(frozen=True)
class Matches:
    """One found clause may match two true ones, so each side counts its own matches."""

    right: int = 0
    found: int = 0
    met: int = 0
    true: int = 0

    def __add__(self, other: "Matches") -> "Matches":
        return Matches(self.right + other.right, self.found + other.found, self.met + other.met, self.true + other.true)

    def figures(self) -> dict[str, float]:
        precision, recall = percent(self.right, self.found), percent(self.met, self.true)
        return {"precision": precision, "recall": recall, "f1": 2 * precision * recall / (precision + recall or 1)}


Tallies = dict[str, dict[str, Matches]]  # by label, then by level


def gold_of(document: Annotated) -> Marks:
    """The majority's spans, for the labels that more than half of all who saw the text chose."""
    chosen, gold = majority_labels(document), {}
    for case in cases_of([document]):
        if case.label in chosen:
            voters = list(case.voters.values())
            gold[case.label] = voters[0] if len(voters) == 1 else majority(voters)  # one voter's clauses stay apart
    return gold


def tallies_of(pairs: Iterable[tuple[Marks, Marks]]) -> Tallies:
    """From each document's found and gold marks."""
    tallies: Tallies = defaultdict(lambda: dict.fromkeys(LEVELS, Matches()))
    for found, gold in pairs:
        for label in found.keys() | gold.keys():
            for level, matches in zip(LEVELS, matches_of(found.get(label, []), gold.get(label, [])), strict=True):
                tallies[label][level] += matches
    return dict(sorted(tallies.items()))


def matches_of(found: list[range], gold: list[range]) -> tuple[Matches, Matches, Matches]:
    found_words, gold_words = marked(found), marked(gold)
    shared, both = len(found_words & gold_words), int(bool(found and gold))
    return (
        Matches(shared, len(found_words), shared, len(gold_words)),
        Matches(count_matched(found, gold), len(found), count_matched(gold, found), len(gold)),
        Matches(both, int(bool(found)), both, int(bool(gold))),
    )


def count_matched(these: list[range], those: list[range]) -> int:
    return sum(any(share_half(this, that) for that in those) for this in these)


def share_half(first: range, second: range) -> bool:
    """Of the words of both together, as in the CUAD paper."""
    shared = min(first.stop, second.stop) - max(first.start, second.start)
    return 2 * shared >= len(first) + len(second) - shared


def pooled(tallies: Iterable[dict[str, Matches]]) -> Scores:
    kept = list(tallies)
    return {level: sum((own[level] for own in kept), Matches()).figures() for level in LEVELS}
