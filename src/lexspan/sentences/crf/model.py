"""A trained CRF, and its file."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import TypedDict

from pycrfsuite import Tagger

from lexspan.files.validation import read_saved
from lexspan.sentences.crf.features import features_of
from lexspan.sentences.crf.ngrams import ngrams_of
from lexspan.sentences.tagging import WITH_SPACES, TaggingSplitter, Tokens
from lexspan.text.bioes import Tag
from lexspan.text.errors import ModelError
from lexspan.text.windows import windows

WEIGHTS, FEATURES = "weights.crfsuite", "features.json"
WINDOW, OVERLAP = 4000, 200  # tokens, so that a long text's features are never held at once


class SavedFeatures(TypedDict):
    ngrams: bool


def describe(words: Sequence[str], tokens: slice, ngrams: bool) -> list[list[bytes]]:
    rows = features_of(words, tokens)
    return [row + more for row, more in zip(rows, ngrams_of(words, tokens), strict=True)] if ngrams else rows


class CrfSplitter(TaggingSplitter):
    pattern = WITH_SPACES

    def __init__(self, weights: bytes, ngrams: bool) -> None:
        self._weights, self._ngrams = weights, ngrams

    def _tag(self, text: str, tokens: Tokens) -> Iterator[int]:
        tagger = Tagger()  # one for each call, as it can be neither shared nor pickled
        with tagger.open_inmemory(self._weights):
            for window in windows(repeat(1, len(tokens.words)), WINDOW, OVERLAP):
                names = tagger.tag(describe(tokens.words, window.tokens, self._ngrams))
                yield from (Tag[name] for name in names[window.kept])


def load(folder: Path, version: int, device: str | None) -> CrfSplitter:
    weights = (folder / WEIGHTS).read_bytes()
    # CRFsuite trusts its header, which opens with its mark and the file's size.
    if weights[:8] != b"lCRF" + len(weights).to_bytes(4, "little"):
        raise ModelError(f"{folder / WEIGHTS}: damaged: not a whole CRFsuite model")
    return CrfSplitter(weights, read_saved(folder / FEATURES, SavedFeatures)["ngrams"])
