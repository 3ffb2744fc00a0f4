"""Decides, for each line that ends in a hyphen, whether the hyphen belongs to the word."""

import re
from bisect import bisect
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from lexspan.languages.data import dictionary_of, language_words, words_for
from lexspan.languages.detection import language_of, likely_languages
from lexspan.readers.drafts import Draft

WRAP = "\r"  # stands where a line was wrapped, until the whole document's words are known
HYPHENATING = 0.06  # a document hyphenates words if this share of its wrapped lines end in a hyphen
HYPHENS = "-‐\xad"
JOINERS = HYPHENS + "–—/"  # after which a line may end within a word
BREAK = "\0"  # stands for a hyphen at a line's end
LONGEST_WORD = 40
FIRST_WORD = re.compile(r"[^\W\d_⁰¹²³⁴-⁹]+")
PUNCTUATION = ".,;:!?()[]\"'“”‘’„«»⁰¹²³⁴⁵⁶⁷⁸⁹*"


class Spelling:
    """Joins wrapped lines. The words that the document spells out within its lines decide first."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [text.replace("-" + WRAP, BREAK).replace("‐" + WRAP, BREAK) for text in texts]
        breaks = sum(text.count(BREAK) for text in self._texts)
        wraps = breaks + sum(text.count(WRAP) for text in self._texts)
        tokens = set(chain.from_iterable(map(str.split, self._texts))) if breaks else set()
        self._words = {token.strip(PUNCTUATION).lower() for token in tokens}
        joined = {word.replace(BREAK, "") for word in self._words if BREAK in word[1:-1]}
        self._roles: dict[str, set[str]] = {}
        self._hyphenates = not self._words.isdisjoint(joined) or breaks >= HYPHENATING * wraps

    @cached_property
    def _dictionary(self) -> list[str]:
        language = language_of(" ".join(self._texts))
        return dictionary_of(language) if language else []

    @cached_property
    def _languages(self) -> list[str]:
        return likely_languages(" ".join(self._texts))

    def _with_role(self, role: str) -> set[str]:
        """In the document's own languages, as the Dutch word "en" is a syllable in German."""
        if role not in self._roles:
            self._roles[role] = {word for code in self._languages for word in language_words(role, code)}
        return self._roles[role]

    def unwrap(self, draft: Draft) -> None:
        """Replace each WRAP in a draft's text. Each page is done by itself, so that its start moves with the text."""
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
        """A line that ends in a hyphen, dash or slash, as it reads when the next one follows it."""
        if line.endswith("\xad"):
            return line[:-1]
        if line[-1] == following[:1] == "-" and line[-2:-1].isalpha() and following[1:2].isalpha():
            return line[:-1]  # many languages repeat a compound's hyphen on the next line
        if not (parts := parts_of(line, following)):
            return line + " " if line[-2:-1].isspace() else line
        start, end = parts[0].lower(), parts[1].lower()
        if f"{start}-{end}" in self._words:
            return line
        if start + end in self._words:
            return line[:-1]
        is_whole_word = following[len(end) : len(end) + 2].strip(".").startswith(" ")
        if is_whole_word and parts[1] in self._with_role("after_open_hyphen"):
            return line + " "
        for entry in self._with_role("across_hyphen"):  # as "sz-sz/ssz"
            before, after, whole = re.split("[-/]", entry, maxsplit=2)
            if start.endswith(before) and end.startswith(after) and parts[1].islower():
                return line[: -len(before) - 1] + whole.removesuffix(after)
        is_name = parts[1][0].isupper() and not (parts[0].isupper() and parts[1].isupper())
        is_name = is_name or (parts[0].isupper() and parts[1].islower())  # as in "EU-weit"
        is_in_chain = line[: -len(start) - 1].endswith("-") and start in self._words
        return line if is_name or is_in_chain or self._is_compound(start, end) else line[:-1]

    def _is_compound(self, start: str, end: str) -> bool:
        """Whether a hyphen belongs between two parts that the document has nowhere else together."""
        if not self._hyphenates or len(start) == 1 or f"{start}-{end}" in words_for("compounds"):
            return True
        if self._is_listed(start + end):
            return False
        if start in words_for("compound_starts") or (len(start) > 3 and end in words_for("compound_ends")):
            return True
        if start in self._with_role("proclitics") or (end in self._with_role("enclitics") and start in self._words):
            return True
        if not self._dictionary or start in words_for("prefixes") or end in words_for("suffixes"):
            return False
        return all(self._is_listed(part) or (len(part) > 3 and part in self._words) for part in (start, end))

    def _is_listed(self, word: str) -> bool:
        at = bisect(self._dictionary, word)
        return at > 0 and self._dictionary[at - 1] == word


def parts_of(line: str, following: str) -> tuple[str, str] | None:
    """The letters on each side of a hyphen at a line's end."""
    if line.endswith(tuple(HYPHENS)):
        start, end = FIRST_WORD.match(line[-2:-LONGEST_WORD:-1]), FIRST_WORD.match(following)
        if start and end:
            return start[0][::-1], end[0]
    return None
