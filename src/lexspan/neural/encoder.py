"""A Hugging Face encoder that gives one vector a word."""

import shutil
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from lexspan.evidence.arrays import Floats
from lexspan.evidence.encoding.encoder import CONFIG
from lexspan.evidence.encoding.subwords import SHAPE_STEP, TOKENIZER, Codes, Vocabulary
from lexspan.files.hub import REVISIONS, fetch_files
from lexspan.neural.devices import mixed_precision, padded
from lexspan.text.errors import ModelError

ROWS_AT_ONCE = 8


class Encoder(nn.Module):
    dropout_on_cpu = False  # where it would take two fifths of the time

    def __init__(self, model: Any, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.model, self.vocabulary = model, Vocabulary(tokenizer)

    @classmethod
    def pretrained(cls, name: str) -> Self:
        """From a Hugging Face id or a folder."""
        if not Path(name).is_dir():  # to announce a first download, which transformers would not
            fetch_files(name, [CONFIG], f"{name}: no such folder, and no encoder of that name came from Hugging Face")
        revision = REVISIONS.get(name, "main")
        read_tokenizer = partial(AutoTokenizer.from_pretrained, name, revision=revision, trust_remote_code=False)
        # In bfloat16 on a CPU, training is two fifths faster with plain attention than with PyTorch's fused kernel.
        options = {"revision": revision, "attn_implementation": "eager"}
        return cls._open(name, lambda: read_tokenizer().backend_tokenizer, **options)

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
        self.vocabulary.tokenizer.save(str(folder / TOKENIZER))
        for weights in folder.glob("*.safetensors"):  # which are written for their owner alone
            shutil.copymode(folder / TOKENIZER, weights)

    @property
    def longest(self) -> int:
        return int(getattr(self.model.config, "max_position_embeddings", sys.maxsize))

    def room(self, length: int) -> int:
        """The subwords of text that fit in a window of this length."""
        return self.vocabulary.room(min(length, self.longest))

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.model.train(mode and (self.dropout_on_cpu or self.model.device.type != "cpu"))
        return self

    def forward(self, batch: Sequence[Codes], additions: Tensor | None = None, word_dropout: float = 0) -> Tensor:
        """The last layer at each word's first subword. `additions`, one a word, join that subword's embedding."""
        rows, firsts = zip(*map(self.vocabulary.framed, batch), strict=True)
        inputs, places = self._embeddings(rows), padded(firsts, self.model.device)[..., None]
        if word_dropout:
            inputs = inputs * (torch.rand_like(inputs[..., :1]) >= word_dropout)
        if additions is not None:
            inputs = inputs.scatter_add(1, places.expand_as(additions), additions)
        return self._last_layer(inputs, rows).take_along_dim(places, 1)

    def states(self, rows: Sequence[Sequence[int]]) -> list[Floats]:
        """As lexspan.evidence.encoding.encoder.Encoder asks."""
        states = []
        for start in range(0, len(rows), ROWS_AT_ONCE):
            batch = rows[start : start + ROWS_AT_ONCE]
            with torch.inference_mode(), mixed_precision(self.model.device):
                padded_states = self._last_layer(self._embeddings(batch), batch).float().cpu().numpy()
            states += [own[: len(row)] for own, row in zip(padded_states, batch, strict=True)]
        return states

    def _embeddings(self, rows: Sequence[Sequence[int]]) -> Tensor:
        embeddings: Tensor = self.model.get_input_embeddings()(padded(rows, self.model.device, SHAPE_STEP))
        return embeddings

    def _last_layer(self, inputs: Tensor, rows: Sequence[Sequence[int]]) -> Tensor:
        mask = padded(([1] * len(row) for row in rows), self.model.device, SHAPE_STEP)
        states: Tensor = self.model(inputs_embeds=inputs, attention_mask=mask).last_hidden_state
        return states
