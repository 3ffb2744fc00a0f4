"""What the two taggers have in common: an encoder, and a CRF over BIOES."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from lexspan.evidence.encoding.subwords import Codes
from lexspan.evidence.tagging.chain import ALLOWED
from lexspan.evidence.tagging.network import Network
from lexspan.neural.crf import Crf
from lexspan.neural.devices import padded
from lexspan.neural.encoder import Encoder
from lexspan.neural.evidence.examples import Example, Target


class Tagger(nn.Module, ABC):
    head_speed: float  # times the learning rate, for the weights that were not pretrained
    averaged: bool  # whether training keeps a running average of the weights

    def __init__(self, encoder: Encoder, labels: Sequence[str], length: int) -> None:
        super().__init__()
        self.encoder, self.labels, self.length, self.room = encoder, list(labels), length, encoder.room(length)
        self.crf = Crf(torch.tensor(ALLOWED))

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
    def network(self) -> Network:
        """The tagger as it is now, ready to read texts."""
