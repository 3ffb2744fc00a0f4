"""Reads for how long a contract renews, and the notice that stops it."""

import re
from functools import partial

from lexspan.evidence.values.contract import TERM, Contract, Meaning
from lexspan.evidence.values.expiry import PERIOD_TERM, first_term_of
from lexspan.evidence.values.passage import BLANK, Passage, Value
from lexspan.evidence.values.periods import PERIOD, notice_periods, period_in, term_lengths

# They show a renewal and a notice in a clause that was found as another kind.
SIGN = r"automatic\w* \s+ (?:be\s+)? (?:renew|exten) | (?:renew|extend)\w* \s+ automatic | successive"
SIGN_OF_NOTICE = rf"(?:{SIGN}|<yearly>|<monthly>|indefinitely) [^.]{{0,300}}? \b(?:unless|until)\b [^.]{{0,300}}? noti"
CUE = rf"""(?<!non-) <renewing> | (?:{PERIOD}|<yearly>) (?:term\s+)? (?:renewal|extension)
    | continu\w* \s [^,;]{{0,30}}? (?:<yearly>|<monthly>)"""
NEGATION = r"\b (?:not|no|unless) \s+ (?:(?:be|to|it|is|otherwise|automatic\w*)\s+)*"
REGULAR = r"(?<!semi-|..bi-) (?: (?P<yearly><yearly>) | <monthly> ) (?! <payments> | increase )"
PAID = r"\b (?:billed|invoiced|charged|paid|payable) \s+"
FOR_LENGTH = r"(?:thereafter\s+)? for \s+ (?:[a-z]+\s+){0,4}"  # "on each anniversary for a further" two years
NO_LENGTH = r"whichever | <renewing> (?:for\s+an\s+)? (?:indefinite|unlimited)"
INITIAL = r"\b(?:initial|original|first)\s+ (?:(?:term|period)\s+(?:of|is|shall\s+be)\s+)?"
END_OF_TERM = r"<renewing> | <yearly> | <monthly> | \b(?:end|expir\w*|anniversary|last\sday)\b"
OTHER_PARTY = r"\b (?:or|and) \s+ (?:by\s+)? (?:the\s+)? (?:<party>|(?-i:[A-Z][a-z]))"
PHRASE_EDGE = r"[,;] | \b(?:unless|until|provided)\b"
NOTICE_TERM = rf"(?={TERM}) (?:[\w-]+\s+){{0,3}}? (?-i:Notice\s+(?:Period|Date|Deadline))\b"


def renewal(clause: Passage, contract: Contract) -> Value | None:
    """The first period after a word for renewing that is neither a notice nor the first term."""
    cues = (cue for cue in clause.each(CUE) if not clause.until(cue.start()).ends_with(NEGATION))
    cue = next(cues, None) or clause.search("<yearly>|<monthly>")
    if not cue or (rest := clause.since(cue.start())).short_of(r"\bunless\b").search(NO_LENGTH):
        return None
    lengths = (length for length in term_lengths(rest) if not clause.until(length.start()).ends_with(INITIAL))
    length = next(lengths, None)
    if not length and rest.search("<same_length>"):
        first_term = length_of(Meaning(clause, clause.until(cue.start())))
        return first_term or contract.follow("Initial Term", length_of) or contract.follow("Term", length_of)
    regular = rest.until(length.start() if length else rest.end).short_of(PAID).search(REGULAR)
    if regular and not (length and rest.since(regular.end()).until(length.start()).is_just(FOR_LENGTH)):
        return Value("1 year" if regular["yearly"] else "1 month")
    if length:
        return as_value(length)
    term = rest.search(rf"\bfor\s+ (?-i:[a-z]+\s+){{0,4}} (?P<term>{PERIOD_TERM})")
    return term and contract.follow(term["term"], length_of)


def length_of(meaning: Meaning) -> Value | None:
    """The period that a definition or a row gives. Before a name in brackets, that is the last one."""
    if meaning.precedes:
        lengths = list(term_lengths(meaning.body.last(100)))[-1:]
    else:
        lengths = list(term_lengths(first_term_of(meaning.body)))
    return as_value(lengths[0]) if lengths else None


def renewal_in_row(row: Meaning, contract: Contract) -> Value | None:
    return None if row.body.opens_with(r"<negations> | n/a") else renewal(row.source, contract)


def notice(clause: Passage, contract: Contract) -> Value | None:
    """The model also finds a notice that asks for a renewal, and one that may be given at any time."""
    stops_renewal = clause.search("<stopping>") and clause.search(END_OF_TERM)
    return notice_period(clause, contract) if stops_renewal else None


def notice_period(clause: Passage, contract: Contract) -> Value | None:
    """Of a window for giving notice, its end. There is none if each party has its own."""
    lengths = [length for length in notice_periods(clause) if not is_other_notice(clause, length)]
    latest = [length for length in lengths if not clause.until(length.start()).ends_with("<at_most>")]
    differ = len(latest) > 1 and period_in(latest[0]) != period_in(latest[1])
    if differ and clause.since(latest[0].end()).until(latest[1].start()).search(OTHER_PARTY):
        return None
    if clause.until(latest[0].start() if latest else clause.end).search(rf"{BLANK} \s* <after_notice>"):
        return None
    if latest:
        return as_value(latest[0])
    if not (term := clause.search(NOTICE_TERM)):
        return None
    read = partial(notice_in_row, contract=contract)
    on_cover = (contract.read(row, read) for row in contract.rows("<notice_period>"))
    return next(filter(None, on_cover), None) or contract.follow(term[0], read)


def is_other_notice(clause: Passage, length: re.Match[str]) -> bool:
    """Whether it runs from an event, or its part of the sentence is about something else, such as a breach."""
    before, after = clause.until(length.start()), clause.since(length.end()).short_of(PHRASE_EDGE)
    start = max((edge.end() for edge in before.each(PHRASE_EDGE)), default=before.start)
    phrase = clause.since(start).until(after.end)
    is_about_other = phrase.search("<other_notices>") and not phrase.search(r"non-?renew | \bnot \s+ to\b")
    return bool(is_about_other or after.opens_with(r"(?:after|following)\b"))


def notice_in_row(row: Meaning, contract: Contract) -> Value | None:
    """A row on renewal may give the notice too. Only one on notice may give a bare period."""
    return notice_period(row.body, contract) or (length_of(row) if row.label.search("notice") else None)


def as_value(length: re.Match[str]) -> Value | None:
    period = period_in(length)
    return period and Value(str(period))
