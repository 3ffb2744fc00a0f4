"""Reads a length of time, such as "thirty (30) calendar days" or "one-year"."""

import re
from collections.abc import Iterator
from datetime import MAXYEAR, date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta
from text_to_num import alpha2digit

from lexspan.evidence.values.passage import BLANK, Passage

IN_WORDS = r"(?: <cardinals> (?: (?:-\s*|and\s+)? <cardinals> ){0,4} )"
PERIOD = rf"""(?:
    (?: (?P<count> {IN_WORDS} | (?<![\w.,/])\d{{1,3}}\s* | \ba\s+(?=\w+['’]s) | (?<=for\s)a\s+(?=year[.,\s]) )
        (?: [(\[] \s* (?P<again>[\w\s-]{{1,30}}?) \s* [)\]] )?
      | {BLANK} (?: \s* \( \s* {BLANK} \s* \) )? )
    [\s~-]* <before_unit>{{0,2}} (?P<working><working>)? (?P<unit> day|week|month|year )
    (?:s|\(s\))? (?!\w) (?:['’]s?)? \s*
)"""
ORDINAL = r"(?: (?:<cardinals>-?)? <ordinals> | \d{1,2} \s? (?:s\s?t|n\s?d|r\s?d|t\s?h) \s* )"
# Before the last of "one or two years" or "60-90 days".
CHOICE = r"""(?: <cardinals> | (?<![\d,]\s)\b\d{1,3} ) (?:\s?\(\d+\))? (?: -?\s*(?:or|to)\s+ | (?<=\d)[-–] )
    | between \s [\w\s()-]{1,22} \s+ and \s+"""
NOTICE_AFTER = r"(?:of\s+|period\s+)? <after_notice>"
# They show a term even after "at least": "for at least two years", "at least one year terms".
TERM_BEFORE = r"(?<!notice\s) (?:of|for)\s+ (?:not?\s+)? (?:at\s+least|\w+\s+than) \s+"
TERM_AFTER = r"(?:renewal\s+)? (?:term|period)s?\b"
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
        if self.unit == "business day" or start.year + self.days / 365 >= MAXYEAR - 1:
            return None
        return start + relativedelta(**{f"{self.unit}s": self.length})  # type: ignore[arg-type]


def period_in(match: re.Match[str]) -> Period | None:
    """Of a match of PERIOD. None if its number is blank or one of a choice, or its words and figures disagree."""
    written = Passage(match.string, *match.span())
    period, rest = lone_period(match), written.following.first(60)
    if not period or written.preceding.ends_with(CHOICE, reach=40):
        return None
    more = rest.opens_with(rf",?\s* and \s+ {PERIOD} (?!<after_notice>)")
    if not more:
        return period
    months = lone_period(more)
    is_sum = months and (period.unit, months.unit) == ("year", "month")
    return Period(12 * period.length + months.length, "month") if months and is_sum else None


def lone_period(match: re.Match[str]) -> Period | None:
    count = (match["count"] or "").strip().lower()
    length = 1 if count == "a" else number_in(count)
    if not length or number_in(match["again"] or "") not in (None, length):
        return None
    return Period(length, "business day" if match["working"] else match["unit"].lower())


def number_in(words: str) -> int | None:
    """Of a cardinal or an ordinal, in words or figures. None unless they are one number."""
    numbers = re.findall(r"\d+", alpha2digit(words.lower().replace("-", " "), "en", threshold=0))
    return int(numbers[0]) if len(numbers) == 1 else None


def notice_periods(passage: Passage) -> list[re.Match[str]]:
    return [length for length in passage.each(PERIOD) if is_notice(passage, length)]


def term_lengths(passage: Passage) -> Iterator[re.Match[str]]:
    """The periods that may be the length of a first term or of a renewal."""
    for length in passage.each(PERIOD):
        is_other = passage.until(length.start()).ends_with(r"<before_other_period> | <other_periods> of\s+")
        if not is_notice(passage, length) and (not is_other or passage.since(length.end()).opens_with(TERM_AFTER)):
            yield length


def is_notice(passage: Passage, length: re.Match[str]) -> bool:
    before, after = passage.until(length.start()), passage.since(length.end())
    is_term = after.opens_with(TERM_AFTER) or before.ends_with(TERM_BEFORE)
    return bool(after.opens_with(NOTICE_AFTER) or (before.ends_with("<before_notice>") and not is_term))
