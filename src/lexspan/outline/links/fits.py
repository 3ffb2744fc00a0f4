"""Which units a label can name. Traditions differ: a "paragraph" is "1.", "(1)", "(a)" or "3.2"."""

from typing import NamedTuple

from lexspan.outline.links.numbering import TOP, Name, Numbering
from lexspan.outline.links.steps import GROUPS, PROVISIONS, SUBDIVISIONS, Step, series_of


class Fit(NamedTuple):
    """How well a step names a unit that has its number. The lower, the better."""

    looseness: int = 0  # 1 if only the step has a label, and 2 if the two have different ones
    is_written_otherwise: bool = False  # as "(1)" for "1", or "V" for "5"
    level: int = 0  # where the label means the outermost such unit


def fit_of(numbering: Numbering, step: Step, unit: int) -> Fit | None:
    """Of a citation's first step. None if it cannot mean the unit."""
    name, kind = numbering.names[unit], step.kind
    assert name
    if name.kind and (kind in ("annex", "provision") or "instruments" in numbering.grammar.roles(step.label)):
        is_same = step.label.rpartition(" ")[2][:3] == name.label.rpartition(" ")[2][:3]
        return Fit() if is_same and kind == name.kind else None  # "Exhibit A" is not "Schedule A"
    if kind and kind == name.kind:
        return Fit(is_written_otherwise=name.key != step.key)
    if kind == "annex" or kind in GROUPS or name.kind == "annex":
        return None
    if numbering.is_judgment:
        is_paragraph = numbering.outline.roles.get(unit) == "paragraph"
        is_figure = step.key.isdigit() and not step.is_bracketed
        fits = is_paragraph == is_figure or "." in step.key
        return Fit(is_written_otherwise=step.is_bracketed != name.is_bracketed) if fits else None
    return fit_to_other_label(numbering, step, unit, name) if name.kind else fit_to_bare(numbering, step, unit, name)


def fit_to_other_label(numbering: Numbering, step: Step, unit: int, name: Name) -> Fit | None:
    """A contract may call its "ARTICLE 5" a section, and Brazil calls a "§" a paragraph."""
    if step.kind in SUBDIVISIONS and name.kind in ("§", "paragraph") and numbering.depths[unit]:
        return Fit() if step.kind == "paragraph" else None
    is_free = step.kind in ("section", "clause") and (numbering.scopes[unit], step.kind) not in numbering.kinds
    return Fit(2) if name.kind in PROVISIONS and (is_free or "." in step.key or not step.kind) else None


def fit_to_bare(numbering: Numbering, step: Step, unit: int, name: Name) -> Fit | None:
    """Of a unit whose number has no label."""
    kind, depth, scope = step.kind, numbering.depths[unit], numbering.scopes[unit]
    other_brackets = step.is_bracketed != name.is_bracketed
    if "." in step.key:
        return Fit()
    if kind == "recital":
        return None if depth or scope != TOP else Fit(level=unit)  # they come first
    if not depth and name.is_bracketed and not step.is_bracketed:
        return None  # it is a recital
    if kind in PROVISIONS and not step.is_bracketed:
        is_provision = not depth or runs_on(numbering, unit)
        return Fit(1, level=depth) if is_provision and (scope, kind) not in numbering.kinds else None
    if is_list_item(numbering, step, unit):
        return None
    if kind == "subprovision":
        return Fit(level=depth) if depth else None
    if "1" not in series_of(step.key):
        return Fit()
    if kind == "paragraph":  # of an article or a schedule, unless it has brackets
        return Fit(0, other_brackets, depth or 1 + step.is_bracketed)
    return None if name.is_bracketed and not step.is_bracketed else Fit(0, other_brackets)


def runs_on(numbering: Numbering, unit: int) -> bool:
    """Whether it is cited by its number alone, though it lies under another."""
    return numbering.outline.citation(unit) == (numbering.outline.numbers[unit] or "").removesuffix(".")


def is_list_item(numbering: Numbering, step: Step, unit: int) -> bool:
    """Whether it is an item of a list while the step counts paragraphs, as "the second paragraph" and "Abs. 2" do."""
    if not (step.is_ordinal or step.kind == "subprovision"):
        return False
    number, parent = numbering.outline.numbers[unit] or "", numbering.parents[unit]
    if not number[:1].isdigit():
        return False
    if number.endswith((")", "°")) and (step.is_ordinal or numbering.kind_of(parent) == "article"):
        return True
    return step.kind == "subprovision" and not step.is_bracketed and follows_lead_in(numbering, unit)


def follows_lead_in(numbering: Numbering, unit: int) -> bool:
    """Whether its article has text before the list, and its own citation calls it an item, as "§ 5 Nr. 2" does."""
    outline, parent = numbering.outline, numbering.parents[unit]
    if numbering.kind_of(parent) not in ("article", "§") or outline.body_starts[parent] >= outline.starts[parent + 1]:
        return False
    last_words = (outline.citation(unit) or "").split()[-2:]
    return "item" in map(numbering.grammar.kind, last_words)


def fits_as_child(numbering: Numbering, step: Step, unit: int) -> bool:
    """Inside a unit that is already found, the label matters less."""
    kinds = {step.kind, numbering.kind_of(unit)}
    if is_list_item(numbering, step, unit):
        return False
    if len(kinds) == 1 or not step.kind:
        return True
    if "" in kinds:
        return step.kind != "annex" and step.kind not in GROUPS
    return kinds <= {"paragraph", "§", "subprovision"} or kinds <= {"section", "clause", "paragraph"}


def is_called(numbering: Numbering, kind: str, unit: int) -> bool:
    """Whether a label with no number, as in "this Article", could name the unit."""
    if not (name := numbering.names[unit]):
        return False
    depth = numbering.depths[unit]
    if name.kind:
        return name.kind == kind or (kind == "paragraph" and name.kind == "§" and depth > 0)
    if kind in PROVISIONS:
        return (not depth or "." in name.key) and (numbering.scopes[unit], kind) not in numbering.kinds
    if kind in ("subprovision", "paragraph"):
        return depth == 1 or (not depth and kind == "paragraph")
    return kind in SUBDIVISIONS and ("a" in series_of(name.key)) == (kind == "letter")
