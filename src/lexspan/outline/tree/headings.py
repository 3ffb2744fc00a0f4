"""Gives each numbered unit the heading that follows its number."""

from collections import Counter

from lexspan.outline.tree.candidates import Kind
from lexspan.outline.tree.first_line import DOUBTFUL, guess_after
from lexspan.outline.tree.head import Head


def add_headings(text: str, heads: list[Head], end: int, width: int) -> None:
    """Where form alone leaves a doubt, the other units of the same style decide. `width` is that of wrapped lines."""
    limits = [*(head.start for head in heads[1:]), end]
    parents = {head.parent for head in heads}
    guesses = [
        guess_after(text, head, limit, head in parents, width) for head, limit in zip(heads, limits, strict=False)
    ]
    groups, annexes = [], 0  # each annex has its own habits
    for head in heads:
        annexes += head.kind == Kind.ANNEX
        groups.append((annexes, head.style))
    units = Counter(groups)
    headed = Counter(group for group, guess in zip(groups, guesses, strict=True) if guess)
    for head, group, guess in zip(heads, groups, guesses, strict=True):
        if guess and headed[group] >= max(guess.needs * units[group], 2 if guess.needs == DOUBTFUL else 1):
            head.heading, head.end = " ".join(guess.heading.split()), guess.end
