"""Scores evidence as Kurniawan et al. (2024) do: by span and by word, against the majority and the best-matched."""

from collections import defaultdict
from collections.abc import Iterable

from lexspan.annotations.votes import LEVELS, Case, majority
from lexspan.text.counts import Counts

MAJORITY, BEST_MATCHED = GOLDS = "majority", "best-matched"

Tally = dict[str, Counts]  # by setup, such as "majority span"
Scores = dict[str, dict[str, float]]  # each setup's precision, recall and F1, in percent


def tally(case: Case, spans: list[range]) -> Tally:
    counts, voted = {}, majority(case.voters.values())
    for level, units in LEVELS.items():
        found = units(spans)
        counts[f"{MAJORITY} {level}"] = Counts.of(found, units(voted))
        counts[f"{BEST_MATCHED} {level}"] = best(Counts.of(found, units(gold)) for gold in case.voters.values())
    return counts


def best(counts: Iterable[Counts]) -> Counts:
    """Of equally good ones, the first."""
    return max(counts, key=lambda some: some.f1)


def total(tallies: Iterable[Tally]) -> Tally:
    sums: defaultdict[str, Counts] = defaultdict(Counts)
    for counts in tallies:
        for setup, some in counts.items():
            sums[setup] += some
    return dict(sums)


def scores_of(tallies: Iterable[Tally]) -> Scores:
    sums = total(tallies)
    setups = (f"{gold} {level}" for gold in GOLDS for level in LEVELS)
    return {setup: sums[setup].figures() for setup in setups if setup in sums}
