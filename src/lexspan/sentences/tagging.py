"""Splitting by a tag on each token, as the three models of Brugger et al. (2023) do."""

from abc import abstractmethod
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from unicodedata import normalize

import regex

from lexspan.sentences.splitter import Splitter
from lexspan.text.bioes import CLOSING, OPENING, tags_of
from lexspan.text.offsets import Offsets

# The paper's tokens: runs of letters, of digits, of line breaks, of tabs and form feeds, and single other characters.
LETTERS = r"\p{L}[\p{L}\p{M}]*"
BREAK = r"\n\r\v\x85\u2028\u2029"
VISIBLE = regex.compile(rf"{LETTERS}|\d+|\S")
WITH_BREAKS = regex.compile(rf"{VISIBLE.pattern}|[{BREAK}]+|[\t\f]+")
WITH_SPACES = regex.compile(rf"{WITH_BREAKS.pattern}|[^\S\t\f{BREAK}]+")
LINE_END = regex.compile(rf"\r\n|[{BREAK}]")


class Tokens:
    """A text's tokens. In `words`, line ends and Unicode composition are normalised."""

    def __init__(self, text: str, pattern: regex.Pattern[str]) -> None:
        self.starts, self.ends = array("q"), array("q")
        self.words: list[str] = []
        known: dict[str, str] = {}
        for match in pattern.finditer(text):
            if (piece := match[0]) not in known:
                known[piece] = LINE_END.sub("\n", normalize("NFC", piece)).encode(errors="replace").decode()
            self.words.append(known[piece])
            self.starts.append(match.start())
            self.ends.append(match.end())

    def tags(self, sentences: Iterable[Offsets]) -> bytes:
        spans = (range(bisect_right(self.ends, start), bisect_left(self.starts, end)) for start, end in sentences)
        return tags_of(spans, len(self.words))


class TaggingSplitter(Splitter):
    pattern: regex.Pattern[str]

    def _find_cuts(self, text: str) -> list[int]:
        tokens = Tokens(text, self.pattern)
        tagged = zip(tokens.words, tokens.ends, self._tag(text, tokens), strict=True)
        visible = ((end, tag) for word, end, tag in tagged if not word.isspace())
        return [end for (end, tag), (_, following) in pairwise(visible) if tag in CLOSING or following in OPENING]

    @abstractmethod
    def _tag(self, text: str, tokens: Tokens) -> Iterable[int]: ...
