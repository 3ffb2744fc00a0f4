"""Reads a date as it is written, such as "the 19th day of July, 2018"."""

import re
from datetime import date

from dateutil.parser import parse

from lexspan.evidence.values.passage import BLANK, Passage, Value
from lexspan.evidence.values.periods import ORDINAL, number_in

DAY = rf"(?: {ORDINAL} (?:\(\w{{1,4}}\)\s*)? | \d{{1,2}}(?!\d)\s* )"
TIME = r"\d\d?:\d\d [^\d;]{0,40}? (?=\bon\b)"
PLACE = r"(?:in|at) \s+ (?-i:[A-Z][\w.]+,?\s+){1,4} (?=(?:on|this)\s)"
LEAD = rf"(?: {PLACE} | {TIME} | <before_date> | [\s:,] | -{{3,}}+ | _(?!_) )*+"  # between "made" and its date
YEAR = r"(?:19|20)\d\d"
DATE = rf"""(?<![^\W_])(?<![/.$-]) (?:
    (?: (?P<month><months>) \.?\s* (?:the\s+)? (?P<day>{DAY})
      | (?P<day_first>{DAY}) -? (?:day\s+)? (?:of\s+)? (?P<month_second><months>) \.?
    ) [\s,.-]* (?:of\s+ | in\s+the\s+year\s+(?:of\s+)?)? (?P<year>{YEAR})
  | (?P<figures> {YEAR} [-/.] \d\d? [-/.] \d\d? | \d\d? (?: [-/.] \d\d? [-/.] {YEAR} | [-/] \d\d? [-/] \d\d ) )
) (?![\d/]|-\d)"""
# What is left of a date that was never filled in, or was redacted: "this ___ day of May, 2019", "May __, 2019".
BLANK_DATE = rf"(?: {BLANK} | <undecided> | day\s+of\b | <months> (?:{BLANK}|,|{YEAR}) | (?:,\s*)? {YEAR} (?![-/.]\d) )"
OR_LATER = r"[^.;]{0,40}? \b or\b (?:(?!\band\b)[^.;]){0,80}? <later_of>"  # "1 May or, if later, approval"
# "the later of approval and"
LATER_OF = r"(?:<later_of>|<earlier_of>) [^.;]{0,120}? \b (?:and|or) \s+ (?:\(\w+\)\s*)?"
CHANGED = r"\b (?:changed|extended|amended|moved|postponed) \s+"  # from one day to another, so neither is a start
# Of a year in two figures. One in between, such as 65, could be an old contract's date or a long lease's end.
CENTURIES = {2000: range(40), 1900: range(70, 100)}


def start_value(match: re.Match[str]) -> Value | None:
    """Of a match of DATE that gives a start. None if it is one of two days on which the contract may start."""
    written = Passage(match.string, *match.span())
    is_open = written.preceding.ends_with(LATER_OF, reach=160) or written.following.opens_with(OR_LATER)
    return None if is_open else date_value(match)


def date_value(match: re.Match[str]) -> Value | None:
    """Of a match of DATE. None if there is no such day, or if its figures could be read in two ways."""
    try:
        if figures := match["figures"]:
            return date_in_figures(*map(int, re.split("[-/.]", figures)))
        day = number_in((match["day"] or match["day_first"]).partition("(")[0])
        month = parse(f"1 {(match['month'] or match['month_second']).strip(' -')} 2000").month
        return Value(date(int(match["year"]), month, day or 0).isoformat())
    except ValueError:
        return None


def date_in_figures(first: int, second: int, last: int) -> Value | None:
    if first > 99:
        return Value(date(first, second, last).isoformat())
    year = last if last > 99 else next((century + last for century, years in CENTURIES.items() if last in years), None)
    month, day = sorted([first, second])
    return Value(date(year, month, day).isoformat()) if year and (day > 12 or day == month) else None
