"""Reads the date on which a contract's first term ends."""

from collections.abc import Iterator

from lexspan.evidence.values.calendar import Calendar, later, value_of
from lexspan.evidence.values.contract import TERM, Meaning
from lexspan.evidence.values.dates import DATE, LEAD
from lexspan.evidence.values.passage import Passage, Value
from lexspan.evidence.values.periods import PERIOD, period_in, term_lengths

# It shows the first term in a clause that was found as another kind.
SIGN = r"<contract> (?:(?!<renewing>)[^.;]){0,60}? (?!from|effect\b)<starting> (?:on|upon|as)\b"
PERIOD_TERM = rf"(?={TERM}) (?!The\b) (?:[\w-]+\s+){{0,3}}? (?-i:Term|Period)s?\b"  # "Subscription Period"
FIRST_TERM = rf"<starting> | <lasting> | {PERIOD} | \d{{4}}"
AFTER_FIRST_TERM = r"""\b(?: (?:auto-?)?renew | successive | additional | thereafter,?\s+(?:shall|will|it|this|the) )
    | <exceptions> | \b may \s+ be \s+ extended | ,\s+ with \s (?!effect) | \b and \s [^,]{0,80}? surviv"""
END_CUE = r"""<expiry_date> ["”]?\s* <meaning>? | (?P<range> to\b | [–—] | (?<=\s)-\s ) | (?!expired)<ending>"""
OTHER_DEFINITION = r"""["“] (?! [\w\s]*? (?:<term>|<expiry_date>) ) [\w\s]{1,40} ["”] \s* <meaning>"""
# "Section 4 of this Agreement shall end on", "The warranty period shall end on", "The duty of confidentiality lasts"
OTHER_SUBJECT = r"""<divisions> \d[\w.()]* \s+ of \s+ this\b | the \s+ <other_periods>
    | (?: (?!<contract>|subject|except|unless)[\w'’-]+ \s+ ){0,4} <other_subjects>
      (?! (?:(?!this\b)\w+\s+){0,2} <contract> )"""
# As in an amendment's "which was due to expire on", and in "may terminate on".
NO_END = r"\b (?:was|would|originally|previously) \s [\w\s]{0,20} | \b may \s+"
BEFORE_END = rf"(?:{LEAD} <earlier_of> :?)? \s* (?:\(\w{{1,3}}\))?"
OPEN_ENDED = r"<open_ended> | \b until \s [^,]{25}"  # "until the work is done, and for one year thereafter"
# "until 1 May 2025 and for three years thereafter"
IN_TWO_STAGES = rf"""\b (?:until|through|remainder|balance) \s [^;]{{0,50}}? \b and \s+ (?:\w+\s+){{0,2}}? for \s+
    (?:\w+\s+){{0,4}}? {PERIOD} thereafter"""
CALENDAR_YEAR = r"(?:calendar|fiscal|financial) \s+ year | (?-i:(?=[A-Z]))<months>"
AFTER_LENGTH = r"(?: (?:term|period)\b\s* | \([^()]*\)\s* | ,\s* )*"


def expiry(clause: Passage, calendar: Calendar) -> Value | None:
    if is_about_other(clause) or not clause.search(r"<contract>|<term>|<expiry_date>|\bperiod\b"):
        return None
    return end_of_term(clause, calendar)


def is_about_other(clause: Passage) -> bool:
    """The model also finds clauses on other periods, such as a trial or the definition of a contract year."""
    return bool(clause.past(r"[\d.\s]*").opens_with(f"{OTHER_DEFINITION} | {OTHER_SUBJECT}"))


def end_of_term(clause: Passage, calendar: Calendar, start: Value | None = None) -> Value | None:
    """A date that is stated comes before one that is worked out. `start` holds unless the clause gives its own."""
    first_term = first_term_of(clause)
    if first_term.search(f"<later_of> | {IN_TWO_STAGES}"):
        return None
    own_start = calendar.start_in(first_term)
    start = own_start.value if own_start else start or calendar.term_start
    ends = [end for end in named_ends(first_term, calendar, start) if not start or end.text > start.text]
    if not ends:
        return end_by_length(first_term, calendar, start)
    if first_term.search("<earlier_of>"):
        ends += filter(None, [end_by_length(first_term, calendar, start)])
        return min(ends, key=lambda end: end.text)
    return min(ends, key=lambda end: end.note is not None)


def first_term_of(clause: Passage) -> Passage:
    """The clause without the renewals and exceptions that follow the first term."""
    term = clause.search(FIRST_TERM)
    return clause.until(clause.since(term.end()).short_of(AFTER_FIRST_TERM).end) if term else clause


def named_ends(clause: Passage, calendar: Calendar, start: Value | None) -> Iterator[Value]:
    for cue in clause.each(rf"{END_CUE} | \b(?:and|or)\s" if clause.search("<earlier_of>") else END_CUE):
        before = clause.until(cue.start())
        if before.ends_with(NO_END) or (cue["range"] and not before.ends_with(r"(?:\d|date|up)\W*")):
            continue
        if end := calendar.date_at(clause.since(cue.end()).past(BEFORE_END), start):
            yield end


def end_by_length(clause: Passage, calendar: Calendar, start: Value | None) -> Value | None:
    if length := next(term_lengths(clause), None):
        if clause.until(length.start()).past(r"unless [^,]* ,").search(OPEN_ENDED):
            return None
        rest = clause.since(length.end()).past(AFTER_LENGTH)
        if counted_from := rest.opens_with(rf"<after> (?!{LEAD}<thereafter>)"):
            origin = rest.since(counted_from.end())
            is_effective_date = origin.opens_with(rf"{LEAD} effective \s+ date")
            start = calendar.date_at(origin) or (value_of(calendar.effective) if is_effective_date else None)
        return None if has_own_years(length[0], calendar) else later(start, period_in(length))
    if not start:  # a definition would fall back on the contract's start, which this clause has overruled
        return None
    terms = clause.each(rf"\b(?:for|through|throughout|during|of)\s+the\s+ (?P<term>{PERIOD_TERM})")

    def end_in(meaning: Meaning) -> Value | None:
        return end_of_term(meaning.body, calendar, start)

    return next(filter(None, (calendar.contract.follow(term["term"], end_in) for term in terms)), None)


def has_own_years(length: str, calendar: Calendar) -> bool:
    """Whether it counts "Contract Years" that are defined as anything but years from the contract's start."""
    if "contract" not in length.lower():
        return False
    meaning = next(calendar.contract.meanings("Contract Year"), None)
    return bool(
        meaning and (meaning.body.search(CALENDAR_YEAR) or not meaning.body.search(r"<effective_date>|<own_date>"))
    )


def expiry_in_row(row: Meaning, calendar: Calendar) -> Value | None:
    """Of a cover page's "End date" or "Term"."""
    if row.label.opens_with(r"terms\b"):  # of payment
        return None
    start = calendar.term_start
    if row.label.opens_with("<expiry_date>"):
        end = calendar.date_at(row.body, start)
        return None if end and start and end.text <= start.text else end  # that of an offer
    return end_of_term(row.body, calendar) if row.body.first(40).search(rf"{DATE}|{PERIOD}") else None
