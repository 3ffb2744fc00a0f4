"""Dawid and Skene's (1979) model over words: each annotator has a rate of hits and a rate of false alarms.

Words on which the same people voted alike count as one pattern, so millions of votes take seconds. crowd-kit needs
a row for each vote.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexspan.annotations.votes import Case
from lexspan.text.words import runs

ROUNDS, SETTLED = 200, 1e-5
PRIOR_WORDS = 20  # smoothing: each annotator starts with so many words at the average rates

Floats = NDArray[np.float64]


def vote_matrix(case: Case) -> NDArray[np.bool_]:
    """Whether each voter marked each word, indexed as [voter, word]."""
    matrix = np.zeros((len(case.voters), len(case.document.words)), bool)
    for row, spans in zip(matrix, case.voters.values(), strict=True):
        for span in spans:
            row[span.start : span.stop] = True
    return matrix


def likeliest_spans(cases: Sequence[Case]) -> list[list[range]]:
    """The likeliest true spans of each case. A case with one voter keeps their spans, and is left out of the fit."""
    shared = [case for case in cases if len(case.voters) > 1]
    found = iter(fit(shared) if shared else [])
    return [next(found) if len(case.voters) > 1 else next(iter(case.voters.values())) for case in cases]


def fit(cases: Sequence[Case]) -> list[list[range]]:
    people: dict[str, int] = {}
    labels: dict[str, int] = {}
    ballots, patterns, pattern_of_word, count = [], [], [], 0
    for case in cases:
        distinct, of_word, words = np.unique(vote_matrix(case), axis=1, return_inverse=True, return_counts=True)
        voters, numbers = [people.setdefault(name, len(people)) for name in case.voters], count + np.arange(len(words))
        ballots.append([np.repeat(voters, len(words)), np.tile(numbers, len(voters)), distinct.ravel()])
        patterns.append([words, np.full(len(words), labels.setdefault(case.label, len(labels)))])
        pattern_of_word.append(count + of_word.ravel())
        count += len(words)
    (voter, pattern, vote), (words, label) = np.hstack(ballots), np.hstack(patterns)

    def log_joint(belief: Floats) -> Floats:
        """The log probability of each pattern of votes together with a class, marked or not.

        `belief` is the current probability that each pattern's words are of that class.
        """
        mass = belief * words
        seen, marked = np.bincount(voter, mass[pattern]), np.bincount(voter, mass[pattern] * vote)
        rate = ((marked + PRIOR_WORDS * (marked.sum() + 1) / (seen.sum() + 2)) / (seen + PRIOR_WORDS))[voter]
        prior = (np.bincount(label, mass) + 1) / (np.bincount(label, words) + 2)
        joint: Floats = np.log(prior)[label] + np.bincount(pattern, np.log(np.where(vote, rate, 1 - rate)))
        return joint

    belief: Floats = np.bincount(pattern, vote) / np.bincount(pattern)
    for _ in range(ROUNDS):
        inside, outside = log_joint(belief), log_joint(1 - belief)
        before, belief = belief, np.exp(inside - np.logaddexp(inside, outside))
        if abs(belief - before).max() < SETTLED:
            break
    chosen = (belief > 0.5) & (np.bincount(pattern, vote) > 0)
    return [runs(np.flatnonzero(chosen[numbers]).tolist()) for numbers in pattern_of_word]
