"""What the BiLSTM-CRF and the transformer have in common: windows in, tags out."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import regex
import torch
from torch import Tensor, nn

from lexspan.neural.crf import Crf
from lexspan.neural.devices import mixed_precision
from lexspan.sentences.tagging import TaggingSplitter, Tokens
from lexspan.text.bioes import Tag, may_follow
from lexspan.text.windows import windows

TOKENS_AT_ONCE = 4096

# A network's own code for each token of a window.
Codes = Sequence[Any]


class Tagger(nn.Module, ABC):
    pattern: regex.Pattern[str]
    room: int  # in a window, counted as `size` does

    def __init__(self) -> None:
        super().__init__()
        # A window may start and end anywhere in a sentence.
        allowed = [[may_follow(before, after) for after in Tag] + [True] for before in Tag]
        self.crf = Crf(torch.tensor([*allowed, [True] * (len(Tag) + 1)]))

    @property
    def device(self) -> torch.device:
        return self.crf.transitions.device

    def lengths(self, batch: Sequence[Codes]) -> Tensor:
        return torch.tensor([len(codes) for codes in batch], device=self.device)

    def size(self, code: Any) -> int:
        return 1

    @abstractmethod
    def encode(self, text: str, tokens: Tokens) -> Codes: ...

    @abstractmethod
    def forward(self, batch: Sequence[Codes]) -> Tensor:
        """Each token's score for each tag."""

    @abstractmethod
    def loss(self, batch: Sequence[Codes], tags: Tensor) -> Tensor: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...


class NeuralSplitter(TaggingSplitter):
    def __init__(self, tagger: Tagger) -> None:
        self._tagger, self.pattern = tagger, tagger.pattern

    def _tag(self, text: str, tokens: Tokens) -> Iterator[int]:
        tagger = self._tagger
        codes = tagger.encode(text, tokens)
        remaining = windows(map(tagger.size, codes), tagger.room, overlap=min(tagger.room // 4, 64))
        while group := list(islice(remaining, max(TOKENS_AT_ONCE // tagger.room, 1))):
            batch = [codes[window.tokens] for window in group]
            with torch.inference_mode(), mixed_precision(tagger.device):
                paths = tagger.crf.viterbi(tagger(batch), tagger.lengths(batch))
            for window, path in zip(group, paths, strict=True):
                yield from path[window.kept]
