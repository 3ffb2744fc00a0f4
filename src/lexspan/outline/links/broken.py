"""Tells a broken reference from one that only could not be followed."""

from functools import cached_property

from lexspan.outline.links.instruments import Whose
from lexspan.outline.links.lookalikes import Lookalikes
from lexspan.outline.links.numbering import TOP, Numbering
from lexspan.outline.links.paths import Cited
from lexspan.outline.links.steps import GROUPS, PROVISIONS, Step, series_of
from lexspan.outline.links.targets import Found


class Breaks:
    def __init__(self, numbering: Numbering, lookalikes: Lookalikes, foreign: set[tuple[str, str]]) -> None:
        """`foreign` has the kinds and keys that are somewhere cited as another's, as in "Section 409A of the Code"."""
        self.numbering, self.lookalikes, self.foreign = numbering, lookalikes, foreign
        self.kinds = {kind for _, kind in numbering.kinds}

    def is_broken(self, cited: Cited, found: Found, whose: Whose, unit: int) -> bool:
        numbering, first = self.numbering, cited.path[0]
        if not (found.is_missing and self.kinds) or numbering.is_judgment or first.kind == "recital":
            return False
        if first.kind == "annex" and not found.has_holder and self.is_no_attachment(first):
            return False
        if found.has_holder:
            return "." not in first.key or len(cited.path) > 1 or not self.lookalikes.is_printed(first)
        if (not whose and (first.kind, first.key) in self.foreign) or not self.could_have(first):
            return False
        if first.kind in GROUPS and len(cited.path) > 1:
            return False  # "section 5 of title 10" names another instrument
        if first.kind == "item" and numbering.within(TOP, first.key):
            return False  # "Ziffer 9" for "§ 9"
        if first.is_bracketed:
            provision = next(own for own in numbering.holders(unit) if own == TOP or not numbering.depths[own])
            return not self.lookalikes.is_item_in_sentence(first, cited.start, provision, with_children=True)
        return not self.lookalikes.is_printed(first, needs_label=first.kind in self.kinds)

    def is_no_attachment(self, annex: Step) -> bool:
        """As in "this Exhibit B", the document itself, or "Schedule 13D", a form unless annexes here have figures."""
        is_form = annex.key[:1].isdigit() and annex.key[-1].isalpha()
        return annex.pointer == "this" or (is_form and not self.has_annex_figures)

    @cached_property
    def has_annex_figures(self) -> bool:
        return any(name and name.kind == "annex" and name.key[:1].isdigit() for name in self.numbering.names)

    def could_have(self, step: Step) -> bool:
        """Whether the document numbers any unit in this way. A contract of clauses has no "§ 433" to lack."""
        if step.kind == "annex" or step.kind in self.kinds:
            return True
        has_other_label = (
            step.kind in PROVISIONS and self.kinds & {"article", "§"} and step.kind not in ("section", "clause")
        )
        return not (step.kind in (*GROUPS, "§") or has_other_label) and bool(series_of(step.key) & self.bare_series)

    @cached_property
    def bare_series(self) -> set[str]:
        names = {name for name in self.numbering.names if name and not name.kind}
        return {series for name in names for series in series_of(name.key)}
