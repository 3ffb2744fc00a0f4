"""A pretrained model that gives texts of like meaning like vectors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from lexspan.evidence.arrays import Floats, unit
from lexspan.evidence.encoding.encoder import CONFIG, ENCODER_WEIGHTS, Encoder
from lexspan.evidence.encoding.subwords import TOKENIZER, Codes, Vocabulary, sizes
from lexspan.evidence.encoding.unigrams import quick_vocabulary
from lexspan.files.hub import fetch_files
from lexspan.files.validation import read_saved
from lexspan.text.windows import windows
from lexspan.text.words import Words

MULTILINGUAL = "ibm-granite/granite-embedding-107m-multilingual"
ENGLISH = "sentence-transformers/all-MiniLM-L12-v2"
POOLING = "1_Pooling/config.json"
LENGTH = 256  # subwords in a passage
PASSAGES_AT_ONCE = 64


@dataclass
class Pooling:
    """As sentence-transformers saves it. A passage's vector is its first state, or else the mean of them all."""

    pooling_mode_cls_token: bool = False
    pooling_mode: str = "mean"


class Embedder:
    """Its files are fetched at once, and read on first use."""

    def __init__(self, name: str, open_encoder: Callable[[Path], Encoder]) -> None:
        self.name, self._open_encoder = name, open_encoder
        self.folder = Path(name)
        if not self.folder.is_dir():
            files = [CONFIG, TOKENIZER, ENCODER_WEIGHTS] + ([] if name == ENGLISH else [POOLING])
            failure = f"highlighting with no trained model needs {name}, and it did not come from Hugging Face"
            self.folder = fetch_files(name, files, failure)
        pooling = read_saved(self.folder / POOLING, Pooling) if (self.folder / POOLING).exists() else Pooling()
        self._takes_first = pooling.pooling_mode_cls_token or pooling.pooling_mode == "cls"

    @cached_property
    def encoder(self) -> Encoder:
        return self._open_encoder(self.folder)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return quick_vocabulary(self.folder)

    @property
    def room(self) -> int:
        return self.vocabulary.room(min(LENGTH, self.encoder.longest))

    def embed(self, passages: Sequence[Codes]) -> Iterator[tuple[Floats, Floats]]:
        """Each passage's unit vector, and its words'."""
        for start in range(0, len(passages), PASSAGES_AT_ONCE):
            rows, firsts = zip(*map(self.vocabulary.framed, passages[start : start + PASSAGES_AT_ONCE]), strict=True)
            for states, places in zip(self.encoder.states(rows), firsts, strict=True):
                vector, words = unit(states[0] if self._takes_first else states.mean(0)), unit(states[places])
                if self._takes_first:  # its words were not trained to lie near it, so they are moved there
                    words += vector - words.mean(0)
                yield vector, words

    def of_whole(self, codes: Codes) -> Floats:
        """A unit vector for a text of any length."""
        passages = [codes[window.tokens] for window in windows(sizes(codes), self.room)]
        return unit(np.sum([vector * len(words) for vector, words in self.embed(passages)], 0))

    def of_texts(self, texts: Sequence[str]) -> Floats:
        return np.stack([self.of_whole(self.vocabulary.encode(Words(text))) for text in texts])
