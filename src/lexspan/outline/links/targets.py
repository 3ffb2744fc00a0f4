"""Follows a citation's path to the units that it could mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexspan.outline.links.fits import Fit, fit_of, fits_as_child, is_called, is_list_item
from lexspan.outline.links.numbering import TOP, Numbering
from lexspan.outline.links.steps import GROUPS, PROVISIONS, SUBDIVISIONS, Path, Step, in_figures, series_of

MOST_ALIKE = 50  # units with one number that are compared. With more, a citation is ambiguous in any case
LONGEST_SEARCHED = 20_000  # characters of a unit in which an item that is no unit is looked for


class Found(NamedTuple):
    """One unit is a target, and several are an ambiguity."""

    units: list[int]
    is_missing: bool = False  # there is surely no such unit
    has_holder: bool = False  # though its first step was found


class Targets:
    """`holders` are the units in which a path's first step is looked for, the nearest first."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.outline = numbering, numbering.outline
        self._printed: dict[tuple[int, str], bool] = {}

    def of(self, path: Path, holders: list[int]) -> Found:
        first = path[0]
        if first.kind == "passage" or (first.is_ordinal and first.kind in SUBDIVISIONS):
            return self.from_passage(path, holders)
        if not first.key:
            return self.from_pointer(path, holders)
        for step, *rest in readings(first):
            if units := self.nearest(step, holders):
                return self.below(units, (*rest, *path[1:]))
        provision = self.outermost(holders)[:1]
        if first.kind == "subprovision" and provision not in ([], [TOP]) and self.is_unnumbered(provision[0], first):
            return self.inside(provision[0], path)
        return Found([], is_missing=not first.is_ordinal)

    def from_passage(self, path: Path, holders: list[int]) -> Found:
        """For a first step that may print no number: "Satz 1 Nummer 2", "the first paragraph", "inciso I do caput"."""
        first = path[0]
        units = self.nearest(first, holders) if first.kind in ("subprovision", "paragraph") else []
        if units or not path[1:]:
            return self.below(units, path[1:])
        if not (first.key or first.pointer):
            return self.of(path[1:], self.outermost(holders))
        provisions = [unit for unit in holders if unit != TOP and not self.numbering.is_open(unit)]
        return self.of(path[1:], provisions or holders)

    def from_pointer(self, path: Path, holders: list[int]) -> Found:
        """For a first step such as "this Article" or "the preceding paragraph"."""
        first, numbering = path[0], self.numbering
        called = [unit for unit in holders[:-1] if first.pointer and is_called(numbering, first.kind, unit)]
        if first.pointer == "this":
            units = next(filter(None, (self.inside(unit, path[1:]).units for unit in called)), [])
            if not units and path[1:] and first.kind in ("annex", *GROUPS):
                units = self.of(path[1:], holders).units  # "of this title", of which the document is an extract
            return Found(units)
        if not called or (first.kind in PROVISIONS and len(called) > 1):  # in 5.2, is it Section 4 or Section 5.1?
            return Found([])
        series, place = numbering.series[called[0]]
        place += 1 if first.pointer == "following" else -1
        return Found(self.below(series[place : place + 1] if place >= 0 else [], path[1:]).units)

    def outermost(self, holders: list[int]) -> list[int]:
        """The article or section among them, and those around it."""
        return [unit for unit in holders if unit == TOP or not self.numbering.depths[unit]]

    def nearest(self, step: Step, holders: list[int]) -> list[int]:
        """The units that fit the step best, and of those the nearest."""
        figures = in_figures(step.key) if step.kind and step.kind not in SUBDIVISIONS else step.key
        within, numbering = self.numbering.within, self.numbering
        ranks: dict[int, tuple[Fit, int]] = {}
        for distance, holder in enumerate(holders):
            units = within(holder, step.key)
            for unit in (units if units or figures == step.key else within(holder, figures))[:MOST_ALIKE]:
                if unit not in ranks and (fit := fit_of(numbering, step, unit)):
                    ranks[unit] = fit, distance
        if len(ranks) == 1:
            return list(ranks)
        best = min(ranks.values(), default=None)
        return [unit for unit, rank in ranks.items() if rank == best]

    def below(self, units: list[int], path: Path) -> Found:
        """Follows the rest of a path from each of the units. Those that lack it drop out."""
        if not (path and units):
            return Found(units)
        found = [self.inside(unit, path) for unit in units]
        if ends := [unit for own in found for unit in own.units]:
            return Found(ends)
        return Found([], all(own.is_missing for own in found), has_holder=True)

    def inside(self, holder: int, path: Path) -> Found:
        """Where a step names something smaller than a unit, or is ambiguous, the unit that holds it stands in."""
        numbering = self.numbering
        can_stand_in = not (numbering.is_open(holder) or numbering.kind_of(holder) == "annex")
        for at, step in enumerate(path):
            if step.kind == "passage" or not step.key:
                continue
            for first, *rest in readings(step):
                if units := self.children(holder, first):
                    found = self.below(units, (*rest, *path[at + 1 :]))
                    return Found([holder]) if len(found.units) > 1 and can_stand_in else found
            if not self.is_unnumbered(holder, step):
                if not self.prints(holder, step.key):
                    return Found([], is_missing=True)
                return Found([holder] if can_stand_in and not self.has_child_like(holder, step.key) else [])
        return Found([holder])

    def children(self, holder: int, step: Step) -> list[int]:
        """The units with the step's number, right under `holder`."""
        numbering, name = self.numbering, self.numbering.names[holder]
        is_within_paragraph = step.kind == "paragraph" and numbering.depths[holder]
        if step.is_ordinal and (step.kind in ("subparagraph", "item") or is_within_paragraph):
            return []  # "Article 5(1), first subparagraph"
        if not (units := numbering.within(holder, step.key)):
            may_be_roman = step.kind == "subprovision" or (step.kind and step.kind not in SUBDIVISIONS)
            other_form = in_figures(step.key) if may_be_roman else step.key.swapcase()
            units = numbering.within(holder, f"{name and name.key}.{step.key}") or numbering.within(holder, other_form)
        fitting = [unit for unit in units[:MOST_ALIKE] if fits_as_child(numbering, step, unit)]
        if step.kind == "item" and not step.is_bracketed and self.has_items_in_paragraphs(holder, fitting, step.key):
            return []
        return [unit for unit in fitting if numbering.kind_of(unit) == step.kind] or fitting

    def has_items_in_paragraphs(self, holder: int, fitting: list[int], key: str) -> bool:
        """If so, "§ 5 Nr. 2" has left out its paragraph, and does not mean "(2)"."""
        if not (fitting and key.isdigit() and (name := self.numbering.names[fitting[0]]) and name.is_bracketed):
            return False
        return any(self.numbering.within(child, key) for child in self.outline.children(holder)[:MOST_ALIKE])

    def is_unnumbered(self, holder: int, step: Step) -> bool:
        """Whether the step counts paragraphs that print no number, as those of many articles do."""
        if step.is_ordinal:
            return step.kind in SUBDIVISIONS
        if step.kind not in ("subprovision", "paragraph") or step.is_bracketed or not step.key.isdigit():
            return False
        numbering, children = self.numbering, self.outline.children(holder)[:MOST_ALIKE]
        names = [numbering.names[child] for child in children if not is_list_item(numbering, step, child)]
        figures = [name.key for name in names if name and name.key.isdigit()]
        labelled = [name.key for name in names if name and name.kind]
        is_first = step.key == "1" and "2" in (*figures[:1], *labelled[:1])  # Danish prints no "Stk. 1"
        return is_first or not (figures or numbering.depths[holder] or numbering.kind_of(holder) == "annex")

    def prints(self, holder: int, key: str) -> bool:
        """Whether the holder's text has the number as that of an item, which may stand within a sentence."""
        if (holder, key) not in self._printed:
            outline, start = self.outline, self.outline.head_ends[holder]
            items = item_pattern(key).finditer(outline.text, start, min(outline.ends[holder], start + LONGEST_SEARCHED))
            units = ((item.start(), outline.unit_at(item.start())) for item in items)
            self._printed[holder, key] = any(at >= outline.head_ends[unit] for at, unit in units)
        return self._printed[holder, key]

    def has_child_like(self, holder: int, key: str) -> bool:
        names = (self.numbering.names[child] for child in self.outline.children(holder)[:MOST_ALIKE])
        return any(name and series_of(name.key) == series_of(key) for name in names)


@lru_cache(maxsize=4096)
def readings(step: Step) -> list[Path]:
    """The number "5.2.a" may be that of one unit, or "a" of unit 5.2, or "a" of 2 of 5. And "4A" may be "A" of 4."""
    glued = re.fullmatch(r"(\d+)([a-z])", step.key)
    if glued and step.kind in ("section", "clause", "paragraph", "subparagraph", "") and not step.is_bracketed:
        return [(step,), (step._replace(key=glued[1]), Step("letter", glued[2]))]
    parts = step.key.split(".")
    return [
        (step._replace(key=".".join(parts[:cut])), *(Step("", part) for part in parts[cut:]))
        for cut in range(len(parts), 0, -1)
    ]


@lru_cache(maxsize=512)
def item_pattern(key: str) -> re.Pattern[str]:
    """It opens with the number, which the search can skip to."""
    number = re.escape(key)
    return re.compile(
        rf"{number}(?:(?<!\S{number})|(?<=\({number})(?<![\w)]\({number}))(?:\)|[.º°]+\s|\s?[-–]\s)", re.I
    )
