"""A Hugging Face encoder that gives one vector a word."""

import shutil
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from lexspan.annotations.words import Words
from lexspan.core.errors import ModelError
from lexspan.neural.devices import padded

TOKENIZER = "tokenizer.json"
LONGEST_WORD = 8  # subwords: the rest of a longer one is left out
SHAPE_STEP = 16  # batches are padded to a multiple, so that a CPU's kernels for a shape are reused

Subwords = tuple[int, ...]


class Encoder(nn.Module):
    dropout_on_cpu = False  # where it would take two fifths of the time

    def __init__(self, model: Any, tokenizer: Tokenizer) -> None:
        super().__init__()
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.model, self.tokenizer = model, tokenizer
        sample = tokenizer.encode("a")
        own = [i for i, special in enumerate(sample.special_tokens_mask) if not special]
        self.opening, self.closing = sample.ids[: own[0]], sample.ids[own[-1] + 1 :]

    @classmethod
    def pretrained(cls, name: str) -> Self:
        """From a Hugging Face id or a folder."""
        return cls._open(name, lambda: AutoTokenizer.from_pretrained(name, trust_remote_code=False).backend_tokenizer)

    @classmethod
    def saved(cls, folder: Path) -> Self:
        return cls._open(str(folder), lambda: Tokenizer.from_file(str(folder / TOKENIZER)), use_safetensors=True)

    @classmethod
    def _open(cls, name: str, read_tokenizer: Callable[[], Tokenizer], **options: Any) -> Self:
        logging.set_verbosity_error()  # it would list the pretraining head that is left behind
        logging.disable_progress_bar()
        try:
            model = AutoModel.from_pretrained(name, trust_remote_code=False, dtype=torch.float32, **options)
            return cls(model, read_tokenizer())
        except Exception as error:  # the hub, transformers and tokenizers share no base
            raise ModelError(f"{name}: cannot open this encoder: {str(error).strip().splitlines()[0]}") from error

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save(str(folder / TOKENIZER))
        for weights in folder.glob("*.safetensors"):  # which are written for their owner alone
            shutil.copymode(folder / TOKENIZER, weights)

    def room(self, length: int) -> int:
        """The subwords of text that fit in a window of this length."""
        positions = getattr(self.model.config, "max_position_embeddings", length)
        return min(length, positions) // SHAPE_STEP * SHAPE_STEP - len(self.opening) - len(self.closing)

    def subwords(self, word: str) -> Subwords:
        """The word has a space in front if its text does. One that the tokenizer drops still gets a place."""
        word = word[:100].encode(errors="replace").decode()  # the tokenizer takes no lone surrogate
        return tuple(self.tokenizer.encode(word, add_special_tokens=False).ids[:LONGEST_WORD]) or (0,)

    def encode(self, words: Words) -> list[Subwords]:
        subwords = cache(self.subwords)
        glued = (number > 0 and words.starts[number] == words.ends[number - 1] for number in range(len(words)))
        return [subwords(words[number] if tight else " " + words[number]) for number, tight in enumerate(glued)]

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.model.train(mode and (self.dropout_on_cpu or self.model.device.type != "cpu"))
        return self

    def forward(
        self, batch: Sequence[Sequence[Subwords]], additions: Tensor | None = None, word_dropout: float = 0
    ) -> Tensor:
        """The last layer at each word's first subword. `additions`, one a word, join that subword's embedding."""
        return self.pooled(batch, additions, word_dropout)[1]

    def pooled(
        self, batch: Sequence[Sequence[Subwords]], additions: Tensor | None = None, word_dropout: float = 0
    ) -> tuple[Tensor, Tensor]:
        """The sum of each row's last layer, and what `forward` gives."""
        rows, firsts = [], []
        for words in batch:
            row, starts = list(self.opening), []
            for subwords in words:
                starts.append(len(row))
                row += subwords
            rows.append(row + self.closing)
            firsts.append(starts)
        device = self.model.device
        inputs = self.model.get_input_embeddings()(padded(rows, device, SHAPE_STEP))
        mask = padded(([1] * len(row) for row in rows), device, SHAPE_STEP)
        places = padded(firsts, device)[..., None]
        if word_dropout:
            inputs = inputs * (torch.rand_like(inputs[..., :1]) >= word_dropout)
        if additions is not None:
            inputs = inputs.scatter_add(1, places.expand_as(additions), additions)
        states: Tensor = self.model(inputs_embeds=inputs, attention_mask=mask).last_hidden_state
        return (mask[:, None].to(states) @ states)[:, 0], states.take_along_dim(places, 1)
