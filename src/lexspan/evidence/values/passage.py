"""A stretch of a contract to match patterns in, and the value that is read from it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from lexspan.languages.data import long_table
from lexspan.text.phrases import any_of

LANGUAGE = "en"  # of the clause model
GAP = r"(?:\s|-{3,}+)*+"  # in old filings, a heading's underline runs through the next sentence
# A gap that was left to be filled in, or a redaction.
BLANK = r"(?: \[[^\]\n]{0,40}\] | \{[^}\n]{0,40}\} | <[^>\n]{1,40}> | _{2,}+ | \*(?:\s?\*)++ | [●•] | X{2,}+ )"


def words(role: str) -> tuple[str, ...]:
    """Those of the table [values] in the language's file."""
    return long_table(LANGUAGE, "values")[role]


@cache
def pattern(template: str) -> re.Pattern[str]:
    """Compiles a verbose pattern that ignores letter case. <role> stands for a phrase and the white space after it."""

    def phrase(role: re.Match[str]) -> str:
        return rf"(?:(?<![^\W_]){any_of([name for entry in words(role[1]) for name in names_in(entry)])}{GAP})"

    return re.compile(re.sub(r"(?<!\?P)<(\w+)>", phrase, template), re.VERBOSE | re.IGNORECASE)


def names_in(entry: str) -> list[str]:
    """A slash parts the names of one place, which have capitals. In "d/b/a" it is a letter like any other."""
    return entry.split("/") if entry[0].isupper() else [entry]


def one_spaced(text: str) -> str:
    return " ".join(re.sub(r"(?:- )?-{3,}", " ", text).split())


class Passage(NamedTuple):
    """Its matches have the offsets of the whole text."""

    whole: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    @property
    def preceding(self) -> "Passage":
        return Passage(self.whole, 0, self.start)

    @property
    def following(self) -> "Passage":
        return Passage(self.whole, self.end, len(self.whole))

    def opens_with(self, template: str) -> re.Match[str] | None:
        return pattern(template).match(self.whole, self.start, self.end)

    def ends_with(self, template: str, reach: int = 50) -> re.Match[str] | None:
        return self.last(reach).search(rf"(?:{template})\Z")

    def is_just(self, template: str) -> bool:
        return bool(pattern(template).fullmatch(self.whole, self.start, self.end))

    def search(self, template: str) -> re.Match[str] | None:
        return pattern(template).search(self.whole, self.start, self.end)

    def each(self, template: str) -> Iterator[re.Match[str]]:
        return pattern(template).finditer(self.whole, self.start, self.end)

    def offsets_of(self, keywords: Iterable[str]) -> list[int]:
        """Rising. A pattern would be slow on a whole contract."""
        offsets = []
        for keyword in keywords:
            at = self.start - 1
            while (at := self.whole.find(keyword, at + 1, self.end)) >= 0:
                offsets.append(at)
        return sorted(offsets)

    def at(self, match: re.Match[str], group: int | str = 0) -> "Passage":
        return Passage(self.whole, *match.span(group))

    def since(self, start: int) -> "Passage":
        return Passage(self.whole, min(start, self.end), self.end)

    def until(self, end: int) -> "Passage":
        return Passage(self.whole, self.start, max(min(end, self.end), self.start))

    def reaching(self, end: int) -> "Passage":
        return Passage(self.whole, self.start, end)

    def first(self, length: int) -> "Passage":
        return self.until(self.start + length)

    def last(self, length: int) -> "Passage":
        return self.since(max(self.end - length, self.start))

    def past(self, template: str) -> "Passage":
        """Without what the template matches at its start, if anything."""
        match = self.opens_with(template)
        return self.since(match.end()) if match else self

    def short_of(self, template: str) -> "Passage":
        """Up to the template's first match, if any."""
        match = self.search(template)
        return self.until(match.start()) if match else self

    def trimmed(self) -> "Passage":
        text = self.text
        return self.since(self.end - len(text.lstrip())).first(len(text.strip()))


class Value(NamedTuple):
    """`note` says how it was worked out, and `sources` are the passages that were followed to reach it."""

    text: str
    note: str | None = None
    sources: tuple[Passage, ...] = ()

    def through(self, *sources: Passage) -> "Value":
        return self._replace(sources=tuple(dict.fromkeys(sources + self.sources)))


class Stated(NamedTuple):
    """A value with the words that state it. They give none if it is blank or unclear."""

    passage: Passage
    value: Value | None
