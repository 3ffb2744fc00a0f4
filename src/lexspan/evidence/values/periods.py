"""Reads a length of time, such as "thirty (30) calendar days" or "one-year"."""

import re
from datetime import date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta
from text_to_num import alpha2digit

from lexspan.evidence.values.passage import BLANK

IN_WORDS = r"(?: <cardinals> (?: (?:-\s*|and\s+)? <cardinals> ){0,4} )"
PERIOD = rf"""(?:
    (?: (?P<count> {IN_WORDS} | (?<![\w.,/])\d{{1,3}}\s* ) (?: [(\[] \s* (?P<again>[\w\s-]{{1,30}}?) \s* [)\]] )?
      | {BLANK} (?: \s* \( \s* {BLANK} \s* \) )? )
    [\s~-]* <before_unit>{{0,2}} (?P<working><working>)? (?P<unit> day|week|month|year ) (?:s|\(s\))? (?!\w) ['’]? \s*
)"""
ORDINAL = r"(?: (?:<cardinals>-?)? <ordinals> | \d{1,2} \s? (?:s\s?t|n\s?d|r\s?d|t\s?h) \s* )"
DAYS = {"day": 1, "business day": 1.4, "week": 7, "month": 365 / 12, "year": 365}


class Period(NamedTuple):
    length: int
    unit: str

    def __str__(self) -> str:
        return f"{self.length} {self.unit}{'s' * (self.length != 1)}"

    @classmethod
    def of(cls, value: str) -> "Period":
        """From the form in which it is printed."""
        length, unit = value.split(" ", 1)
        return cls(int(length), unit.removesuffix("s"))

    @property
    def days(self) -> float:
        """Roughly, to compare periods by."""
        return self.length * DAYS[self.unit]

    def after(self, start: date) -> date | None:
        """Business days depend on holidays that we do not know."""
        if self.unit == "business day":
            return None
        return start + relativedelta(**{f"{self.unit}s": self.length})  # type: ignore[arg-type]


def period_in(match: re.Match[str]) -> Period | None:
    """Of a match of PERIOD. None if its number is blank, or its words and figures disagree."""
    length = number_in(match["count"] or "")
    if not length or number_in(match["again"] or "") not in (None, length):
        return None
    return Period(length, "business day" if match["working"] else match["unit"].lower())


def number_in(words: str) -> int | None:
    """Of a cardinal or an ordinal, in words or figures. None unless they are one number."""
    numbers = re.findall(r"\d+", alpha2digit(words.lower().replace("-", " "), "en", threshold=0))
    return int(numbers[0]) if len(numbers) == 1 else None
