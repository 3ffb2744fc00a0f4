"""Follows a citation's path to the units that it could mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexspan.outline.links.numbering import TOP, Numbering
from lexspan.outline.links.steps import GROUPS, PROVISIONS, SUBDIVISIONS, Path, Step, in_figures, series_of

MOST_ALIKE = 50  # units with one number that are compared. With more, a citation is ambiguous in any case
LONGEST_SEARCHED = 20_000  # characters of a unit in which an item that is no unit is looked for
Fit = tuple[int, ...]  # the lower, the better


class Found(NamedTuple):
    """One unit is a target, and several are an ambiguity. With none, `is_missing` says that this is sure."""

    units: list[int]
    is_missing: bool = False
    has_holder: bool = False  # its first step was found


class Targets:
    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.outline = numbering, numbering.outline

    def of(self, path: Path, holders: list[int]) -> Found:
        """`holders` are the units in which the first step is looked for, the nearest first."""
        first = path[0]
        if first.kind == "passage" or (first.is_ordinal and first.kind in SUBDIVISIONS):
            units = self.nearest(first, holders) if first.kind in ("subprovision", "paragraph") else []
            if units or not path[1:]:
                return self.below(units, path[1:])
            is_head = not (first.key or first.pointer)  # the "caput", whose items are the article's own
            return self.of(
                path[1:], [own for own in holders if not (is_head and own >= 0 and self.numbering.depths[own])]
            )
        if not first.key:
            found = self.below(self.pointed_at(first, holders), path[1:], is_sure=False)
            if found.units or first.pointer != "this" or first.kind not in ("annex", *GROUPS) or not path[1:]:
                return found
            return Found(self.of(path[1:], holders).units)  # "of this title", of which the document is an extract
        for step, *rest in readings(first):
            if units := self.nearest(step, holders):
                return self.below(units, (*rest, *path[1:]))
        provisions = [own for own in holders if own >= 0 and not self.numbering.depths[own]]
        if first.kind == "subprovision" and provisions and self.is_unnumbered(provisions[0], first):
            return self.inside(provisions[0], path)
        return Found([], is_missing=not first.is_ordinal)

    def nearest(self, step: Step, holders: list[int]) -> list[int]:
        """The units that fit the step best, and of those the nearest."""
        numbering, best = self.numbering, None
        units: list[int] = []
        figures = in_figures(step.key) if step.kind and step.kind not in SUBDIVISIONS else step.key
        seen = set()
        for distance, holder in enumerate(holders):
            found = numbering.within(holder, step.key)
            if not found and figures != step.key:
                found = numbering.within(holder, figures)
            for unit in found[:MOST_ALIKE]:
                if unit in seen:
                    continue
                seen.add(unit)
                if (fit := self.fit(step, unit)) is None:
                    continue
                if best is None or (*fit, distance) < best:
                    best, units = (*fit, distance), []
                if (*fit, distance) == best:
                    units.append(unit)
        return units

    def fit(self, step: Step, unit: int) -> Fit | None:
        """How well a citation's first step names the unit that has its number. None if it cannot."""
        numbering = self.numbering
        name, depth, scope = numbering.names[unit], numbering.depths[unit], numbering.scopes[unit]
        assert name
        kind, is_decimal = step.kind, "." in step.key
        other_brackets = step.is_bracketed != name.is_bracketed
        if name.kind and (kind in ("annex", "provision") or "instruments" in numbering.grammar.roles(step.label)):
            is_same = step.label.rpartition(" ")[2][:3] == name.label.rpartition(" ")[2][:3]
            return (0,) if is_same and kind == name.kind else None  # "Exhibit A" is not "Schedule A"
        if kind and kind == name.kind:
            return (0, name.key != step.key)
        if kind == "annex" or kind in GROUPS or name.kind == "annex":
            return None
        if numbering.is_judgment:
            is_paragraph = self.outline.roles.get(unit) == "paragraph"
            is_figure = step.key.isdigit() and not step.is_bracketed
            return (other_brackets,) if is_paragraph == is_figure or is_decimal else None
        if name.kind:  # a contract may call its "ARTICLE 5" a section
            is_loose = name.kind in PROVISIONS and (is_decimal or kind in ("section", "clause", ""))
            if kind in SUBDIVISIONS and name.kind in ("§", "paragraph") and depth:
                return (0,) if kind == "paragraph" else None
            return (2,) if is_loose and (is_decimal or not kind or (scope, kind) not in numbering.kinds) else None
        if is_decimal:
            return (0,)
        if kind == "recital":
            return None if depth or scope != TOP else (0, unit)
        if kind in PROVISIONS and not step.is_bracketed:
            is_named = (scope, kind) in numbering.kinds or (name.is_bracketed and not depth)
            return None if is_named or (depth and not self.runs_on(unit)) else (1, depth)
        if self.is_list_item(unit, step):
            return None
        if kind == "subprovision":
            return (0, depth, other_brackets) if depth else None
        is_figure = "1" in series_of(step.key)
        if not depth and name.is_bracketed and not step.is_bracketed:
            return None  # a recital
        if kind == "paragraph" and is_figure:
            return (0, other_brackets, depth or 2 * step.is_bracketed or 1)
        if is_figure and name.is_bracketed and not step.is_bracketed:
            return None
        return (0, other_brackets and is_figure)

    def is_list_item(self, unit: int, step: Step) -> bool:
        """Whether it is a "2)" or "2°" while the step counts paragraphs, as "the second paragraph" and "comma 2" do."""
        parent, number = self.outline.parents[unit], self.outline.numbers[unit] or ""
        counts = step.is_ordinal or (step.kind == "subprovision" and self.numbering.kind_of(parent) == "article")
        return counts and number[:1].isdigit() and number.endswith((")", "°"))

    def runs_on(self, unit: int) -> bool:
        """Whether it is cited by its number alone, though it lies under another."""
        return self.outline.citation(unit) == (self.outline.numbers[unit] or "").removesuffix(".")

    def pointed_at(self, step: Step, holders: list[int]) -> list[int]:
        """The unit that "this Article" or "the preceding paragraph" means."""
        own = [unit for unit in holders[:-1] if self.is_called(step, unit)]
        if not (own and step.pointer):
            return []
        unit = own[-1] if step.kind in PROVISIONS and not self.numbering.kind_of(own[0]) else own[0]
        if step.pointer == "this":
            return [unit]
        series, place = self.numbering.series[unit]
        place += 1 if step.pointer == "following" else -1
        return series[place : place + 1] if place >= 0 else []

    def is_called(self, step: Step, unit: int) -> bool:
        """Whether a label could name the unit, whatever its number."""
        numbering = self.numbering
        if not (name := numbering.names[unit]) or step.kind == "passage":
            return False
        depth = numbering.depths[unit]
        if name.kind:
            return name.kind == step.kind or (step.kind == "paragraph" and name.kind == "§" and depth > 0)
        if step.kind in PROVISIONS:
            return not depth and (numbering.scopes[unit], step.kind) not in numbering.kinds
        if step.kind in ("subprovision", "paragraph"):
            return depth == 1 or (not depth and step.kind == "paragraph")
        return step.kind in SUBDIVISIONS and ("a" in series_of(name.key)) == (step.kind == "letter")

    def below(self, units: list[int], path: Path, is_sure: bool = True) -> Found:
        """Follows the rest of a path from each of the units. Those that lack it drop out."""
        if not (path and units):
            return Found(units)
        found = [self.inside(unit, path) for unit in units]
        if ends := [unit for own in found for unit in own.units]:
            return Found(ends)
        return Found([], is_sure and all(own.is_missing for own in found), has_holder=True)

    def inside(self, holder: int, path: Path) -> Found:
        for at, step in enumerate(path):
            if step.kind == "passage" or not step.key:
                continue
            for first, *rest in readings(step):
                if units := self.children(holder, first):
                    found = self.below(units, (*rest, *path[at + 1 :]))
                    return Found([holder]) if len(found.units) > 1 and not self.is_large(holder) else found
            if self.is_unnumbered(holder, step):
                continue
            if not self.prints(holder, step):
                return Found([], is_missing=True)
            return Found([] if self.is_large(holder) else [holder])
        return Found([holder])

    def is_large(self, unit: int) -> bool:
        """Whether it is a chapter or an annex, which cannot stand in for a unit within it."""
        return self.numbering.is_open(unit) or self.numbering.kind_of(unit) == "annex"

    def children(self, holder: int, step: Step) -> list[int]:
        """The units with the step's number, right under `holder`."""
        numbering = self.numbering
        name = numbering.names[holder]
        units = numbering.within(holder, step.key) or numbering.within(holder, f"{name and name.key}.{step.key}")
        if not units:
            is_division = step.kind and step.kind not in SUBDIVISIONS[1:]
            units = numbering.within(holder, in_figures(step.key) if is_division else step.key.swapcase())
        counts_unnumbered = step.kind in ("subparagraph", "item") or (
            step.kind == "paragraph" and numbering.depths[holder]
        )
        if step.is_ordinal and counts_unnumbered:
            return []  # "Article 5(1), first subparagraph"
        fitting = [unit for unit in units[:MOST_ALIKE] if are_compatible(step.kind, numbering.kind_of(unit))]
        fitting = [unit for unit in fitting if not self.is_list_item(unit, step)]
        return [unit for unit in fitting if numbering.kind_of(unit) == step.kind] or fitting

    def is_unnumbered(self, holder: int, step: Step) -> bool:
        """Whether the step counts paragraphs that print no number, as those of many articles do."""
        if step.is_ordinal:
            return step.kind in SUBDIVISIONS
        if step.kind not in ("subprovision", "paragraph") or step.is_bracketed or not step.key.isdigit():
            return False
        children = self.outline.children(holder)[:MOST_ALIKE]
        names = [self.numbering.names[child] for child in children if not self.is_list_item(child, step)]
        keys = [name.key for name in names if name and name.key.isdigit()]
        labelled = [name.key for name in names if name and name.kind]
        is_first = step.key == "1" and "2" in (*keys[:1], *labelled[:1])  # Danish prints no "Stk. 1"
        is_provision = not self.numbering.depths[holder] and self.numbering.kind_of(holder) != "annex"
        return is_first or (is_provision and not keys)

    def prints(self, holder: int, step: Step) -> bool:
        """Whether the number stands in the holder's own text, as that of an item within a sentence does."""
        outline, children = self.outline, self.outline.children(holder)
        start, end = outline.head_ends[holder], outline.ends[holder]
        found = item_pattern(step.key).search(outline.text, start, min(end, start + LONGEST_SEARCHED))
        if not (found and children):
            return bool(found)
        names = [self.numbering.names[child] for child in children[:MOST_ALIKE]]
        return not any(name and series_of(name.key) == series_of(step.key) for name in names)


