"""Finds the unit that a citation names, as we write it or as people type it."""

import re
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from lexspan.languages.data import languages
from lexspan.outline.links.fits import fit_of
from lexspan.outline.links.grammar import Grammar, grammar_of
from lexspan.outline.links.numbering import TOP, Numbering, numbering_of
from lexspan.outline.links.paths import cited_in
from lexspan.outline.links.reader import Reader
from lexspan.outline.links.steps import PROVISIONS, SUBDIVISIONS, Path, Step, in_figures
from lexspan.outline.links.targets import Targets
from lexspan.outline.tree.units import outline_of
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.unit import Unit

MOST_LISTED = 8  # candidates in an error
LONGEST_CITATION = 1000  # characters


class Lookup:
    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.outline, self.targets = numbering, numbering.outline, Targets(numbering)
        self.written: dict[str, list[int]] = {}
        self.loosely_written: dict[str, list[int]] = {}
        self.by_key: dict[str, list[int]] = {}
        for unit, name in enumerate(numbering.names):
            if name and self.outline.roles.get(unit) != "heading" and (citation := self.outline.citation(unit)):
                self.written.setdefault(citation, []).append(unit)
                self.loosely_written.setdefault(loosely(citation), []).append(unit)
            if name:
                self.by_key.setdefault(in_figures(name.key), []).append(unit)

    def units(self, citation: str) -> list[int]:
        if units := self.written.get(citation) or self.loosely_written.get(loosely(citation)):
            return units
        paths = []
        for path in self.paths(citation) if len(citation) <= LONGEST_CITATION else ():
            if units := self.targets.of(path, [TOP]).units:
                return units
            paths.append(path)
        return next(filter(None, map(self.anywhere, paths)), [])

    def paths(self, citation: str) -> Iterator[Path]:
        """Its readings, that of the document's language first. Letters may be typed in the wrong case."""
        known = (own for own in map(grammar_of, languages()) if own.anchors.starts_in(citation, own.companions))
        grammars = dict.fromkeys([self.numbering.grammar, *known])
        with_capitals = re.sub(
            r"(?<=[^\W\d][ .])[a-z]{1,4}\b(?![.)])", lambda found: found[0].upper(), citation, count=1
        )
        for spelling in dict.fromkeys([citation, with_capitals]):
            yield from filter(None, (path_of(grammar, spelling) for grammar in grammars))

    def anywhere(self, path: Path) -> list[int]:
        """A citation may leave out the annex, chapter or article above its unit. That is often ambiguous."""
        first = path[0]
        if not first.key or first.kind == "passage" or first.kind == "recital":
            return []
        units = [unit for unit in self.by_key.get(in_figures(first.key), ()) if self.could_name(first, unit)]
        return self.targets.below(units, path[1:]).units

    def could_name(self, step: Step, unit: int) -> bool:
        numbering = self.numbering
        if step.kind in SUBDIVISIONS and numbering.is_judgment:
            return False
        if step.kind in PROVISIONS and (TOP, step.kind) in numbering.kinds and numbering.kind_of(unit) != step.kind:
            return False
        return fit_of(numbering, step, unit) is not None


def loosely(citation: str) -> str:
    """Without spaces and commas, and with its words in small letters. "(a)" and "(A)" stay apart."""
    return re.sub(r"[\s,]|\.$", "", re.sub(r"(?<![(\w])[^\W\d]{2,}", lambda word: word[0].lower(), citation))


def path_of(grammar: Grammar, citation: str) -> Path | None:
    """If all of the citation names one unit."""
    cited = cited_in(Reader(grammar, citation, len(citation)).elements_at(0))
    is_whole = len(cited) == 1 and not citation[cited[0].end :].strip(" .,;")
    return cited[0].path if is_whole and cited[0].path[0].pointer != "its" else None


LOOKUPS: WeakKeyDictionary[Document, Lookup] = WeakKeyDictionary()


def find_unit(document: Document, citation: str) -> Unit | None:
    unit = index_of(document, citation)
    return None if unit is None else outline_of(document).unit(unit)


def indexes_of(document: Document, citation: str) -> list[int]:
    """Of all the units that the citation could name."""
    if not isinstance(citation, str):
        raise InputError(f"the citation must be a str, not {type(citation).__name__}")
    if document not in LOOKUPS:
        LOOKUPS[document] = Lookup(numbering_of(document))
    lookup = LOOKUPS[document]
    return lookup.units(citation if citation in lookup.written else " ".join(citation.split()))


def index_of(document: Document, citation: str) -> int | None:
    units = indexes_of(document, citation)
    if len(units) > 1:
        lookup = LOOKUPS[document]
        names = [lookup.outline.citation(unit) or lookup.outline.numbers[unit] for unit in units[:MOST_LISTED]]
        places = [
            f" at offset {lookup.outline.starts[unit]}" * (names.count(name) > 1)
            for unit, name in zip(units, names, strict=False)
        ]
        listed = "; ".join(map("{}{}".format, names, places)) + "; …" * (len(units) > MOST_LISTED)
        raise InputError(f"{citation!r} is ambiguous: it could mean {len(units)} units: {listed}")
    return units[0] if units else None
