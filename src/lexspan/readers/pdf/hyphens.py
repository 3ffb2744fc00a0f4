"""Decides, for each line that ends in a hyphen, whether the hyphen belongs to the word."""

import gzip
import re
from bisect import bisect
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lexspan.readers.drafts import Draft

WRAP = "\r"  # stands where a line was wrapped, until the whole document's words are known
HYPHENATING = 0.06  # of its wrapped lines end in a hyphen, at least, in a document that hyphenates
HYPHENS = "-‐\xad"
JOINERS = HYPHENS + "–—/"  # after which a line may end within a word
BREAK = "\0"  # stands for a hyphen at a line's end
LONGEST_WORD = 40
FIRST_WORD = re.compile(r"[^\W\d_⁰¹²³⁴-⁹]+")
PUNCTUATION = ".,;:!?()[]\"'“”‘’„«»⁰¹²³⁴⁵⁶⁷⁸⁹*"
CONJUNCTIONS = {"und", "oder", "bzw", "sowie", "and", "or"}  # as in "Berufungs- und Revisionsverfahren"
ENGLISH_SHARE = 0.02  # of an English document's words are "the", at least
# In French and Portuguese, words that open or close a compound far more often than they are a syllable.
OPENING = re.compile(r"non|quasi|vice|peut|sous|demi|lui|celui|celle|ceux|eux|dix|vingt|pré|pós|recém")
CLOSING = re.compile(r"mêmes?|delà|là|ils?|elles?|être|verba(?:l|ux)|feira|leis?|geral|lhes?")
AFTER_CI = {"dessus", "dessous", "après", "avant", "contre", "joint", "jointe", "joints", "jointes", "inclus"}
# English words that are more often a syllable, or that join others in legal terms which the word list lacks.
PREFIX = re.compile(r"con|counter|dis|for|here(?:in)?|inter|mis|out|over|pro|there(?:in)?|under|where")
SUFFIX = re.compile(r"able|age|ally|ants?|ate|hold(?:er)?s?|hood|ion|ions|less|man|men|ship|ships|ties?|ting|tor|ted")


class Spelling:
    """What the words within a document's lines show."""

    def __init__(self, texts: Iterable[str]) -> None:
        tokens: set[str] = set()
        breaks = wraps = articles = spaces = 0
        for text in texts:
            marked = text.replace("-" + WRAP, BREAK).replace("‐" + WRAP, BREAK)
            tokens.update(marked.split())
            breaks, wraps = breaks + marked.count(BREAK), wraps + text.count(WRAP)
            articles, spaces = articles + text.count(" the ") + text.count("The "), spaces + text.count(" ")
        self._is_english = articles > ENGLISH_SHARE * spaces
        self._words = {token.strip(PUNCTUATION).lower() for token in tokens} if breaks else set()
        joined = {word.replace(BREAK, "") for word in self._words if BREAK in word[1:-1]}
        self._hyphenates = not self._words.isdisjoint(joined) or breaks >= HYPHENATING * wraps

    def unwrap(self, draft: Draft) -> None:
        """Each page's part is done by itself, so that the page starts move with the text."""
        text, parts, length = draft.text, [], 0
        ends = [start for start, _ in draft.page_starts[1:]] + [len(text)]
        for at, ((start, page), end) in enumerate(zip(draft.page_starts, ends, strict=True)):
            draft.page_starts[at] = length, page
            *lines, last = text[start:end].split(WRAP)
            following = [*lines[1:], last or text[end : end + LONGEST_WORD]]
            ended = [
                self._ending(x, y) if x[-1:] in JOINERS else x + " " for x, y in zip(lines, following, strict=False)
            ]
            parts.append("".join(ended) + last)
            length += len(parts[-1])
        draft.text = "".join(parts)

    def _ending(self, line: str, following: str) -> str:
        """The line with what parts it from the next."""
        if line.endswith("\xad"):
            return line[:-1]
        if not (parts := parts_of(line, following)):
            return line + " " if line[-2:-1].isspace() else line
        start, end = parts[0].lower(), parts[1].lower()
        if f"{start}-{end}" in self._words:
            return line
        if start + end in self._words:
            return line[:-1]
        if parts[1] in CONJUNCTIONS and following[len(end) : len(end) + 2].strip(".").startswith(" "):
            return line + " "
        is_name = parts[1][0].isupper() and not parts[0].isupper()
        is_in_chain = line[: -len(start) - 1].endswith("-") and start in self._words
        return line if is_name or is_in_chain or self._is_compound(start, end) else line[:-1]

    def _is_compound(self, start: str, end: str) -> bool:
        if not self._hyphenates or len(start) == 1:
            return True
        if self._is_english and is_english(start + end):
            return False
        if (
            OPENING.fullmatch(start)
            or (len(start) > 3 and CLOSING.fullmatch(end))
            or (start == "ci" and end in AFTER_CI)
        ):
            return True
        if not self._is_english or PREFIX.fullmatch(start) or SUFFIX.fullmatch(end):
            return False
        return all(is_english(part) or (len(part) > 3 and part in self._words) for part in (start, end))


def is_english(word: str) -> bool:
    words = english_words()
    return words[bisect(words, word) - 1] == word


@cache
def english_words() -> list[str]:
    """In alphabetical order."""
    return gzip.decompress(Path(__file__).with_name("english.txt.gz").read_bytes()).decode().split()


def parts_of(line: str, following: str) -> tuple[str, str] | None:
    """The letters on each side of a hyphen at a line's end."""
    if line.endswith(tuple(HYPHENS)):
        start, end = FIRST_WORD.match(line[-2:-LONGEST_WORD:-1]), FIRST_WORD.match(following)
        if start and end:
            return start[0][::-1], end[0]
    return None