def are_compatible(kind: str, other: str) -> bool:
    """Whether a label of one kind can name a unit with a label of the other, inside a unit that is already found."""
    if kind == other or not kind:
        return True
    if not other:
        return kind != "annex" and kind not in GROUPS
    return {kind, other} <= {"paragraph", "§", "subprovision"} or {kind, other} <= {"section", "clause", "paragraph"}


@lru_cache(maxsize=4096)
def readings(step: Step) -> list[Path]:
    """ "5.2.a" may be the number of one unit, or "a" of unit 5.2, or "a" of 2 of 5."""
    parts = step.key.split(".")
    if step.kind in ("section", "clause", "paragraph", "subparagraph") and (
        glued := re.fullmatch(r"(\d+)([a-z])", step.key)
    ):
        return [(step,), (step._replace(key=glued[1]), Step("letter", glued[2]))]  # "4A" for "4.A"
    return [
        (step._replace(key=".".join(parts[:cut])), *(Step("", part) for part in parts[cut:]))
        for cut in range(len(parts), 0, -1)
    ]


@lru_cache(maxsize=512)
def item_pattern(key: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w)])\(?{re.escape(key)}(?:\)|[.º°]+\s|\s?[-–]\s)", 0 if key.isalpha() else re.IGNORECASE)
