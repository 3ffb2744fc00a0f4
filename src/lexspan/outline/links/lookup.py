"""Finds the unit that a citation names, as we write it or as people type it."""

import re
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from lexspan.languages.data import languages
from lexspan.outline.links.elements import Reader
from lexspan.outline.links.grammar import grammar_of
from lexspan.outline.links.numbering import TOP, Numbering, numbering_of
from lexspan.outline.links.paths import cited_in
from lexspan.outline.links.steps import Path
from lexspan.outline.links.targets import Targets
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.unit import Unit

MOST_LISTED = 8  # candidates in an error


class Lookup:
    def __init__(self, numbering: Numbering) -> None:
        self.outline = outline = numbering.outline
        self.grammar, self.targets = numbering.grammar, Targets(numbering)
        self.written: dict[str, list[int]] = {}
        for unit, number in enumerate(outline.numbers):
            if number and outline.roles.get(unit) != "heading" and (citation := outline.citation(unit)):
                self.written.setdefault(citation, []).append(unit)

    def units(self, citation: str) -> list[int]:
        if citation in self.written:
            return self.written[citation]
        for path in self.paths(citation):
            if units := self.targets.of(path, [TOP]).units:
                return units
        return []

    def paths(self, citation: str) -> Iterator[Path]:
        """Its readings, that of the document's language first."""
        others = (
            grammar
            for grammar in map(grammar_of, languages())
            if grammar.anchors.starts_in(citation, grammar.companions)
        )
        for grammar in (self.grammar, *others):
            cited = cited_in(Reader(grammar, citation, len(citation)).elements_at(0))
            if len(cited) == 1 and re.fullmatch(r"[\s.]*", citation[cited[0].end :]):
                yield cited[0].path


LOOKUPS: WeakKeyDictionary[Document, Lookup] = WeakKeyDictionary()


def find_unit(document: Document, citation: str) -> Unit | None:
    if not isinstance(citation, str):
        raise InputError(f"the citation must be a str, not {type(citation).__name__}")
    if document not in LOOKUPS:
        LOOKUPS[document] = Lookup(numbering_of(document))
    lookup = LOOKUPS[document]
    units = [lookup.outline.unit(unit) for unit in lookup.units(" ".join(citation.split()))]
    if len(units) > 1:
        listed = "; ".join(f"{unit.citation} at offset {unit.start}" for unit in units[:MOST_LISTED])
        raise InputError(f"{citation!r} could mean {len(units)} units: {listed}")
    return units[0] if units else None
