"""Ties each citation in a text to its unit, or to none if there is any doubt."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lexspan.outline.links.broken import Breaks
from lexspan.outline.links.instruments import Whose
from lexspan.outline.links.lookalikes import Lookalikes
from lexspan.outline.links.mentions import mentions_in
from lexspan.outline.links.numbering import TOP, Numbering
from lexspan.outline.links.owners import Owners
from lexspan.outline.links.paths import Cited, shares_name, with_dashes_parted
from lexspan.outline.links.steps import PROVISIONS, SUBDIVISIONS, Path, Step
from lexspan.outline.links.targets import Found, Targets

NOWHERE = Found([])
PARAGRAPH_END = re.compile(r"[.:] *\r?\n")
LONGEST_PARAGRAPH = 1000  # characters that are searched for its end


class Tied(NamedTuple):
    start: int
    end: int
    target: int | None
    is_broken: bool = False
    ends_range: bool = False


class Linker:
    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.outline = numbering, numbering.outline
        self.targets, self.owners = Targets(numbering), Owners(numbering)
        self.mentions = list(mentions_in(self.outline, numbering.grammar))
        self.units = [numbering.outline.unit_at(mention.start) for mention in self.mentions]
        self.whose = list(map(self.owners.whose, self.mentions, self.units))
        self.lookalikes = Lookalikes(numbering, self.mentions)

    def tied(self) -> Iterator[Tied]:
        for cited, whose, unit in self.citations():
            path = self.owners.own_path(cited, whose, unit)
            found = self.found(cited, path, whose, unit) if path else NOWHERE
            is_quoted_head = cited.start in self.lookalikes.heads and self.owners.is_borrowed(cited.start)
            if not is_quoted_head and self.lookalikes.is_reference(cited, found.units, whose, unit):
                is_broken = found.is_missing and self.breaks.is_broken(cited, found, whose, unit)
                target = found.units[0] if len(found.units) == 1 else None
                yield Tied(cited.start, cited.end, target, is_broken, cited.ends_range)

    def citations(self) -> Iterator[tuple[Cited, Whose, int]]:
        """Each with whose it is, and the unit that it stands in."""
        for mention, whose, unit in zip(self.mentions, self.whose, self.units, strict=True):
            run = mention.cited
            if "-" in run[-1].path[-1].key or len(run) > 1:
                run = run if self.numbering.has_hyphens else with_dashes_parted(run)
            shares_all = len(run) == 1 or whose != "other" or self.owners.is_borrowed(mention.start)
            for cited in run:
                yield cited, whose if shares_all or shares_name(cited.path[0], run[-1].path[0]) else "", unit

    def found(self, cited: Cited, path: Path, whose: Whose, unit: int) -> Found:
        first = path[0]
        if first.is_bracketed and self.lookalikes.is_item_in_sentence(first, cited.start, unit):
            return NOWHERE
        if not first.key and first.kind in SUBDIVISIONS and self.has_unnumbered_neighbour(cited, unit):
            return NOWHERE
        found = self.targets.of(path, self.holders(first, whose, unit))
        if len(found.units) > 1:
            found = Found(self.numbering.in_run_of(unit, found.units) or found.units)
        if self.numbering.is_judgment and whose in ("above", "below"):
            starts = self.outline.starts
            return Found([own for own in found.units if (starts[own] < cited.start) == (whose == "above")])
        return found

    def has_unnumbered_neighbour(self, cited: Cited, unit: int) -> bool:
        """Whether "the preceding paragraph" may mean one within the same unit."""
        outline, pointer = self.outline, cited.path[0].pointer
        if unit == TOP or pointer not in ("preceding", "following"):
            return False
        if pointer == "preceding":
            start, end = max(outline.body_starts[unit], cited.start - LONGEST_PARAGRAPH), cited.start
        else:
            start, end = cited.end, min(outline.ends[unit], cited.end + LONGEST_PARAGRAPH)
        return bool(PARAGRAPH_END.search(outline.text, start, end))

    def holders(self, first: Step, whose: Whose, unit: int) -> list[int]:
        """Where the first step is looked for. A schedule that is made of paragraphs holds no "section 5"."""
        if whose == "body":
            return [TOP]
        if first.kind in PROVISIONS and not (first.is_bracketed or first.pointer or whose in ("above", "below")):
            scope = self.numbering.scope_around(unit)
            is_labelled = (scope, first.kind) in self.numbering.kinds
            if not (is_labelled or (whose == "own" and scope == TOP)) and scope in self.made_of_paragraphs:
                return [TOP] if scope != TOP else []
        return self.numbering.holders(unit)

    @cached_property
    def made_of_paragraphs(self) -> set[int]:
        """The scopes whose outermost units the text calls paragraphs."""
        votes: Counter[int] = Counter()
        annexes_have_paragraphs = False
        for mention, unit in zip(self.mentions, self.units, strict=True):
            path = mention.cited[0].path
            step = path[1] if path[0].kind == "annex" and path[1:] else path[0]
            if step.key[:1].isdigit() and not (step.is_bracketed or step.is_ordinal):
                scope = self.numbering.scope_around(unit)
                annexes_have_paragraphs |= step.kind == "paragraph" and (scope != TOP or step is not path[0])
                votes[scope] += (step.kind == "paragraph" and step is path[-1]) - 2 * (step.kind in PROVISIONS)
        annexes = set(self.numbering.scopes) - {TOP} if annexes_have_paragraphs else set()
        return annexes | {scope for scope, count in votes.items() if count > 2}

    @cached_property
    def breaks(self) -> Breaks:
        named = (own for own, whose in zip(self.mentions, self.whose, strict=True) if whose == "other")
        foreign = {(cited.path[0].kind, cited.path[0].key) for mention in named for cited in mention.cited}
        return Breaks(self.numbering, self.lookalikes, foreign)
