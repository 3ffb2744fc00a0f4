"""A pretrained model that gives texts of like meaning like vectors."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexspan.evidence.arrays import Floats, unit
from lexspan.evidence.encoding.encoder import CONFIG, ENCODER_WEIGHTS, Encoder
from lexspan.evidence.encoding.pooling import MODULES, POOLING, POOLINGS, pooling_of
from lexspan.evidence.encoding.subwords import TOKENIZER, Codes, Vocabulary, sizes
from lexspan.evidence.encoding.unigrams import quick_vocabulary
from lexspan.files.hub import fetch_files
from lexspan.text.errors import ModelError
from lexspan.text.windows import windows
from lexspan.text.words import Words

MULTILINGUAL = "ibm-granite/granite-embedding-107m-multilingual"
ENGLISH = "sentence-transformers/all-MiniLM-L12-v2"
FILES = CONFIG, TOKENIZER, ENCODER_WEIGHTS
LENGTH = 256  # subwords in a passage
PASSAGES_AT_ONCE = 64


class Fitted(NamedTuple):
    """An encoder to which the bundled heads or thresholds were fitted. With other weights they would mean nothing."""

    pooling: str
    checksum: str  # SHA-256 of its FILES, one after another


FITTED = {
    MULTILINGUAL: Fitted("cls", "943de699cf7787af58951409b47bfd6e796b7fe338b6afc054d24331739e58b8"),
    ENGLISH: Fitted("mean", "feb3f42e035c2a58bc594683cf22c700e77593f9159e30976d9614040a220612"),
}


def checksum_of(folder: Path) -> str:
    digest = hashlib.sha256()
    for name in FILES:
        with (folder / name).open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


class Embedder:
    """Its files are fetched and checked at once, and the encoder is built on first use."""

    def __init__(self, name: str, open_encoder: Callable[[Path], Encoder]) -> None:
        self.name, self._open_encoder, self.folder = name, open_encoder, Path(name)
        if not self.folder.is_dir():
            failure = f"highlighting with no trained model needs {name}, and it did not come from Hugging Face"
            self.folder = fetch_files(name, FILES if name in FITTED else [*FILES, MODULES, POOLING], failure)
        if missing := [file for file in FILES if not (self.folder / file).is_file()]:
            raise ModelError(f"{self.folder}: an encoder's folder needs {missing[0]}")
        if name in FITTED and checksum_of(self.folder) != FITTED[name].checksum:
            cure = "delete this model's folder, and the right ones are downloaded"
            raise ModelError(f"{self.folder}: these are not the files of {name} that lexspan was fitted to; {cure}")
        self._pooling = FITTED[name].pooling if name in FITTED else pooling_of(self.folder)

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
                vector, words = unit(POOLINGS[self._pooling](states)), unit(states[places])
                if self._pooling != "mean":  # the words' vectors need not lie near the passage's, so move them there
                    words += vector - words.mean(0)
                yield vector, words

    def of_whole(self, codes: Codes) -> Floats:
        """A unit vector for a text of any length."""
        passages = [codes[window.tokens] for window in windows(sizes(codes), self.room)]
        return unit(np.sum([vector * len(words) for vector, words in self.embed(passages)], 0))

    def of_texts(self, texts: Sequence[str]) -> Floats:
        return np.stack([self.of_whole(self.vocabulary.encode(Words(text))) for text in texts])
