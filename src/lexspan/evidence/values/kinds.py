"""Gives a contract's clauses their values, and adds the kinds that the clause model does not know."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from lexspan.evidence.values import caps, expiry, law, renewal
from lexspan.evidence.values.calendar import Calendar
from lexspan.evidence.values.contract import Contract, Meaning
from lexspan.evidence.values.parties import parties
from lexspan.evidence.values.passage import Passage, Stated, Value
from lexspan.outline.places import Places
from lexspan.outline.tree.units import outline_of
from lexspan.text.document import Document
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.review import (
    AGREEMENT_DATE,
    CAP,
    EFFECTIVE_DATE,
    EXPIRY,
    GOVERNING_LAW,
    NOTICE,
    PARTIES,
    RENEWAL,
)

RULE_SCORE = 0.9  # of what is found by rule: about the share of such finds that are right
# The pattern of each kind's label on a cover page, or of its section's heading.
HEADINGS = {
    EXPIRY: "<expiry_date>|<term>",
    RENEWAL: "<renewal_term>",
    NOTICE: "<notice_period>",
    GOVERNING_LAW: "<governing_law>|<law>",
    CAP: "<liability_cap>",
}


def with_values(found: Sequence[Suggestion], document: Document, threshold: float) -> list[Suggestion]:
    """The same kinds and those that were added, likeliest first. `threshold` is the least score of a clause."""
    kinds = Kinds(found, document, threshold)
    contract = kinds.contract
    calendar = Calendar(contract, kinds.term_clauses)
    for party in parties(contract):
        kinds.add(PARTIES, party)
    for label, stated in (AGREEMENT_DATE, calendar.agreement), (EFFECTIVE_DATE, calendar.effective):
        if stated:
            kinds.add(label, stated)
    for label, reader in readers(calendar).items():
        kinds.read(label, reader)
    return sorted(kinds.found.values(), key=lambda kind: -kind.score)


class Reader(NamedTuple):
    """How one kind's value is read."""

    of_clause: Callable[[Passage], Value | None]
    of_row: Callable[[Meaning], Value | None]
    sign: str = ""  # the pattern that shows it in a clause of another kind


def readers(calendar: Calendar) -> dict[str, Reader]:
    contract = calendar.contract
    return {
        EXPIRY: Reader(
            partial(expiry.expiry, calendar=calendar),
            partial(expiry.expiry_in_row, calendar=calendar),
            expiry.SIGN,
        ),
        RENEWAL: Reader(
            partial(renewal.renewal, contract=contract),
            partial(renewal.renewal_in_row, contract=contract),
            renewal.SIGN,
        ),
        NOTICE: Reader(
            partial(renewal.notice, contract=contract),
            partial(renewal.notice_in_row, contract=contract),
            renewal.SIGN_OF_NOTICE,
        ),
        GOVERNING_LAW: Reader(partial(law.governing_law, contract=contract), law.place_named),
        CAP: Reader(partial(caps.cap, contract=contract), partial(caps.amount_of, contract=contract)),
    }


class Kinds:
    """The kinds of clause that a contract has, as they get their values."""

    def __init__(self, found: Sequence[Suggestion], document: Document, threshold: float) -> None:
        self._threshold = threshold
        self.found = {kind.label: kind for kind in found}
        self.contract, self._places = Contract(document), Places(outline_of(document))

    def clauses(self, label: str) -> list[Passage]:
        """The surest first. Those of an annex count only if the body has neither such a clause nor a heading for it."""
        contract = self.contract
        clauses = sorted(self.found[label].highlights if label in self.found else [], key=lambda clause: -clause.score)
        passages = [contract.passage(clause.start, clause.end) for clause in clauses]
        own = sorted(filter(contract.is_own, passages), key=contract.annex_at)
        in_body = [passage for passage in own if not contract.annex_at(passage)]
        return in_body if in_body or (own and contract.sections(HEADINGS[label])) else own

    def read(self, label: str, reader: Reader) -> None:
        """Of caps, each clause gets its value, as each party may have its own. Of other kinds, only the surest."""
        stated = (Stated(passage, reader.of_clause(passage)) for passage in self.clauses(label))
        valued = list(islice((x for x in stated if x.value), None if label == CAP else 1))
        for own in valued or islice((x for x in self._elsewhere(label, reader) if x.value), 1):
            self.add(label, own)

    def _elsewhere(self, label: str, reader: Reader) -> Iterator[Stated]:
        """In a clause on the term, a cover page's row, or a section too terse for the model to know."""
        for passage in self.term_clauses:
            if reader.sign and passage.search(reader.sign):
                yield Stated(passage, reader.of_clause(passage))
        for row in self.contract.rows(HEADINGS[label]) + self.contract.sections(HEADINGS[label]):
            yield Stated(row.source, reader.of_row(row))

    @cached_property
    def term_clauses(self) -> list[Passage]:
        """One sentence often gives the start, the term, the renewal and the notice, yet is found as only one kind."""
        passages = dict.fromkeys(passage for label in (EXPIRY, RENEWAL, NOTICE) for passage in self.clauses(label))
        return [passage for passage in passages if not expiry.is_about_other(passage)]

    def add(self, label: str, stated: Stated) -> None:
        """Where the kind already has a clause at that place, the clause gets the value."""
        _, score, clauses = self.found.get(label, Suggestion(label, 0, []))
        passage = stated.passage.trimmed()
        clause = next((x for x in clauses if x.start < passage.end and passage.start < x.end), None)
        if clause is None:
            if self._threshold > RULE_SCORE:
                return
            clause = self._cited(passage, label, RULE_SCORE)
            clauses = sorted([*clauses, clause], key=lambda x: x.start)
            self.found[label] = Suggestion(label, max(score, RULE_SCORE), clauses)
        if stated.value:
            self._give(clause, stated.value)

    def _give(self, clause: Highlight, value: Value) -> None:
        others = (x.trimmed() for x in value.sources if x.start < clause.start or x.end > clause.end)
        clause.value, clause.value_note = value.text, value.note
        clause.value_sources = [self._cited(source, clause.label, clause.score) for source in others]

    def _cited(self, passage: Passage, label: str, score: float) -> Highlight:
        highlight = Highlight(passage.start, passage.end, passage.text, label, score)
        highlight.citation = self._places.of(passage.start, passage.end).citation
        highlight.pages = self.contract.document.pages_of(highlight)
        return highlight
