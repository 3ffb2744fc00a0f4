"""The tagger of Kurniawan et al. (2024), which reads the text and one label joined."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from lexspan.annotations.words import Words
from lexspan.core.bioes import Tag
from lexspan.core.windows import windows
from lexspan.evidence.examples import Example
from lexspan.evidence.tagger import Codes, Output, Tagger
from lexspan.neural.bilstm import BiLstm
from lexspan.neural.encoder import Encoder

HIDDEN = 256  # each way
WORD_DROPOUT, LOCKED_DROPOUT = 0.05, 0.5
LONGEST_LABEL = 48  # subwords with the separator, and at most half of a window


class JoinedTagger(Tagger):
    head_speed, judges_labels = 1, False

    def __init__(self, encoder: Encoder, labels: Sequence[str], length: int) -> None:
        super().__init__(encoder, labels, length)
        width = encoder.model.config.hidden_size
        self.reprojection = nn.Linear(width, width)
        self.lstm = BiLstm(width, HIDDEN)
        self.output = nn.Linear(2 * HIDDEN, len(Tag))
        self.label_room = min(LONGEST_LABEL, self.room // 2)
        self.room -= self.label_room

    def suffix(self, label: str) -> Codes:
        """What follows the text in every window."""
        codes = [tuple(self.encoder.closing) or self.encoder.subwords(" :"), *self.encoder.encode(Words(label))]
        return codes[next(windows(map(len, codes), self.label_room)).tokens]

    def forward(self, batch: Sequence[Codes], labels: Sequence[str]) -> Tensor:
        joined = [[*words, *self.suffix(label)] for words, label in zip(batch, labels, strict=True)]
        states = self.encoder(joined)
        if self.training:
            states = states * (torch.rand_like(states[..., :1]) >= WORD_DROPOUT)
        states = self.lstm(self.reprojection(self.locked_dropout(states)), self.lengths(joined))
        emissions: Tensor = self.output(self.locked_dropout(states))
        return emissions[:, : max(map(len, batch))]

    def locked_dropout(self, states: Tensor) -> Tensor:
        """Drops the same features at every word."""
        return states * nn.functional.dropout(torch.ones_like(states[:, :1]), LOCKED_DROPOUT, self.training)

    def steps(self, example: Example, method: str) -> list[Example]:
        return [replace(example, targets=[target]) for target in example.targets]

    def loss(self, batch: Sequence[Example]) -> Tensor:
        targets = [example.targets[0] for example in batch]
        return self.tagging_loss(self([e.words for e in batch], [t.label for t in targets]), targets) / len(batch)

    def read(self, windows: Sequence[Codes], labels: Sequence[str]) -> Output:
        emissions = torch.stack([self(windows, [label] * len(windows)) for label in labels])
        return Output(emissions, emissions.new_ones(emissions.shape[:2]))
