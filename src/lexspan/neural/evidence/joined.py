"""The tagger of Kurniawan et al. (2024), which reads the text and one label joined."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn

from lexspan.evidence.arrays import Floats
from lexspan.evidence.encoding.subwords import Codes, sizes
from lexspan.evidence.tagging.network import Output
from lexspan.neural.bilstm import BiLstm
from lexspan.neural.devices import mixed_precision
from lexspan.neural.encoder import Encoder
from lexspan.neural.evidence.examples import Example
from lexspan.neural.evidence.tagger import Tagger
from lexspan.text.bioes import Tag
from lexspan.text.windows import windows
from lexspan.text.words import Words

HIDDEN = 256  # each way
WORD_DROPOUT, LOCKED_DROPOUT = 0.05, 0.5
LONGEST_LABEL = 48  # subwords with the separator, and at most half of a window
WINDOWS_AT_ONCE = 8


class JoinedTagger(Tagger):
    head_speed, averaged = 1, False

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
        vocabulary = self.encoder.vocabulary
        codes = [tuple(vocabulary.closing) or vocabulary.of_word(" :"), *vocabulary.encode(Words(label))]
        return codes[next(windows(sizes(codes), self.label_room)).tokens]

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

    def network(self) -> "JoinedNetwork":
        return JoinedNetwork(self)


class JoinedNetwork:
    judges_labels = False

    def __init__(self, tagger: JoinedTagger) -> None:
        self.tagger, self.labels, self.room = tagger, tagger.labels, tagger.room
        self.vocabulary = tagger.encoder.vocabulary
        self.transitions: Floats = tagger.crf.transitions.detach().cpu().numpy()

    def encode(self, windows: Sequence[Codes]) -> "Unread":
        return Unread(self.tagger, windows)


@dataclass
class Unread:
    """Nothing can be encoded until the label is known."""

    tagger: JoinedTagger
    windows: Sequence[Codes]

    def chances(self, label: str) -> Floats:
        return np.ones(len(self.windows))

    def outputs(self, label: str) -> list[Output]:
        outputs: list[Output] = []
        for start in range(0, len(self.windows), WINDOWS_AT_ONCE):
            batch = self.windows[start : start + WINDOWS_AT_ONCE]
            with torch.inference_mode(), mixed_precision(self.tagger.device):
                outputs += map(Output, self.tagger(batch, [label] * len(batch)).float().cpu().numpy())
        return outputs
