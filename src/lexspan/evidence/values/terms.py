"""Reads how long a contract lasts: when it expires, for how long it renews, and the notice that stops a renewal."""

import re
from collections.abc import Iterator

from lexspan.evidence.values.calendar import Calendar, later, value_of
from lexspan.evidence.values.contract import TERM, Contract, Meaning
from lexspan.evidence.values.dates import DATE, LEAD
from lexspan.evidence.values.passage import BLANK, Passage, Value
from lexspan.evidence.values.periods import PERIOD, period_in

RENEWAL = r"\b(?: (?:auto-?)?renew | successive | additional | thereafter,?\s+(?:shall|will|it|this|the|for|until) )"
PERIOD_TERM = rf"(?={TERM}) (?!The\b) (?:[\w-]+\s+){{0,3}}? (?-i:Term|Period)s?\b"
NOTICE_TERM = rf"(?={TERM}) (?:[\w-]+\s+){{0,3}}? (?-i:Notice\s+(?:Period|Date|Deadline))\b"


def expiry(clause: Passage, calendar: Calendar, start: Value | None = None) -> Value | None:
    """A date that is stated comes before one that is worked out from a start and a term."""
    length = clause.search(rf"{PERIOD} | \d{{4}} | anniversary | (?:through|for)\s+the\s+{PERIOD_TERM}")
    first_term = clause.until(clause.since(length.end()).short_of(RENEWAL).end) if length else clause
    if first_term.search("<later_of>"):
        return None
    stated_start = calendar.start_in(first_term)
    start = stated_start.value if stated_start else start or value_of(calendar.effective or calendar.agreement)
    ends = []
    for cue in first_term.each(r"<expiry_date> [\"”]?\s* <meaning>? | <ending> | [–—]"):
        rest = first_term.since(cue.end()).past(rf"{LEAD} <earlier_of> :?\s* (?:\(\w\))?")
        if cue[0].lower().strip() in ("to", "–", "—") and not first_term.until(cue.start()).ends_with(
            r"(?:\d|date|up)\W*"
        ):
            continue
        end = calendar.date_at(rest, start)
        if end and (not start or end.text > start.text):
            ends.append(end)
    if ends:
        return min(ends, key=lambda end: end.note is not None)
    return end_of_term(first_term, start, calendar)


def end_of_term(clause: Passage, start: Value | None, calendar: Calendar) -> Value | None:
    for length in periods(clause, of_notice=False):
        rest = clause.since(length.end()).past(r"(?: (?:term|period)\b\s* | \([^()]*\)\s* | , \s* )*")
        if counted_from := rest.opens_with(rf"<after> (?!{LEAD}<thereafter>)"):
            start = calendar.date_at(rest.since(counted_from.end()))
        return later(start, period_in(length))
    for term in clause.each(rf"\b(?:for|through|throughout|during|of)\s+the\s+ (?P<term>{PERIOD_TERM})"):
        if end := calendar.contract.follow(term["term"], lambda meaning: expiry(meaning.body, calendar, start)):
            return end
    return None


def expiry_in_row(row: Meaning, calendar: Calendar) -> Value | None:
    """Of a cover page's "End date" or "Term"."""
    if row.source.opens_with("<expiry_date>"):
        return calendar.date_at(row.body, value_of(calendar.effective))
    return expiry(row.body, calendar) if row.body.first(40).search(rf"{DATE}|{PERIOD}") else None


def first_length(meaning: Meaning) -> Value | None:
    lengths = list(periods(meaning.body.short_of(RENEWAL), of_notice=False))
    return as_value(lengths[-1 if meaning.precedes else 0]) if lengths else None


def renewal(clause: Passage, contract: Contract) -> Value | None:
    cue = clause.search(
        rf"(?<!non-) <renewing> | (?:{PERIOD}|<yearly>) (?:term\s+)? (?:renewal|extension)"
    ) or clause.search("<yearly>|<monthly>")
    if not cue:
        return None
    rest = clause.since(cue.start())
    lengths = (own for own in periods(rest, of_notice=False) if not is_first_term(clause, own))
    length = next(lengths, None)
    ahead = rest.until(length.start()) if length else rest
    if regular := ahead.search(r"(?P<yearly><yearly>)|<monthly>"):
        return Value("1 year" if regular["yearly"] else "1 month")
    if length:
        return as_value(length)
    if rest.search("<same_length>"):
        own = first_length(Meaning(clause, clause.until(cue.start())))
        return own or contract.follow("Initial Term", first_length) or contract.follow("Term", first_length)
    if term := rest.search(rf"\bfor\s+ (?:[a-z]+\s+){{0,4}} (?P<term>{PERIOD_TERM})"):
        return contract.follow(term["term"], any_length)
    return None


def any_length(meaning: Meaning) -> Value | None:
    """Of a definition or a row, which needs no word for renewing."""
    length = None if meaning.precedes else next(periods(meaning.body, of_notice=False), None)
    return length and as_value(length)


def is_first_term(clause: Passage, length: re.Match[str]) -> bool:
    """As in "at the end of the initial three-year term"."""
    before = clause.until(length.start())
    return bool(before.ends_with(r"\b(?:initial|original|first)\s+ (?:(?:term|period)\s+(?:of|is|shall\s+be)\s+)?"))


def notice(clause: Passage, contract: Contract) -> Value | None:
    lengths = list(periods(clause, of_notice=True))
    latest = [own for own in lengths if not clause.until(own.start()).ends_with("<at_most>")]
    if clause.until((latest or lengths)[0].start() if lengths else clause.end).search(rf"{BLANK} \s* <after_notice>"):
        return None
    if lengths:
        return as_value((latest or lengths)[0])
    if term := clause.search(NOTICE_TERM):
        return contract.follow(term[0], lambda meaning: notice(meaning.body, contract) or any_length(meaning))
    return None


def periods(passage: Passage, of_notice: bool) -> Iterator[re.Match[str]]:
    """The periods of notice, or all the others."""
    for length in passage.each(PERIOD):
        before, after = passage.until(length.start()), passage.since(length.end())
        is_term = after.opens_with(r"(?:renewal\s+)?(?:terms?|periods?)\b(?!\s+(?:prior|before))")
        is_notice = after.opens_with(r"(?:of\s+|period\s+)?<after_notice>") or (
            before.ends_with("<before_notice>")
            and not is_term
            and not before.ends_with(r"(?:of|for)\s+(?:not?\s+)?(?:at\s+least|\w+\s+than)\s+")
        )
        if bool(is_notice) == of_notice:
            yield length


def as_value(length: re.Match[str]) -> Value | None:
    period = period_in(length)
    return period and Value(str(period))
