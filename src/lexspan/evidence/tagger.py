"""What the two taggers have in common: an encoder, and a CRF over BIOES."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from lexspan.core.bioes import Tag, may_follow
from lexspan.evidence.examples import Example, Target
from lexspan.neural.crf import Crf
from lexspan.neural.devices import padded
from lexspan.neural.encoder import Encoder, Subwords

Codes = Sequence[Subwords]


class Output(NamedTuple):
    emissions: Tensor  # as [label, window, word, tag]
    chances: Tensor  # as [label, window]: that the window supports the label
    relevance: Tensor | None = None  # as [label, window, word]: the share of annotators who would mark the word


class Tagger(nn.Module, ABC):
    head_speed: float  # times the learning rate, for the weights that were not pretrained
    judges_labels: bool  # or takes them as given

    def __init__(self, encoder: Encoder, labels: Sequence[str], length: int) -> None:
        super().__init__()
        self.encoder, self.labels, self.length, self.room = encoder, list(labels), length, encoder.room(length)
        ends = [*Tag, Tag.OUTSIDE]  # a text's two ends are outside any span
        self.crf = Crf(torch.tensor([[may_follow(before, after) for after in ends] for before in ends]))

    @property
    def device(self) -> torch.device:
        return self.crf.transitions.device

    @property
    def head(self) -> nn.Module:
        """All but the encoder."""
        return nn.ModuleDict({name: part for name, part in self.named_children() if part is not self.encoder})

    def prepare(self) -> None:
        """Sets the weights that training starts from, where they need the encoder."""

    def lengths(self, windows: Iterable[Codes]) -> Tensor:
        return torch.tensor([len(window) for window in windows], device=self.device)

    def tagging_loss(self, emissions: Tensor, targets: Sequence[Target]) -> Tensor:
        """The weighted negative log likelihood of the targets' paths. A target's paths share one partition sum."""
        most = max(len(target.paths) for target in targets)
        filled = (target.paths + target.paths[:1] * (most - len(target.paths)) for target in targets)
        tags = padded((list(zip(*paths, strict=True)) for paths in filled), self.device).permute(2, 0, 1)
        lengths = torch.tensor([len(target.paths[0]) for target in targets], device=self.device)
        likelihoods = self.crf.log_likelihood(emissions[:, : tags.shape[2]], lengths, tags)
        return -(likelihoods.T * padded((target.weights for target in targets), self.device)).sum()

    @abstractmethod
    def steps(self, example: Example, method: str) -> list[Example]:
        """A window's targets, in the groups that go through the encoder together."""

    @abstractmethod
    def loss(self, batch: Sequence[Example]) -> Tensor: ...

    @abstractmethod
    def read(self, windows: Sequence[Codes], labels: Sequence[str]) -> Output: ...
