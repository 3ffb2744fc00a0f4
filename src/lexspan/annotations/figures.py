"""The result of measuring agreement. Unlike the measuring, it needs no extra."""

from dataclasses import dataclass

from lexspan.annotations.annotated import Annotated

Figures = dict[str, float | None]  # None where the data cannot tell


@dataclass
class Dispute:
    document: Annotated
    disputed_words: float  # the share of annotators in the minority, summed over all words and labels
    disputed_labels: list[str]  # which only some chose, and for which nobody marked a word


@dataclass
class Agreement:
    overall: Figures
    labels: dict[str, Figures]
    annotators: dict[str, Figures]
    disputes: list[Dispute]  # the greatest first
    disputes_left_out: int


def shown(figures: Figures) -> list[str]:
    decimals = {key: 2 if key.endswith("alpha") else 1 if key.endswith("f1") else 0 for key in figures}
    return ["–" if value is None else f"{value:.{decimals[key]}f}" for key, value in figures.items()]
