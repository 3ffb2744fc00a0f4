"""The settings of the fast splitter's training, and a network that learns by them."""

import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexspan.sentences.fast import kernel
from lexspan.sentences.fast.descent import descend

NEAR_COUNT, _ = kernel.BLOCKS["near"]


@dataclass(frozen=True)
class Settings:
    """The defaults were chosen with benchmarks/cross_validate.py."""

    seed: int = 0
    epochs: int = 10
    passes: int = 4  # over each epoch's examples
    rate: float = 0.2
    damping: float = 5.0  # Adagrad's starting sum, which slows the rows of rare features
    decay: float = 0.3  # of all weights, each epoch
    dropout: float = 0.35  # of features
    forgetting: float = 0.2  # the share of the lexicon that is hidden, to practise on unknown words
    smoothing: float = 0.02  # of labels
    balance: float = 0.55  # 0 weighs all sentences alike; 1 weighs each language and kind alike
    other_kinds: float = 0.2  # the weight of documents whose kind is given, and is not law, judgment or contract
    near_share: float = 0.3  # of the steps, which see only the near features
    margin: float = 2.4  # log-odds at which the near features decide alone


class Learner:
    """A network's rows while it trains. Each call of `learn` is an epoch."""

    def __init__(self, feature_count: int, row_count: int, settings: Settings, generator: np.random.Generator) -> None:
        self.feature_count, self.settings, self.generator = feature_count, settings, generator
        self.rows = np.zeros((row_count, kernel.UNIT_COUNT), np.float32)
        self.squares = np.full(row_count, settings.damping, np.float32)
        self.average = self.rows.copy()  # over the second half of the epochs
        self.epoch = 0

    def learn(self, chosen_rows: NDArray[np.int32], labels: NDArray[np.bool_], order: NDArray[np.int64]) -> None:
        settings = self.settings
        if self.epoch == 0:  # rare rows start at zero, so that what was never seen has no say
            common = np.bincount(chosen_rows, minlength=len(self.rows)) > len(labels) // 3000
            self.rows[common] = self.generator.normal(0, 0.03, (common.sum(), kernel.UNIT_COUNT))
        self.rows *= 1 - settings.decay
        descend(
            self.rows,
            self.squares,
            chosen_rows.reshape(-1, self.feature_count),
            np.where(labels, 1 - settings.smoothing, settings.smoothing).astype(np.float32),
            order,
            settings.rate,
            settings.dropout,
            NEAR_COUNT,
            settings.near_share,
            int(self.generator.integers(2**63)),
        )
        self.epoch += 1
        if (averaged := self.epoch - settings.epochs // 2) > 0:
            self.average += (self.rows - self.average) / averaged

    def finish(self) -> None:
        self.rows = self.average

    def packed(self) -> bytes:
        """Rounds the rows to the signed bytes that the kernel adds up, laid out as Network in network.pxd."""
        scale = 127 / max(float(np.abs(self.rows).max()), 1)
        margin = int(self.settings.margin * scale / (1 - self.settings.dropout))
        return struct.pack("<q8x", margin) + np.round(self.rows * scale).astype(np.int8).tobytes()
