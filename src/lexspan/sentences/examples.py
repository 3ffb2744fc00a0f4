"""The windows of labelled documents that a tagger trains on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from lexspan.text.windows import windows


@dataclass(frozen=True)
class Example:
    codes: Sequence[Any]  # a model's own code for each token of the whole document
    place: slice
    tags: bytes

    def __len__(self) -> int:
        return len(self.tags)


def draw(cells: Iterable[list[Example]], tokens_per_cell: int | None, random: Random) -> list[Example]:
    """All examples or, with a limit, a random sample of up to so many tokens from each language and kind."""
    chosen = []
    for examples in filter(None, cells):
        if tokens_per_cell:
            examples = random.sample(examples, len(examples))
            examples = examples[next(windows(map(len, examples), tokens_per_cell)).tokens]
        chosen += examples
    return chosen
