"""Ties each citation in a text to its unit, or to none if there is any doubt."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lexspan.outline.links.borrowed import amending_in, lead_in_of, quoted_in
from lexspan.outline.links.grammar import Grammar
from lexspan.outline.links.instruments import Instruments, Whose
from lexspan.outline.links.lookalikes import Lookalikes
from lexspan.outline.links.mentions import Mention, mentions_in
from lexspan.outline.links.numbering import TOP, Numbering
from lexspan.outline.links.paths import Cited, start_of_last_run
from lexspan.outline.links.steps import GROUPS, PROVISIONS, SUBDIVISIONS, Path, Step
from lexspan.outline.links.targets import Found, Targets
from lexspan.outline.tree.source import lies_in

RECALL = 1000  # characters for which "that section" can mean one that was cited
NOWHERE = Found([])
PARAGRAPH_END = re.compile(r"[.:] *\r?\n")
DASHED = re.compile(r"(\d+(?:\.\d+)*)-(\d+(?:\.\d+)*)")


class Tied(NamedTuple):
    start: int
    end: int
    target: int | None
    is_broken: bool = False
    ends_range: bool = False


class Earlier(NamedTuple):
    """A unit that was cited, to which a later citation may point back."""

    end: int
    path: Path
    is_foreign: bool


class Linker:
    def __init__(self, numbering: Numbering, grammar: Grammar) -> None:
        self.numbering, self.grammar, self.outline = numbering, grammar, numbering.outline
        self.targets = Targets(numbering)
        self.instruments = Instruments(grammar, self.outline.text, numbering.is_judgment)
        small = self.outline.text.replace("İ", "i").lower()  # the one letter whose small form is longer
        self.mentions = list(mentions_in(self.outline, grammar, small))
        self.owners = [self.instruments.whose(mention) for mention in self.mentions]
        self.lookalikes = Lookalikes(numbering, self.mentions)
        self.quoted = quoted_in(numbering) if self.mentions else []
        self.amending = amending_in(numbering, grammar, small) if self.mentions else []
        self.earlier: dict[tuple[str, str], Earlier] = {}  # by kind and key, and the last of each kind by no key

    def tied(self) -> Iterator[Tied]:
        for mention, whose in zip(self.mentions, self.owners, strict=True):
            unit = self.numbering.unit_at(mention.start)
            if not whose and self.instruments.is_named_in(lead_in_of(self.numbering, mention.start, unit)):
                whose = "other"
            last_run = start_of_last_run(mention.cited)
            for index, cited in enumerate(mention.cited):
                is_apart = index < last_run and cited.path[0].kind in SUBDIVISIONS and self.is_separate(mention)
                for own in self.ends_of(cited):
                    found = self.found(own, "" if is_apart else whose, unit)
                    if self.is_reference(own, found, whose, unit):
                        target = found.units[0] if len(found.units) == 1 else None
                        yield Tied(own.start, own.end, target, self.is_broken(own, found, whose, unit), own.ends_range)

    def is_separate(self, mention: Mention) -> bool:
        """Whether "paragraph 2" is our own in "paragraph 2 and Article 5 of the Treaty"."""
        return mention.cited[-1].path[0].kind not in SUBDIVISIONS

    def ends_of(self, cited: Cited) -> list[Cited]:
        """Parts "3-5" into the ends of a range, unless the document's numbers have hyphens."""
        outer, last = cited.path[:-1], cited.path[-1]
        found = DASHED.fullmatch(last.key) if "-" in last.key else None
        if not found or last.kind == "annex" or self.numbering.has_hyphens:
            return [cited]
        first, second = ([int(part) for part in key.split(".")] for key in found.groups())
        if len(first) != len(second) or first >= second:
            return [cited]
        start, end = ((*outer, last._replace(key=key)) for key in found.groups())
        return [cited._replace(path=start), cited._replace(path=end, ends_range=True)]

    def found(self, cited: Cited, whose: Whose, unit: int) -> Found:
        path, is_foreign = self.recalled(cited, whose)
        for depth, step in enumerate(path, 1):
            if step.kind and step.key:
                earlier = self.earlier[step.kind, ""] = Earlier(cited.end, path[:depth], is_foreign)
                self.earlier[step.kind, step.key] = earlier
        if is_foreign:
            return NOWHERE
        first = path[0]
        if first.is_bracketed and self.lookalikes.is_item_in_sentence(first, cited.start, unit):
            return NOWHERE
        if first.kind in SUBDIVISIONS and not first.key and self.has_unnumbered_neighbour(cited, unit):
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
        text, pointer = self.outline.text, cited.path[0].pointer
        if unit == TOP or pointer not in ("preceding", "following"):
            return False
        if pointer == "preceding":
            return bool(
                PARAGRAPH_END.search(text, max(self.outline.body_starts[unit], cited.start - RECALL), cited.start)
            )
        return bool(PARAGRAPH_END.search(text, cited.end, min(self.outline.ends[unit], cited.end + RECALL)))

    def recalled(self, cited: Cited, whose: Whose) -> tuple[Path, bool]:
        """Its path, with the number of "that section" filled in, and whether it leads into another instrument."""
        first, at = cited.path[0], cited.start
        if whose == "other" or first.pointer == "its" or lies_in(self.quoted, at):
            return cited.path, True
        if lies_in(self.amending, at) and (whose != "own" or not first.key):
            return cited.path, True
        if "instruments" in self.grammar.roles(first.label) and not self.is_own_label(first):
            return cited.path, True
        if self.numbering.is_judgment:
            is_placed = whose in ("above", "below") or first.pointer == "preceding"
            return cited.path, not (is_placed or (whose == "own" and first.kind not in PROVISIONS))
        earlier = self.earlier.get((first.kind, first.key))
        if earlier and earlier.end < at - RECALL:
            earlier = None
        if first.pointer == "that" and not first.key:
            return (earlier.path + cited.path[1:], earlier.is_foreign) if earlier else (cited.path, True)
        if earlier and earlier.is_foreign and first.key and not whose and first.pointer != "this":
            is_same_passage = self.numbering.unit_at(earlier.end - 1) == self.numbering.unit_at(at)
            return cited.path, first.pointer == "that" or (is_same_passage and first.kind not in SUBDIVISIONS)
        return cited.path, False

    def is_own_label(self, step: Step) -> bool:
        """Whether "rule 5" can be a unit: if units are so labelled, or the text calls itself "these Rules"."""
        return any(word.startswith(step.label[:3]) for word in self.own_labels)

    @cached_property
    def own_labels(self) -> set[str]:
        nouns = (noun.lower() for noun in self.instruments.nouns_after_this if self.grammar.kind(noun))
        return {*nouns, *(name.label for name in self.numbering.names if name)}

    def holders(self, first: Step, whose: Whose, unit: int) -> list[int]:
        """Where the first step is looked for. A schedule that is made of paragraphs holds no "section 5"."""
        scope = self.numbering.scope_around(unit)
        if whose == "body":
            return [TOP]
        is_placed = whose in ("above", "below") or first.pointer or (whose == "own" and scope == TOP)
        is_provision = first.kind in PROVISIONS and not (first.is_bracketed or is_placed)
        if is_provision and (scope, first.kind) not in self.numbering.kinds and scope in self.made_of_paragraphs:
            return [TOP] if scope != TOP else []
        return self.numbering.holders(unit)

    @cached_property
    def made_of_paragraphs(self) -> set[int]:
        """The scopes whose outermost units the text calls paragraphs."""
        votes: Counter[int] = Counter()
        annexes_have_paragraphs = False
        for mention in self.mentions:
            path = mention.cited[0].path
            step = path[1] if path[0].kind == "annex" and path[1:] else path[0]
            if step.key[:1].isdigit() and not (step.is_bracketed or step.is_ordinal):
                scope = self.numbering.scope_around(self.numbering.unit_at(mention.start))
                annexes_have_paragraphs |= step.kind == "paragraph" and (scope != TOP or step is not path[0])
                votes[scope] += (step.kind == "paragraph" and step is path[-1]) - 2 * (step.kind in PROVISIONS)
        annexes = {scope for scope in self.numbering.scopes if scope != TOP and annexes_have_paragraphs}
        return annexes | {scope for scope, count in votes.items() if count > 2}

    def is_reference(self, cited: Cited, found: Found, whose: Whose, unit: int) -> bool:
        """Some forms are one only if they lead to a unit: "the second part", "no. 5", a head such as "Exhibit A"."""
        first, roles = cited.path[0], self.grammar.roles(cited.path[0].label)
        if all(
            step.kind == "passage" or not (step.key or step.pointer in ("preceding", "following"))
            for step in cited.path
        ):
            return False
        if cited.start in self.lookalikes.heads and whose != "other":
            is_alone = self.outline.text[cited.end : cited.end + 1] == "\n" and first.kind != "annex"
            return (
                is_alone
                and len(found.units) == 1
                and self.numbering.scope_around(unit) != self.numbering.scopes[found.units[0]]
            )
        if "number_signs" in roles and self.follows_name(cited.start):
            return False
        is_doubtful = first.is_ordinal or not (first.key and first.kind) or roles & {"number_signs", "instruments"}
        is_named = whose == "other" and first.kind in PROVISIONS and first.key and "instruments" not in roles
        return bool(found.units or is_named or not is_doubtful or (len(cited.path) > 1 and cited.path[-1].key))

    def follows_name(self, start: int) -> bool:
        """As the "nº" of "Lei nº 5" and of "23 aprile 2001, n. 290" does."""
        word = "".join(self.outline.text[max(start - 30, 0) : start].split()[-1:])
        roles = self.grammar.roles(word)
        is_name = "instruments" in roles or word.endswith(")") or word.rstrip(",")[-4:].isdigit()
        return is_name or (word[:1].isupper() and "common" not in roles)

    def is_broken(self, cited: Cited, found: Found, whose: Whose, unit: int) -> bool:
        first = cited.path[0]
        if not (found.is_missing and self.numbering.kinds) or self.numbering.is_judgment or first.kind == "recital":
            return False
        if found.has_holder:
            return True
        provision = next(own for own in self.numbering.holders(unit) if own == TOP or not self.numbering.depths[own])
        if first.is_bracketed and self.lookalikes.is_item_in_sentence(first, cited.start, provision, True):
            return False
        if self.lookalikes.is_printed(first) or (first.kind in GROUPS and len(cited.path) > 1):
            return False
        if first.kind == "item" and self.numbering.within(TOP, first.key):
            return False  # "Ziffer 9" for "§ 9"
        is_foreign_elsewhere = not whose and (first.kind, first.key) in self.foreign
        return not is_foreign_elsewhere and (first.kind == "annex" or self.numbering.has_units_like(first))

    @cached_property
    def foreign(self) -> set[tuple[str, str]]:
        """The kinds and keys that are cited with the name of another instrument, as "Section 409A of the Code" is."""
        named = (mention for mention, whose in zip(self.mentions, self.owners, strict=True) if whose == "other")
        return {(cited.path[0].kind, cited.path[0].key) for mention in named for cited in mention.cited}
