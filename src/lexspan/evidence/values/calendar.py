"""Finds the date that a contract bears and the date on which it takes effect, and reads dates that depend on them."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property

from lexspan.evidence.values.contract import TERM, Contract, Meaning
from lexspan.evidence.values.dates import BLANK_DATE, CHANGED, DATE, LEAD, OR_LATER, date_value, start_value
from lexspan.evidence.values.opening_dates import ONE_PAGE, opening_dates, signing_date
from lexspan.evidence.values.passage import Passage, Stated, Value
from lexspan.evidence.values.periods import ORDINAL, PERIOD, Period, number_in, period_in

DATE_TERM = rf"""["“]? (?P<term> (?P<start><effective_date>) | (?={TERM}) (?:[\w-]+\s+){{1,4}}? (?-i:Date|DATE)\b )"""
ANNIVERSARY = rf"""(?:its\s+)? (?: (?P<ordinal>{ORDINAL}) (?:\([\w\s]{{1,6}}\)\s*)? (?:(?:year|annual)\s+)? | {PERIOD} )
    anniversary \s* (?:date\s+)?"""
YEAR_END = (
    r"end \s+ of \s+ (?: (?:(?:calendar\s+)?year\s+)? (?P<year>(?:19|20)\d\d)\b | the\s+current\s+calendar\s+year )"
)
NEXT_DAY = r"day\s+ (?:immediately\s+)? (?: (?P<after>after|following) | before | prior\s+to | preceding ) \s+"
# A bare "from" gives a start only with a written date: a term may run "from the date hereof" and start later.
START = rf"(?: (?!from)<starting> | from (?={LEAD}\w*\W*\w*\W*\d) ) (?!date)"
EVENT_START = r"""(?!effect\b|in\sforce|from)<starting>
    (?: (?:on|upon|as|at|when|once|with|from|after|the|no|not|within|following|only)\b | [\d\[_] )
    | \b takes? \s+ effect \s+ (?:on|upon|when|once|from)\b | \b runs? \s+ from\b"""
ON_EVENT = rf"(?:on|upon|when|once) \s (?!{LEAD} (?:date|day|{DATE_TERM}))"  # "on Completion"
AFTER_START = r"\b (?: renew | thereafter | (?:terminate|expire|cease)s?\b )"
OPENING_EVENT = r"(?:upon|on|from|following|after) \s+ the \s+ (?=(?-i:[A-Z]))"  # "Upon the Closing, this Agreement"
DATE_CUE = r"(?!from|to\b|date\b) (?:<dated>|<starting>|<ending>) (?!date)"
STRAY_START = r"""\b this \s+ (?:\w+\s+){0,2} <contract> (?:(?:shall|will)\s+)?
      (?:(?:is|be|becomes?|takes?|comes?)\s+)? <starting>
    | <effective_date> (?:of|for) \s+ this \s+ (?:\w+\s+){0,2} <contract> (?:(?:shall|will)\s+)?"""
SIGNING = r"<signing> | (?:(?:last|latest)\s+)? date \s [\w\s]{0,40}? (?:signed|executed|signature|below) \b"
# "signature of the Acceptance Certificate"
OTHER_SIGNING = r"""<signing> (?:and\s+delivery\s+)? of \s+
    (?! this\b | the \s+ (?:agreement|contract|memorandum|last|parties) | both | all | each )"""
LAST_SIGNATURE = r"""(?: date \s+ (?:(?!and\b)[\w'’]+\s+){1,4}? )?
    (?:last|latest|final) \s+ (?:\w+\s+){0,2}? (?:sign|execut)"""
UNDATED = rf"\b date: [\s_]*+ (?!{DATE})"
AMENDMENT = r"\b this \s+ (?:\w+\s+)? (?:amendment|variation|deed\s+of\s+variation) \b (?!\s+and\s+restatement)"
START_TERMS = "Effective Date", "Commencement Date", "Start Date"


class Calendar:
    """`term_clauses` say how long the contract lasts, and so often when it starts."""

    def __init__(self, contract: Contract, term_clauses: Sequence[Passage]) -> None:
        self.contract, self._term_clauses = contract, term_clauses
        self._opening = opening_dates(contract)
        self._opening_starts = [found.stated for found in self._opening if found.is_start]

    @cached_property
    def agreement(self) -> Stated | None:
        """From the opening or cover page, or else the signatures. One that is only "effective on" a day bears it."""
        declared_first = sorted(self._opening, key=lambda found: not found.is_declared)
        dates = [found.stated for found in declared_first if found.is_dating]
        dates += [Stated(row.source, only_date(row)) for row in self.contract.rows("<agreement_date>")]
        dates += [start for start in self._opening_starts if not start.passage.search(r"date\ *[:\t]")]
        return dates[0] if dates else self._signed

    @cached_property
    def effective(self) -> Stated | None:
        """The first start with a value, unless a blank one comes before it."""
        first = None
        for stated in self._starts():
            if stated.value or stated.passage.ends_with(BLANK_DATE):
                return stated
            first = first or stated
        return first

    @cached_property
    def term_start(self) -> Value | None:
        """What a term counts from if it does not say. The dates of an amendment are not those of the contract."""
        if any(part.search(AMENDMENT) for part in self.contract.opening):
            return None
        rows = [row for row in self._start_rows if row.label.search("start|commence")]
        return self.contract.read(rows[0], self.date_of) if rows else value_of(self.effective or self.agreement)

    @cached_property
    def _start_rows(self) -> list[Meaning]:
        """An "Effective Date" comes before a "Start Date". An "Order Date" counts only if there is neither."""
        rows = sorted(self.contract.rows("<effective_date>"), key=lambda row: not row.label.opens_with("effective"))
        return [row for row in rows if not row.label.opens_with(r"order\s+date")] or rows

    @cached_property
    def _signed(self) -> Stated | None:
        return signing_date(self.contract)

    @property
    def _is_signed_by_all(self) -> bool:
        """Whether no date has been left blank near the signatures."""
        if not self._signed:
            return False
        dated = self._signed.passage
        return not self.contract.passage(max(dated.start - ONE_PAGE, 0), dated.end + ONE_PAGE).search(UNDATED)

    def _starts(self) -> Iterator[Stated]:
        yield from self._opening_starts[:1]
        yield from (Stated(row.source, self.date_of(row)) for row in self._start_rows)
        yield from filter(None, map(self.start_in, self._term_clauses))
        for term in START_TERMS:
            if term in self.contract.document.text:
                yield from (Stated(entry.source, self.date_of(entry)) for entry in self.contract.meanings(term))
                break
        yield from self._stray_starts()

    def _stray_starts(self) -> Iterator[Stated]:
        """Those outside the clause on the term."""
        for at in self.contract.all.offsets_of(
            ["ffective", "FFECTIVE", "ommence", "take effect", "takes effect", "into force"]
        ):
            near = self.contract.passage(max(at - 70, 0), at + 150)
            if not (cue := near.search(STRAY_START)) or not self.contract.is_own(near.at(cue)):
                continue
            words, rest = near.since(cue.start()), near.since(cue.end())
            if written := rest.past(LEAD).opens_with(DATE):
                yield Stated(words.until(written.end()), start_value(written))
            elif rest.opens_with(ON_EVENT) and not self.date_at(rest):
                yield Stated(words.short_of(r"[.,;]"), None)

    def start_in(self, clause: Passage) -> Stated | None:
        """When a clause says that the term starts. It has no value if that is an event or a blank."""
        first_term = clause.short_of(AFTER_START)
        for cue in first_term.each(START):
            rest = first_term.since(cue.end())
            if not first_term.until(cue.start()).ends_with(CHANGED) and (value := self.date_at(rest)):
                return Stated(clause, None if rest.opens_with(OR_LATER) else value)
        if event := clause.opens_with(OPENING_EVENT):
            return Stated(clause, self.date_at(clause.since(event.end())))
        return Stated(clause, None) if first_term.search(EVENT_START) else None

    def date_of(self, meaning: Meaning) -> Value | None:
        if not meaning.precedes:
            return None if meaning.body.opens_with(OR_LATER) else self.date_at(meaning.body)
        cues = list(meaning.body.last(160).each(DATE_CUE))
        return self.date_at(meaning.body.since(cues[-1].end())) if cues else None

    def date_at(self, passage: Passage, start: Value | None = None) -> Value | None:
        """The date that the passage opens with. `start` is what "two years thereafter" would count from."""
        passage = passage.past(LEAD)
        if written := passage.opens_with(DATE):
            return date_value(written)
        if passage.opens_with(LAST_SIGNATURE):
            return value_of(self._signed) if self._is_signed_by_all else None
        if passage.opens_with("<own_date>"):
            return value_of(self.agreement)
        if passage.opens_with(SIGNING) and not passage.opens_with(OTHER_SIGNING):
            return value_of(self._signed or self.agreement)
        if term := passage.past(r"date\s+of\s+(?:the\s+)?").opens_with(DATE_TERM):
            if self._opening_starts and passage.at(term, "term").opens_with(r"effective\s"):
                return value_of(self._opening_starts[0])
            return self.contract.follow(term["term"], self.date_of)
        if passage.opens_with(r"date\s+<given_in>"):
            return self.contract.follow_reference(passage, only_date)
        return self._counted_date(passage, start)

    def _counted_date(self, passage: Passage, start: Value | None) -> Value | None:
        """As in "the third anniversary of the Start Date" or "30 days after signature"."""
        if counted := passage.opens_with(ANNIVERSARY):
            years = number_in(counted["ordinal"] or "")
            period = Period(years, "year") if years else period_in(counted)
            rest = passage.since(counted.end())
            other = rest.opens_with(r"(?:of\s+|<after>) (?!<thereafter>|this\s)")
            return later(self.date_at(rest.since(other.end()).first(200)) if other else start, period)
        if counted := passage.opens_with(rf"{PERIOD} (?: (?P<same> <after>?<thereafter> ) | <after> )"):
            rest = passage.since(counted.end()).first(200)
            return later(start if counted["same"] else self.date_at(rest), period_in(counted))
        if counted := passage.opens_with(YEAR_END):
            year = counted["year"] or (start and start.text[:4])
            return Value(f"{year}-12-31", f"worked out: the end of {year}") if year else None
        if counted := passage.opens_with(NEXT_DAY):
            day = self.date_at(passage.since(counted.end()).first(200), start)
            return later(day, Period(1 if counted["after"] else -1, "day"))
        return None


def only_date(meaning: Meaning) -> Value | None:
    values = set(map(date_value, meaning.body.each(DATE)))
    return values.pop() if len(values) == 1 else None


def value_of(stated: Stated | None) -> Value | None:
    """For use in another place, so with its words as a source."""
    return stated.value.through(stated.passage) if stated and stated.value else None


def later(start: Value | None, period: Period | None) -> Value | None:
    if not start or not period or not (day := period.after(date.fromisoformat(start.text))):
        return None
    step = f"{period} from" if period.length > 0 else "the day before"
    earlier_steps = f", which is {start.note.removeprefix('worked out: ')}" if start.note else ""
    return Value(day.isoformat(), f"worked out: {step} {start.text}{earlier_steps}", start.sources)
