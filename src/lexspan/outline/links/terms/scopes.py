"""Tells which definition of a term holds at a place, as an act may define one word for each of its sections."""

from collections.abc import Iterator

from lexspan.outline.links.terms.matching import Words
from lexspan.outline.links.terms.source import Source
from lexspan.text.definition import Definition

WHOLE = -1  # the unit that stands for the whole document
GROUPS = "annex", "book", "part", "title", "subtitle", "chapter", "subchapter"
# In this section; for the purposes of this Part. But not "in this section and section 5", or "of section 5".
SCOPE = r"\b <scoping> (?: \s++ \w++ ){0,3}? \s++ (?P<division> <divisions> ) (?! \s*+ (?: [\d(] | <conjunctions> ) )"
LONGEST_LEAD_IN = 200  # characters


class Scopes:
    def __init__(self, source: Source, definitions: list[Definition], terms: list[Words]) -> None:
        self.source, self.outline = source, source.outline
        self.stated: dict[int, int | None] = {}  # by unit, the scope that its lead-in states
        scopes = list(map(self.scope_of, definitions))
        points = [bool(source.after(r"[^.]{0,40}? <pointing>", each.term.end)) for each in definitions]
        explained = {term for index, term in enumerate(terms) if scopes[index] == WHOLE and not points[index]}
        self.nearest: dict[tuple[Words, int], int] = {}  # by a term and a unit, its first definition inside the unit
        for index in sorted(range(len(terms)), key=lambda index: self.is_in_side_annex(definitions[index])):
            term = terms[index]
            if points[index] and term in explained:  # "has the meaning given in Section 8"
                continue
            for unit in self.holders(definitions[index].term.start):
                self.nearest.setdefault((term, unit), index)
                if unit == scopes[index]:
                    break

    def definition_at(self, term: Words, at: int) -> int | None:
        """The index of the one that is nearest in the tree, among those that hold at the offset."""
        return next((self.nearest[term, unit] for unit in self.holders(at) if (term, unit) in self.nearest), None)

    def is_in_side_annex(self, definition: Definition) -> bool:
        """An annex may be a document with terms of its own. So one that is titled "Definitions" comes before it."""
        *units, _ = self.holders(definition.term.start)
        if not units or self.source.phrases.division_in(self.outline.numbers[units[-1]] or "") != "annex":
            return False
        return not self.source.phrases.pattern(r"\b<definition_titles>").search(self.outline.headings[units[-1]] or "")

    def holders(self, at: int) -> Iterator[int]:
        """The units around the offset, from the innermost to the whole document."""
        unit = self.outline.unit_at(at)
        while unit != WHOLE:
            yield unit
            unit = self.outline.parents[unit]
        yield WHOLE

    def scope_of(self, definition: Definition) -> int:
        """The unit that its own sentence names, or else the lead-in of its list."""
        term = definition.term
        start = max(self.source.sentence_start(term.start), term.start - LONGEST_LEAD_IN)
        scope = self.named_scope(start, term.start)
        for unit in self.holders(term.start):
            if scope is None and unit != WHOLE:
                scope = self.lead_in_scope(unit)
        return WHOLE if scope is None else scope

    def lead_in_scope(self, unit: int) -> int | None:
        if unit not in self.stated:
            lead_in = self.source.after(r"[^.;]*? (?: [:—] | ,\s*\n )", self.outline.body_starts[unit], LONGEST_LEAD_IN)
            self.stated[unit] = self.named_scope(*lead_in.span()) if lead_in else None
        return self.stated[unit]

    def named_scope(self, start: int, end: int) -> int | None:
        phrases = self.source.phrases
        named = phrases.pattern(SCOPE).search(self.source.text, start, end + 20)
        if not named or named.start() >= end:
            return None
        kind = phrases.division_in(named["division"])
        numbered = [unit for unit in self.holders(start) if unit != WHOLE and self.outline.numbers[unit]]
        kinds = {unit: phrases.division_in(self.outline.numbers[unit] or "") for unit in numbered}
        if alike := [unit for unit in numbered if kinds[unit] == kind]:
            return alike[0]
        provisions = [unit for unit in numbered if kinds[unit] not in GROUPS]  # a section may print only its figure
        return provisions[-1] if provisions and kind not in GROUPS else None
