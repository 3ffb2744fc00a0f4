"""An outline's units, indexed by their numbers."""

import re
from bisect import bisect
from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lexspan.languages.data import languages
from lexspan.outline.citations import number_of
from lexspan.outline.links.grammar import Grammar, grammar_of
from lexspan.outline.links.steps import GROUPS, PROVISIONS, in_figures, key_of
from lexspan.outline.tree.outline import Outline
from lexspan.outline.tree.units import outline_of
from lexspan.text.document import Document
from lexspan.text.letters import folded

TOP = -1  # stands for the document, as the parent of its outermost units
FARTHEST = 12  # ancestors that are looked through, which keeps the time linear in any tree


class Name(NamedTuple):
    """A unit's printed number, in the terms of a Step."""

    kind: str
    key: str
    label: str
    is_bracketed: bool


@lru_cache(maxsize=8192)
def name_of(printed: str, language: str | None, grammar: Grammar) -> Name:
    number = number_of(printed, language)
    numeral = number.numeral or number.printed
    label = (
        " ".join(re.findall(r"[^\W\d]+|§", folded(number.printed.replace(numeral, " ", 1)))) if number.division else ""
    )
    kind = grammar.kind(label) or number.division
    return Name(kind, key_of(numeral), label, number.printed.startswith("("))


class Numbering:
    """
    Attributes:
        names: Of each unit, or None if it has no number.
        depths: How many provisions and items hold each unit. It is 0 for an article, whatever its chapter.
        scopes: The annex that each unit lies in, or TOP.
        kinds: Those of the labels that the units' numbers have, each with its scope.
    """

    def __init__(self, outline: Outline, grammar: Grammar) -> None:
        self.outline, self.parents, self.grammar = outline, outline.parents, grammar
        self.is_judgment = outline.is_judgment
        self.names = [name_of(number, outline.language, grammar) if number else None for number in outline.numbers]
        self.depths: list[int] = []
        self.scopes: list[int] = []
        self.kinds: set[tuple[int, str]] = set()
        self._within: dict[tuple[int, str], list[int]] = defaultdict(list)
        has_articles = any(name and name.kind in ("article", "§") for name in self.names)
        self._groups = {*GROUPS, "section"} if has_articles else set(GROUPS)
        self._is_open: list[bool] = []  # whether each unit's children can be cited without it
        for unit, (name, parent) in enumerate(zip(self.names, self.parents, strict=True)):
            self._place(unit, name, parent)
            if name:
                self._list(unit, name)

    def _place(self, unit: int, name: Name | None, parent: int) -> None:
        depth, scope = 0, TOP
        if parent >= 0:
            is_annex = self.kind_of(parent) == "annex" or self.outline.roles.get(parent) == "addition"
            depth = 0 if is_annex else self.depths[parent] + (not self._is_open[parent])
            scope = parent if is_annex else self.scopes[parent]
        self.depths.append(depth)
        self.scopes.append(scope)
        role = self.outline.roles.get(unit)
        is_group = not name or role == "heading" or (name.kind in self._groups and not depth)
        self._is_open.append(is_group and role != "addition")

    def _list(self, unit: int, name: Name) -> None:
        """Under each unit from which it can be cited by its number alone."""
        scope, holder = self.scopes[unit], self.parents[unit]
        keys = {name.key, in_figures(name.key)} if name.kind else (name.key,)
        is_unique = "." in name.key or name.kind in PROVISIONS or name.kind == "annex"
        self.kinds.add((scope, name.kind))
        for _ in range(FARTHEST):
            for key in keys:
                self._within[holder, key].append(unit)
            if holder == scope or not (is_unique or self._is_open[holder]):
                break
            holder = self.parents[holder]

    def kind_of(self, unit: int) -> str:
        return name.kind if unit >= 0 and (name := self.names[unit]) else ""

    def within(self, holder: int, key: str) -> list[int]:
        """The units with this number that can be cited as parts of `holder`."""
        return self._within.get((holder, key), [])

    def holders(self, unit: int) -> list[int]:
        """The unit and those around it, from the innermost, and then TOP."""
        holders: list[int] = []
        while unit >= 0 and len(holders) < FARTHEST:
            holders.append(unit)
            unit = self.parents[unit]
        return [*holders, TOP]

    def scope_around(self, unit: int) -> int:
        """That of the text in the unit. An annex is its own."""
        return unit if unit == TOP or self.kind_of(unit) == "annex" else self.scopes[unit]

    def between(self, first: int, last: int, most: int) -> list[int]:
        """The units that are counted between two, unless there are too many."""
        (series, start), (other, end) = self.series.get(first, ([], 0)), self.series.get(last, ([], 0))
        return series[start + 1 : end] if series is other and end - start <= most else []

    def in_run_of(self, unit: int, others: list[int]) -> list[int]:
        """Those that no fresh count from 1 parts from the unit, as one does between the acts of a gazette."""
        run = bisect(self._restarts, unit)
        return [other for other in others if bisect(self._restarts, other) == run]

    @cached_property
    def _restarts(self) -> list[int]:
        outermost = (unit for unit, depth in enumerate(self.depths) if not (depth or self._is_open[unit]))
        return [unit for unit in outermost if (name := self.names[unit]) and in_figures(name.key) == "1"]

    def is_open(self, unit: int) -> bool:
        return self._is_open[unit]

    @cached_property
    def has_hyphens(self) -> bool:
        """Whether any number has one, as "L111-1" does. If none has, "3-5" is a range."""
        return any(name and "-" in name.key and name.kind != "annex" for name in self.names)

    @cached_property
    def series(self) -> dict[int, tuple[list[int], int]]:
        """For each numbered unit, those that are counted with it, and its place among them."""
        lists: dict[tuple[int, str, bool, int], list[int]] = {}
        places = {}
        for unit, name in enumerate(self.names):
            if name:
                runs_on = not self.depths[unit] and not self._is_open[unit]
                holder = self.scopes[unit] if runs_on else self.parents[unit]
                own = lists.setdefault((holder, name.kind, name.is_bracketed, name.key.count(".")), [])
                places[unit] = own, len(own)
                own.append(unit)
        return places


NUMBERINGS: WeakKeyDictionary[Document, Numbering] = WeakKeyDictionary()


def numbering_of(document: Document) -> Numbering:
    """It is worked out once for each document."""
    if document not in NUMBERINGS:
        outline = outline_of(document)
        NUMBERINGS[document] = Numbering(outline, grammar_for(outline))
    return NUMBERINGS[document]


def grammar_for(outline: Outline) -> Grammar:
    """That of its language. If the text does not tell that, the one in which it has the most labels."""
    if outline.language:
        return grammar_of(outline.language)
    opening = outline.text[:5000]
    return max(map(grammar_of, ["en", *languages()]), key=lambda grammar: len(grammar.anchors.starts_in(opening)))
