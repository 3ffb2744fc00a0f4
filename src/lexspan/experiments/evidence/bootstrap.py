"""How far a system's F1 would move on another sample of groups or texts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexspan.experiments.evidence.folds import Units

RESAMPLES = 2000

Floats = NDArray[np.float64]


@dataclass
class Interval:
    """A 95% bootstrap confidence interval."""

    low: float
    high: float

    @classmethod
    def of(cls, resampled: Floats) -> "Interval":
        return cls(*np.percentile(resampled, [2.5, 97.5]).tolist())

    def __str__(self) -> str:
        return f"{self.low:.1f} to {self.high:.1f}"


def resampled_f1(seeds: list[Units], setup: str) -> Floats:
    """The F1 of each bootstrap resample, averaged over the seeds.

    All systems get the same resamples, for paired tests.
    """
    counts = np.array([[unit[setup] for unit in units] for units in seeds], float).transpose(2, 0, 1)
    random, size = np.random.default_rng(0), counts.shape[2]
    sums = [counts @ np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)]
    right, found, true = np.stack(sums, 1)
    return np.asarray((200 * right / np.maximum(found + true, 1)).mean(1))


def p_value(differences: Floats) -> float:
    """Two-sided: twice the share of resamples on the rarer side of zero."""
    rarer = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return min(2 * (rarer + 1) / (len(differences) + 1), 1)
