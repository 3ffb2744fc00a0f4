"""What a trained CRF says of one text. The last row and column of its transitions stand for the start and the end."""

import numpy as np

from lexspan.evidence.arrays import TINY, Floats, softmax
from lexspan.text.bioes import Tag, may_follow

ENDS = [*Tag, Tag.OUTSIDE]  # a text's two ends are outside any span
ALLOWED = np.array([[may_follow(before, after) for after in ENDS] for before in ENDS])


def marginals(emissions: Floats, transitions: Floats) -> tuple[Floats, Floats]:
    """The probability of each tag at each word, and of each pair of tags at it and the next."""
    odds, moves = softmax(emissions.astype(float)) + TINY, np.exp(transitions.astype(float)) * ALLOWED
    odds[0] *= moves[-1, :-1]
    odds[-1] *= moves[:-1, -1]
    moves = moves[:-1, :-1]
    before, after = sweep(odds, moves), sweep(odds[::-1], moves.T)[::-1]
    tags = before * odds * after
    pairs = (before * odds)[:-1, :, None] * moves * (odds * after)[1:, None, :]
    return tags / tags.sum(1, keepdims=True), pairs / pairs.sum((1, 2), keepdims=True)


def sweep(odds: Floats, moves: Floats) -> Floats:
    """At each word, the odds of each tag given the words before it alone."""
    reached = np.ones_like(odds)
    for word in range(1, len(odds)):
        step = (reached[word - 1] * odds[word - 1]) @ moves
        reached[word] = step / step.sum()
    return reached


def viterbi(emissions: Floats, transitions: Floats) -> list[int]:
    """The likeliest path of tags."""
    scores = np.where(ALLOWED, transitions, -np.inf)
    best, origins = scores[-1, :-1] + emissions[0], []
    for emission in emissions[1:]:
        reached = best[:, None] + scores[:-1, :-1]
        origins.append(reached.argmax(0))
        best = reached.max(0) + emission
    path = [int((best + scores[:-1, -1]).argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]
