"""Gives a contract's clauses their values, and adds the kinds that the clause model does not know."""

from collections.abc import Callable, Sequence
from functools import partial

from lexspan.evidence.values import caps, law, terms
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


def with_values(found: Sequence[Suggestion], document: Document, threshold: float) -> list[Suggestion]:
    """The same kinds and those that were added, likeliest first. `threshold` is the least score of a clause."""
    kinds = Kinds(found, document, threshold)
    contract = kinds.contract
    calendar = Calendar(contract, [passage for _, passage in kinds.clauses(EXPIRY) + kinds.clauses(RENEWAL)])
    for party in parties(contract):
        kinds.add(PARTIES, party)
    for label, stated in (AGREEMENT_DATE, calendar.agreement), (EFFECTIVE_DATE, calendar.effective):
        if stated:
            kinds.add(label, stated)
    expiry = partial(terms.expiry, calendar=calendar)
    kinds.read(EXPIRY, expiry, "<expiry_date>|<term>", partial(terms.expiry_in_row, calendar=calendar))
    if not kinds.has_value(EXPIRY):  # one sentence often gives both the first term and the renewal
        for _, clause in kinds.clauses(RENEWAL):
            if calendar.start_in(clause) and (value := expiry(clause)):
                kinds.add(EXPIRY, Stated(clause, value))
                break
    kinds.read(RENEWAL, partial(terms.renewal, contract=contract), "<renewal_term>", terms.any_length)
    notice = partial(terms.notice, contract=contract)
    kinds.read(NOTICE, notice, "<notice_period>", lambda row: notice(row.body))
    kinds.read(GOVERNING_LAW, partial(law.governing_law, contract=contract), "<governing_law>", law.place_named)
    kinds.read(CAP, partial(caps.cap, contract=contract), "<liability_cap>", partial(caps.amount_of, contract=contract))
    return sorted(kinds.found.values(), key=lambda kind: -kind.score)


class Kinds:
    """The kinds of clause that a contract has, as they get their values."""

    def __init__(self, found: Sequence[Suggestion], document: Document, threshold: float) -> None:
        self._threshold = threshold
        self.found = {kind.label: kind for kind in found}
        self.contract, self._places = Contract(document), Places(outline_of(document))

    def clauses(self, label: str) -> list[tuple[Highlight, Passage]]:
        """The surest first."""
        own = sorted(self.found[label].highlights, key=lambda x: -x.score) if label in self.found else []
        return [(clause, self.contract.passage(clause.start, clause.end)) for clause in own]

    def has_value(self, label: str) -> bool:
        return any(clause.value for clause, _ in self.clauses(label))

    def read(
        self,
        label: str,
        of_clause: Callable[[Passage], Value | None],
        row_label: str,
        of_row: Callable[[Meaning], Value | None],
    ) -> None:
        """The surest clause that has a value gives it, or else a cover page's row. Only caps may be several."""
        for clause, passage in self.clauses(label):
            if value := of_clause(passage):
                self._give(clause, value)
                if label != CAP:
                    return
        for row in self.contract.rows(row_label):
            if not self.has_value(label) and (value := of_row(row)):
                self.add(label, Stated(row.source, value))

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
        others = (own.trimmed() for own in value.sources if own.start < clause.start or own.end > clause.end)
        clause.value, clause.value_note = value.text, value.note
        clause.value_sources = [self._cited(source, clause.label, clause.score) for source in others]

    def _cited(self, passage: Passage, label: str, score: float) -> Highlight:
        own = Highlight(passage.start, passage.end, passage.text, label, score)
        own.citation, own.pages = self._places.of(own.start, own.end).citation, self.contract.document.pages_of(own)
        return own
