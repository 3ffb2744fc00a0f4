"""Finds a document's cross-references, and ties each to its unit."""

from bisect import bisect
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from lexspan.languages.data import languages
from lexspan.outline.links.grammar import Grammar, grammar_of
from lexspan.outline.links.instruments import Instruments, Whose
from lexspan.outline.links.mentions import Element, mentions_in
from lexspan.outline.links.numbering import Numbering
from lexspan.outline.links.paths import Cited, cited_in, start_of_last_run
from lexspan.outline.links.steps import SUBDIVISIONS
from lexspan.outline.links.targets import Found, Targets
from lexspan.outline.tree.outline import Outline
from lexspan.outline.tree.source import lies_in
from lexspan.outline.tree.units import outline_of
from lexspan.text.document import Document
from lexspan.text.offsets import Offsets
from lexspan.text.reference import Reference

LONGEST_RANGE = 200  # units. Of a longer range, only the ends are given
REFERENCES: WeakKeyDictionary[Document, list[Reference]] = WeakKeyDictionary()


def references_of(document: Document) -> list[Reference]:
    """In reading order. They are worked out once for each document."""
    if document not in REFERENCES:
        REFERENCES[document] = list(Linker(outline_of(document)).references())
    return REFERENCES[document]


def grammar_for(outline: Outline) -> Grammar:
    """That of its language. If the text does not tell that, the one in which it has the most labels."""
    if outline.language:
        return grammar_of(outline.language)
    opening = outline.text[:5000].lower()
    return max(map(grammar_of, ["en", *languages()]), key=lambda grammar: len(grammar.anchor.findall(opening)))


class Linker:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.text, self.grammar = outline, outline.text, grammar_for(outline)
        self.numbering = Numbering(outline, self.grammar)
        self.targets, self.instruments = Targets(self.numbering), Instruments(self.grammar, self.text)

    def references(self) -> Iterator[Reference]:
        for elements in mentions_in(self.grammar, self.text, self.stretches()):
            if not lies_in(self.outline.contents, elements[0].start):
                yield from self.of_mention(elements)

    def stretches(self) -> Iterator[Offsets]:
        """The text between the units' own numbers."""
        outline, start = self.outline, 0
        for own_start, head_end, number in zip(outline.starts, outline.head_ends, outline.numbers, strict=True):
            if number:
                at = max(self.text.find(number, own_start, head_end), own_start)
                yield start, at
                start = at + len(number) if self.text.startswith(number, at) else at + 1
        yield start, len(self.text)

    def unit_at(self, offset: int) -> int:
        unit = bisect(self.outline.starts, offset) - 1
        while unit >= 0 and self.outline.ends[unit] <= offset:
            unit = self.outline.parents[unit]
        return unit

    def of_mention(self, elements: list[Element]) -> Iterator[Reference]:
        if not (cited := cited_in(elements)):
            return
        whose = self.instruments.whose(cited[0].start, cited[-1].end, len(self.text))
        holders = self.numbering.holders(self.unit_at(cited[0].start))
        last_run, previous = start_of_last_run(cited), None
        for index, own in enumerate(cited):
            if not names_a_unit(own):
                continue
            is_apart = index < last_run and own.path[0].kind in SUBDIVISIONS
            found = self.found(own, "" if is_apart else whose, holders)
            if not found.units and (own.path[0].is_ordinal or not own.path[-1].key) and whose != "other":
                continue
            target = found.units[0] if len(found.units) == 1 else None
            if own.ends_range and previous and previous[1] is not None and target is not None:
                for unit in self.between(previous[1], target):
                    yield self.reference(previous[0], own.end, unit)
            previous = own.start, target
            yield self.reference(own.start, own.end, target, found.is_missing and len(self.outline) > 0)

    def found(self, cited: Cited, whose: Whose, holders: list[int]) -> Found:
        first = cited.path[0]
        if first.pointer == "this":
            whose = "nearby"
        if whose == "other" or first.pointer == "that" or (self.numbering.is_judgment and not whose):
            return Found([])
        return self.targets.of(cited.path, holders)

    def between(self, first: int, last: int) -> list[int]:
        (series, start), (other, end) = self.numbering.series[first], self.numbering.series[last]
        return series[start + 1 : end] if series is other and end - start <= LONGEST_RANGE else []

    def reference(self, start: int, end: int, unit: int | None, is_broken: bool = False) -> Reference:
        return Reference(start, end, self.text[start:end], None if unit is None else self.outline.unit(unit), is_broken)


def names_a_unit(cited: Cited) -> bool:
    """ "This Article" and "Satz 2" do not lead anywhere else."""
    return any(
        (step.key or step.pointer in ("preceding", "following")) and step.kind != "passage" for step in cited.path
    )
