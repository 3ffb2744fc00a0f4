"""A pretrained model that gives texts of like meaning like vectors."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from torch import Tensor
from torch.nn.functional import normalize

from lexspan.annotations.words import Words
from lexspan.core.errors import ModelError
from lexspan.core.windows import windows
from lexspan.neural.devices import choose_device, mixed_precision
from lexspan.neural.encoder import TOKENIZER, Encoder, Subwords

NAME = "sentence-transformers/all-MiniLM-L12-v2"
FILES = ("config.json", TOKENIZER, "model.safetensors")
LENGTH = 256  # subwords in a passage
POOL, BATCH = 256, 8  # passages that are sorted by length together, and that are encoded together


class Embedder:
    def __init__(self, device: str | None) -> None:
        self.encoder = Encoder.saved(fetch()).to(choose_device(device)).eval()
        self.room = self.encoder.room(LENGTH)

    def embed(self, passages: Sequence[Sequence[Subwords]]) -> Iterator[tuple[Tensor, Tensor]]:
        """Each passage's unit vector, and its words'."""
        for start in range(0, len(passages), POOL):
            numbers = sorted(range(len(passages))[start : start + POOL], key=lambda number: len(passages[number]))
            done = {}
            for batch in (numbers[i : i + BATCH] for i in range(0, len(numbers), BATCH)):
                with torch.no_grad(), mixed_precision(self.encoder.model.device):
                    sums, states = self.encoder.pooled([passages[number] for number in batch])
                for number, whole, own in zip(batch, normalize(sums.float()).cpu(), states.float().cpu(), strict=True):
                    done[number] = whole, normalize(own[: len(passages[number])])
            yield from map(done.pop, sorted(numbers))

    def of_wholes(self, texts: Sequence[Sequence[Subwords]]) -> Tensor:
        """A unit vector for each text, of any length."""
        passages = [[codes[window.tokens] for window in windows(map(len, codes), self.room)] for codes in texts]
        weighed = (whole * len(own) for whole, own in self.embed([one for some in passages for one in some]))
        return normalize(torch.stack([torch.stack(list(islice(weighed, len(some)))).sum(0) for some in passages]))

    def of_texts(self, texts: Sequence[str]) -> Tensor:
        return self.of_wholes([self.encoder.encode(Words(text)) for text in texts])


def fetch() -> Path:
    """Once the files are cached, nothing is asked of the network."""
    cached = [try_to_load_from_cache(NAME, file) for file in FILES]
    try:
        paths = cached if all(isinstance(path, str) for path in cached) else [hf_hub_download(NAME, f) for f in FILES]
    except Exception as error:  # the hub's errors share no base across its versions
        raise ModelError(
            f"highlighting with no trained model needs {NAME} (130 MB), "
            f"and it did not come from Hugging Face ({type(error).__name__})"
        ) from error
    return Path(str(paths[0])).parent
