"""Gives each word the numbers of its subwords."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Self

from tokenizers import Tokenizer

from lexspan.text.errors import ModelError
from lexspan.text.offsets import Offsets
from lexspan.text.words import Words

TOKENIZER = "tokenizer.json"
LONGEST_WORD = 8  # subwords: the rest of a longer one is left out
SHAPE_STEP = 16  # windows are a multiple of this long, so that PyTorch reuses a CPU's kernels for a shape
WORDS_AT_ONCE = 5000  # the tokenizer takes a hundred times a text's size in memory

Subwords = tuple[int, ...]
Codes = Sequence[Subwords]  # of each word of a passage


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer, word_by_word: bool = False) -> None:
        """`word_by_word` is for the models that were trained so."""
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer, self.word_by_word = tokenizer, word_by_word
        sample = tokenizer.encode("a")
        own = [i for i, special in enumerate(sample.special_tokens_mask) if not special]
        self.opening, self.closing = sample.ids[: own[0]], sample.ids[own[-1] + 1 :]

    @classmethod
    def saved(cls, folder: Path, word_by_word: bool = False) -> Self:
        try:
            return cls(Tokenizer.from_file(str(folder / TOKENIZER)), word_by_word)
        except Exception as error:  # the library raises nothing narrower
            raise ModelError(f"{folder / TOKENIZER}: damaged: {error}") from error

    def room(self, length: int) -> int:
        """The subwords of text that fit in a window of this length."""
        return length // SHAPE_STEP * SHAPE_STEP - len(self.opening) - len(self.closing)

    def of_word(self, word: str) -> Subwords:
        """The word has a space in front if its text does. One that the tokenizer drops still gets a place."""
        ids = self.tokenizer.encode(without_surrogates(word[:100]), add_special_tokens=False).ids
        return tuple(ids[:LONGEST_WORD]) or (0,)

    def encode(self, words: Words) -> list[Subwords]:
        """A word has none if the tokenizer drops it, or takes it into a subword that began in the word before."""
        if self.word_by_word:
            of_word = cache(self.of_word)
            return [of_word(spelling) for spelling in spellings(words, range(len(words)))]
        numbers = range(len(words))
        parts = (numbers[start : start + WORDS_AT_ONCE] for start in numbers[::WORDS_AT_ONCE])
        return [subwords for part in parts for subwords in self._together(list(spellings(words, part)))]

    def _together(self, spelt: list[str]) -> list[Subwords]:
        ends, text = list(accumulate(map(len, spelt))), without_surrogates("".join(spelt))
        codes: list[list[int]] = [[] for _ in spelt]
        for subword, (start, _) in self._subwords_in(text):
            codes[min(bisect_right(ends, start), len(spelt) - 1)].append(subword)
        return [tuple(subwords[:LONGEST_WORD]) for subwords in codes]

    def _subwords_in(self, text: str) -> Iterator[tuple[int, Offsets]]:
        encoded = self.tokenizer.encode(text, add_special_tokens=False)
        return zip(encoded.ids, encoded.offsets, strict=True)

    def framed(self, codes: Codes) -> tuple[list[int], list[int]]:
        """A passage as the encoder takes it, and the place of each word's first subword, or else of the one before."""
        row, firsts = list(self.opening), []
        for subwords in codes:
            firsts.append(len(row) if subwords else max(len(row) - 1, 0))
            row += subwords
        return row + self.closing, firsts


def spellings(words: Words, numbers: range) -> Iterator[str]:
    """Each word, after one space unless it touches the word before."""
    for number in numbers:
        touches = number > 0 and words.starts[number] == words.ends[number - 1]
        yield words[number][:100] if touches else " " + words[number][:100]


def sizes(codes: Codes) -> Iterator[int]:
    """The room that each word takes in a window. One with no subword counts too, or a window could be endless."""
    return (len(subwords) or 1 for subwords in codes)


def without_surrogates(text: str) -> str:
    """The tokenizer takes no lone surrogate."""
    return text.encode(errors="replace").decode()
