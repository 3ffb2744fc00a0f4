"""A trained CRF, and its file."""

from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

from pycrfsuite import Tagger

from lexspan.core.bioes import Tag
from lexspan.core.errors import ModelError
from lexspan.core.windows import windows
from lexspan.sentences.crf.features import features_of
from lexspan.sentences.tagging import WITH_SPACES, TaggingSplitter, Tokens

WEIGHTS = "weights.crfsuite"
WINDOW, OVERLAP = 4000, 200  # tokens, so that a long text's features are never held at once


class CrfSplitter(TaggingSplitter):
    pattern = WITH_SPACES

    def __init__(self, weights: bytes) -> None:
        self._weights = weights

    def _tag(self, text: str, tokens: Tokens) -> Iterator[int]:
        tagger = Tagger()  # one for each call, as it can be neither shared nor pickled
        with tagger.open_inmemory(self._weights):
            for window in windows(repeat(1, len(tokens.words)), WINDOW, OVERLAP):
                names = tagger.tag(features_of(tokens.words, window.tokens))
                yield from (Tag[name] for name in names[window.kept])


def load(folder: Path, device: str | None) -> CrfSplitter:
    weights = (folder / WEIGHTS).read_bytes()
    # CRFsuite trusts its header, which opens with its mark and the file's size.
    if weights[:8] != b"lCRF" + len(weights).to_bytes(4, "little"):
        raise ModelError(f"{folder / WEIGHTS}: damaged: not a whole CRFsuite model")
    return CrfSplitter(weights)
