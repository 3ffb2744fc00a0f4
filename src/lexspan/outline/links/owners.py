"""Decides whether a citation leads into another instrument, by its own words and by the passage around it."""

from functools import cached_property
from typing import NamedTuple

from lexspan.outline.links.borrowed import amending_in, lead_in_of, quoted_in, row_head_of
from lexspan.outline.links.instruments import Instruments, Whose
from lexspan.outline.links.mentions import Mention
from lexspan.outline.links.numbering import Numbering
from lexspan.outline.links.paths import Cited
from lexspan.outline.links.steps import PROVISIONS, SUBDIVISIONS, Path, Step
from lexspan.outline.links.words_after import whose_after
from lexspan.outline.links.words_before import whose_before
from lexspan.outline.tree.source import lies_in

RECALL = 1000  # characters for which "that section" can mean one that was cited


class Earlier(NamedTuple):
    """A citation to which a later one may point back."""

    end: int
    unit: int
    path: Path
    is_foreign: bool


class Owners:
    """It is asked about the citations in reading order."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.grammar = numbering, numbering.grammar
        self.instruments = Instruments(self.grammar, numbering.outline.text, numbering.is_judgment)
        self.quoted = quoted_in(numbering)
        self.amending = [] if numbering.is_judgment else amending_in(numbering, self.instruments)
        self.earlier: dict[tuple[str, str], Earlier] = {}  # by kind and key, and the last of each kind by no key

    def whose(self, mention: Mention, unit: int) -> Whose:
        if self.quoted and lies_in(self.quoted, mention.start):
            return "other"
        whose = whose_after(self.instruments, mention)
        if not whose or (whose in ("above", "below") and not self.numbering.is_judgment):
            whose = whose_before(self.instruments, mention) or whose
        if self.amending and lies_in(self.amending, mention.start):
            return whose if whose == "own" and mention.cited[-1].path[0].key else "other"
        if whose:
            return whose
        lead_in = lead_in_of(self.numbering, mention.start, unit) or row_head_of(self.instruments.text, mention.start)
        return "other" if lead_in and self.instruments.is_named_in(lead_in) else ""

    def is_borrowed(self, at: int) -> bool:
        return lies_in(self.quoted, at) or lies_in(self.amending, at)

    def own_path(self, cited: Cited, whose: Whose, unit: int) -> Path:
        """Its path, with the number of "that section" filled in. It is empty if it leads into another instrument."""
        path, first = cited.path, cited.path[0]
        earlier = self.earlier.get((first.kind, first.key)) if whose != "other" else None
        if earlier and earlier.end < cited.start - RECALL:
            earlier = None
        if whose == "other" or self.is_foreign(first, whose):
            is_foreign = True
        elif first.pointer == "that" and not first.key:
            is_foreign = not earlier or earlier.is_foreign
            path = path_down_to(first.kind, earlier.path) + path[1:] if earlier else path
        elif earlier and earlier.is_foreign and first.key and not whose and first.pointer != "this":
            is_foreign = first.pointer == "that" or (earlier.unit == unit and first.kind not in SUBDIVISIONS)
        else:
            is_foreign = False
        own = Earlier(cited.end, unit, path, is_foreign)
        for step in path:
            if step.kind and step.key:
                self.earlier[step.kind, ""] = self.earlier[step.kind, step.key] = own
        return () if is_foreign else path

    def is_foreign(self, first: Step, whose: Whose) -> bool:
        """A judgment cites laws and other judgments far more than itself, so it must say when it means itself."""
        if first.pointer == "its":
            return True
        if "instruments" in self.grammar.roles(first.label):
            return first.label[:3] not in self.own_labels
        is_placed = whose in ("above", "below") or first.pointer == "preceding"
        return self.numbering.is_judgment and not (is_placed or (whose == "own" and first.kind not in PROVISIONS))

    @cached_property
    def own_labels(self) -> set[str]:
        """ "Rule 5" is a unit only if units are so labelled, or if the text calls itself "these Rules"."""
        nouns = [noun.lower() for noun in self.instruments.nouns_after_this if self.grammar.kind(noun)]
        return {word[:3] for word in [*nouns, *(name.label for name in self.numbering.names if name)]}


def path_down_to(kind: str, path: Path) -> Path:
    return path[: max(depth for depth, step in enumerate(path, 1) if step.kind == kind)]
