"""Writes a unit's citation from the document's own numbers, as its tradition does."""

import re
from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

from lexspan.languages.data import CitationRule, languages
from lexspan.text.markers import marker_at

# The divisions that are cited without the chapters and parts above them.
PROVISIONS = ("article", "§", "section", "clause", "provision")
DECIMAL = re.compile(r"\d+\.\d")


class Number(NamedTuple):
    printed: str  # with single spaces, and no period at its end
    division: str
    numeral: str
    frame: str

    @property
    def is_figure(self) -> bool:
        return self.numeral[:1].isdigit()

    @property
    def is_decimal(self) -> bool:
        return "." in self.numeral and bool(DECIMAL.match(self.numeral))

    @property
    def series(self) -> str:
        """As the languages' rules name it."""
        if self.is_figure:
            return "ordinal figure" if self.numeral[-1] in "º°ª" else "figure"
        if not self.numeral[0].islower():
            return "capital"
        return "double letter" if self.numeral == 2 * self.numeral[0] != "ii" else "letter"


@lru_cache(maxsize=8192)
def number_of(printed: str) -> Number:
    printed = " ".join(printed.split())
    marker = marker_at(f"{printed} –")  # a bare "II" is a marker only with its dash
    if marker and marker.end == len(printed):
        return Number(printed.removesuffix("."), marker.division, marker.numeral, marker.frame.strip("-"))
    return Number(printed.removesuffix("."), "", "", "")


class Citations:
    """A citation opens with a number that can be found by itself, and adds those below it."""

    def __init__(self, language: str | None, numbers: list[str | None], parents: list[int]) -> None:
        self.rules = languages()[language].citations if language else []
        self.numbers = {index: number_of(number) for index, number in enumerate(numbers) if number}
        self.above: list[int] = []  # each unit's nearest numbered ancestor, or -1
        self.annexes: list[int] = []  # the annex that each lies in, or -1
        for parent in parents:
            if parent < 0:
                above = annex = -1
            elif parent in self.numbers:
                above, annex = parent, parent if self.numbers[parent].division == "annex" else self.annexes[parent]
            else:
                above, annex = self.above[parent], self.annexes[parent]
            self.above.append(above)
            self.annexes.append(annex)
        self.uses = Counter((self.annexes[index], number.printed) for index, number in self.numbers.items())
        self.written: dict[int, tuple[str, Number]] = {}  # each citation, with the number that sets its form

    def of(self, index: int) -> str | None:
        if index not in self.numbers:
            index = self.above[index]
        unwritten, at = [], index
        while at >= 0 and at not in self.written:
            unwritten.append(at)
            at = self.above[at]
        for at in reversed(unwritten):
            self.written[at] = self.write(at)
        return self.written[index][0] if index >= 0 else None

    def write(self, index: int) -> tuple[str, Number]:
        number, above = self.numbers[index], self.above[index]
        if above >= 0 and self.stands_alone(index):
            above = self.annexes[index]
        if above < 0:
            return number.printed, number
        citation, head = self.written[above]
        if extends(number, self.numbers[above]) and citation.endswith(self.numbers[above].printed):
            return citation.removesuffix(self.numbers[above].printed) + number.printed, head
        if number.division or (head.division and head.division not in PROVISIONS) or number.is_decimal:
            is_subdivision = head.division == "article" and number.division in ("§", "paragraph")
            return f"{citation}, {number.printed}", head if is_subdivision else number
        if head.division and number.numeral:
            return citation + subdivision(self.rules, head, number), head
        return citation + as_printed(number), head

    def stands_alone(self, index: int) -> bool:
        number, above = self.numbers[index], self.numbers[self.above[index]]
        if number.is_decimal and number.numeral.startswith(above.numeral + "."):
            return bool(number.division) or not above.is_decimal or self.stands_alone_above(index)
        if self.uses[self.annexes[index], number.printed] > 1:
            return False
        if number.division == "§":
            return above.division != "article"
        if number.division == "section":
            return number.is_decimal or (above.division != "article" and not self.has_articles)
        if number.division:
            return number.division in PROVISIONS
        return number.is_decimal or (number.is_figure and (self.annexes[index], number.frame) in self.running)

    def stands_alone_above(self, index: int) -> bool:
        """Whether the citation of the decimal number above adds nothing to that number."""
        above = self.above[index]
        return self.written[above][0] == self.numbers[above].printed or self.annexes[index] >= 0

    @cached_property
    def has_articles(self) -> bool:
        """If so, a section is a group of them."""
        return any(number.division in ("article", "§") for number in self.numbers.values())

    @cached_property
    def running(self) -> set[tuple[int, str]]:
        """The annexes and frames whose figures run on from one parent to the next, as a judgment's paragraphs do."""
        parents: dict[tuple[int, str], set[int]] = {}
        repeated = set()
        for index, number in self.numbers.items():
            if number.is_figure and not (number.division or number.is_decimal):
                series = self.annexes[index], number.frame
                parents.setdefault(series, set()).add(self.above[index])
                if self.uses[self.annexes[index], number.printed] > 1:
                    repeated.add(series)
        return {series for series, own in parents.items() if len(own) > 1} - repeated


def extends(number: Number, above: Number) -> bool:
    """Whether a number in a file's own form holds that of its parent, as "Req-1.2" holds "Req-1"."""
    rest = number.printed.removeprefix(above.printed)
    return not number.numeral and rest not in ("", number.printed) and not rest[0].isalnum()


def subdivision(rules: list[CitationRule], head: Number, number: Number) -> str:
    """What a paragraph or an item adds to the citation of its article."""
    for rule in rules:
        is_of_series = rule.series is None or number.series in rule.series
        if is_of_series and rule.frame in (None, number.frame) and re.match(rule.under, head.printed):
            return rule.write.format(numeral=number.numeral, printed=number.printed)
    return as_printed(number)


def as_printed(number: Number) -> str:
    if number.printed.startswith("("):
        return number.printed
    return f".{number.printed}" if number.frame == "." else f" {number.printed}"
