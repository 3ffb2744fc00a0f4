"""Opens a multilingual vocabulary quickly. The library takes a second, and 250 MB, to index all of its pieces."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from tokenizers import Tokenizer
from tokenizers.models import Unigram

from lexspan.evidence.encoding.subwords import TOKENIZER, Vocabulary
from lexspan.text.offsets import Offsets


class Piece(msgspec.Struct, array_like=True, gc=False):
    text: str
    score: float


class Model(msgspec.Struct):
    type: Literal["Unigram"]
    unk_id: int
    vocab: list[Piece]
    byte_fallback: bool = False


class Saved(msgspec.Struct):
    """What counts of a tokenizer.json."""

    model: Model
    normalizer: dict[str, Any]
    pre_tokenizer: dict[str, Any]
    post_processor: dict[str, Any]


class UnigramVocabulary(Vocabulary):
    """Gives each text a tokenizer of only the pieces that occur in it, which cuts it as the whole one would."""

    def __init__(self, saved: Saved) -> None:
        self._pieces, self._unknown = saved.model.vocab, saved.model.unk_id
        self._numbers = {piece.text: number for number, piece in enumerate(self._pieces)}
        self._longest = max(map(len, self._numbers))
        # An unknown character costs more than the rarest piece, so that one is always there.
        self._rarest = self._numbers[min(self._pieces, key=lambda piece: piece.score).text]
        without_pieces = msgspec.structs.replace(saved, model=Model("Unigram", 0, [self._pieces[self._unknown]]))
        super().__init__(Tokenizer.from_buffer(msgspec.json.encode(without_pieces)))

    def _subwords_in(self, text: str) -> Iterator[tuple[int, Offsets]]:
        normalizer, pre_tokenizer = self.tokenizer.normalizer, self.tokenizer.pre_tokenizer
        words = {word for word, _ in pre_tokenizer.pre_tokenize_str(normalizer.normalize_str(text))}
        found = {self._numbers[part] for word in words for part in self._parts(word) if part in self._numbers}
        numbers = [self._unknown, *({*found, self._rarest} - {self._unknown})]
        tokenizer = Tokenizer(Unigram([(self._pieces[n].text, self._pieces[n].score) for n in numbers], 0, False))
        tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, pre_tokenizer
        encoded = tokenizer.encode(text)
        return zip((numbers[own] for own in encoded.ids), encoded.offsets, strict=True)

    def _parts(self, word: str) -> Iterator[str]:
        for start in range(len(word)):
            yield from (word[start:stop] for stop in range(start + 1, min(start + self._longest, len(word)) + 1))


def quick_vocabulary(folder: Path) -> Vocabulary:
    with suppress(msgspec.MsgspecError, OSError):  # of another kind, or damaged, which the library then reports
        saved = msgspec.json.decode((folder / TOKENIZER).read_bytes(), type=Saved)
        if not saved.model.byte_fallback:
            return UnigramVocabulary(saved)
    return Vocabulary.saved(folder)
