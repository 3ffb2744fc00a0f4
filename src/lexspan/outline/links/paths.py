"""Turns a run of citations into one path for each unit that it names."""

import re
from typing import NamedTuple

from lexspan.outline.links.elements import OUTWARDS, Element
from lexspan.outline.links.steps import PROVISIONS, RANKS, SUBDIVISIONS, Path, Step, series_of

LONGEST_PATH = 12  # steps
DASHED = re.compile(r"(\d+(?:\.\d+)*)-((\d+(?:\.\d+)*)[^\W\d]?)")  # as "3-5" and "3-5a"


class Cited(NamedTuple):
    """One unit of a run of citations. If it `ends_range`, the one before it starts that range."""

    start: int
    end: int
    path: Path
    ends_range: bool = False


def cited_in(elements: list[Element]) -> list[Cited]:
    """ "§ 5 Abs. 1 und 2" gives two paths, and so does "points (a) and (b) of Article 6(1)"."""
    if len(elements) == 1:
        return [Cited(elements[0].start, elements[0].end, elements[0].steps[:LONGEST_PATH])]
    lists: list[list[Cited]] = [[]]  # each is "of" the first of the next
    plural_at = -1  # the step of the last path whose label is a plural
    for index, element in enumerate(elements):
        own = lists[-1]
        if element.joiner in OUTWARDS and own:
            if element.steps[0].kind and element.steps[0].label == own[-1].path[0].label:
                element = element._replace(joiner="and")  # "des § 67, des § 71"
            elif not names_inner_unit(element, own[-1].path):
                lists.append(own := [])
        last = own[-1].path if own else ()
        following = elements[index + 1] if index + 1 < len(elements) else None
        holder = holder_after(elements[index + 1 : index + 1 + LONGEST_PATH]) if last and element.steps[0].kind else ""
        is_next_in_list = element.joiner == "," and holder and holder == last[0].kind
        if last and not is_next_in_list and goes_deeper(element, last):
            kept = len(last)
            own[-1] = Cited(own[-1].start, element.end, last + element.steps, own[-1].ends_range)
        elif holder and last[0].kind and RANKS[holder] >= RANKS[last[0].kind]:
            kept = 0
            own.append(Cited(element.start, element.end, element.steps, element.joiner == "through"))
        elif (path := next_in_list(element, following, last, plural_at)) is not None:
            kept = len(path) - len(element.steps)
            own.append(Cited(element.start, element.end, path, element.joiner == "through"))
        else:
            break
        if len(own[-1].path) > LONGEST_PATH:
            return []
        if element.is_plural or (element.steps[0].kind and kept <= plural_at):
            plural_at = kept if element.is_plural else -1
    return joined([own for own in lists if own])


def names_inner_unit(element: Element, last: Path) -> bool:
    """As in "Article 5 in paragraph 2", where "in" does not lead outwards."""
    kind, outer = element.steps[0].kind, last[0].kind
    return element.joiner == "in" and bool(kind and outer) and RANKS[kind] > RANKS[outer]


def holder_after(following: list[Element]) -> str:
    """The kind of unit that an element is "of", as the point is in "Article 5(a), and point (b) of Article 6"."""
    holder = next((element for element in following if element.steps[0].kind), None)
    return holder.steps[0].kind if holder and holder.joiner == "of" else ""


def goes_deeper(element: Element, last: Path) -> bool:
    step = element.steps[0]
    if element.joiner in ("and", "through"):
        return False
    if element.joiner != ",":
        return not step.kind or all(step.kind != own.kind or step.label != own.label for own in last)
    if not step.kind:  # "art. 5º, II", but not "Section 5, (i) the Buyer"
        return not step.is_bracketed and not any(is_alike(step, own) for own in last) and not step.key.isdigit()
    ranks = [RANKS[own.kind] for own in last if own.kind and own.kind != "passage"]
    if step.kind == "§":  # under an article, as in Brazil
        return last[-1].kind == "article"
    is_new = all(step.kind != own.kind for own in last)
    is_lower = step.kind in SUBDIVISIONS or (
        bool(ranks) and RANKS[step.kind] > max(ranks) and ranks[0] < RANKS["section"]
    )
    return is_new and is_lower and (last[0].kind not in SUBDIVISIONS or RANKS[step.kind] > min(ranks, default=0))


def next_in_list(element: Element, following: Element | None, last: Path, plural_at: int) -> Path | None:
    """The path of a list's next item, which shares the outer steps of the `last`. None if it is no such item."""
    step = element.steps[0]
    if not last:
        return element.steps
    if step.kind:
        same = [at for at, own in enumerate(last) if own.kind == step.kind]
        return (last[: same[-1]] if same and step.key else ()) + element.steps
    levels = [at for at, own in enumerate(last) if own.key and is_alike(step, own)]
    if following and not following.joiner and following.steps[0].kind:  # the "6" of "§§ 5 Abs. 1, 6 Abs. 2"
        rank = RANKS[following.steps[0].kind]
        levels = [at for at in levels if not last[at].kind or RANKS[last[at].kind] < rank]
    if len(element.steps) > 1:  # the "(2)(a)" of "section 5(1)(b) and (2)(a)"
        levels = [at for at in levels if at < len(last) - 1] or levels
    if not levels:
        return None
    level = levels[-1]
    if plural_at in levels and level > plural_at and not counts_on(step, last[level], element.joiner):
        level = plural_at
    elif len(levels) > 1 and not last[level].kind and is_nearer(step, last[levels[-2]], last[level]):
        level = levels[-2]
    return (*last[:level], Step(last[level].kind, step.key, *last[level][2:]), *element.steps[1:])


def is_alike(step: Step, other: Step) -> bool:
    """Whether the two could be numbers of one list."""
    own, others = series_of(step.key), series_of(other.key)
    are_figures = own | others <= {"1", "1.1"} and (bool(other.kind) or own == others)
    return step.is_bracketed == other.is_bracketed and (are_figures or bool(own & others))


def counts_on(step: Step, last: Step, joiner: str) -> bool:
    """Whether the number goes on with the inner list, as "2" does and "9" does not in "§§ 5 Abs. 1 und 2, 9"."""
    if not (step.key.isdigit() and last.key.isdigit()):
        return not step.key[0].isdigit()
    return 0 < int(step.key) - int(last.key) <= {",": 1, "and": 3}.get(joiner, 99)


def is_nearer(step: Step, outer: Step, inner: Step) -> bool:
    """Whether a letter follows the outer one rather than a Roman numeral, as in "5(b)(i) and (c)"."""
    is_letter = len(step.key) == len(outer.key) == 1 and step.key.isalpha()
    return is_letter and ord(step.key) == ord(outer.key) + 1 and step.key not in "vx"


def joined(lists: list[list[Cited]]) -> list[Cited]:
    """Puts each list's last items under the first of the next list, which they are "of"."""
    cited = lists.pop() if lists else []
    for inner in reversed(lists):
        holder, first = cited[0], start_of_last_run(inner)
        held = [own._replace(path=holder.path + own.path) for own in inner[first:]]
        if len(held[0].path) > LONGEST_PATH:
            return []
        held[-1] = held[-1]._replace(end=holder.end)
        cited = [*inner[:first], *held, *cited[1:]]
    return cited


def start_of_last_run(cited: list[Cited]) -> int:
    """Of the items with the same kind of label. In "paragraph 2 and point (a) of Article 5", only the point is."""
    first = len(cited) - 1
    while first and cited[first - 1].path[0].kind == cited[-1].path[0].kind and not cited[first - 1].path[0].pointer:
        first -= 1
    return first


def shares_name(step: Step, last: Step) -> bool:
    """Whether the instrument that is named after a list's last citation also holds an earlier one.

    It does not in "paragraph 2 and Article 5 of the Treaty", nor in "clause 9.3 and section 5 of the Act".
    """
    if step.pointer in ("this", "preceding", "following"):
        return False
    if step.kind in PROVISIONS and last.kind in PROVISIONS:
        return step.kind == last.kind or "provision" in (step.kind, last.kind)
    return step.kind not in SUBDIVISIONS or last.kind in SUBDIVISIONS


def with_dashes_parted(run: list[Cited]) -> list[Cited]:
    """Reads a number such as "3-5" as the ends of a range."""
    parted = []
    for cited in run:
        outer, last = cited.path[:-1], cited.path[-1]
        found = DASHED.fullmatch(last.key) if last.kind != "annex" else None
        first, second = ([int(part) for part in key.split(".")] for key in found.group(1, 3)) if found else ([], [])
        if found and len(first) == len(second) and (first < second or found[1] == found[3] != found[2]):
            parted.append(cited._replace(path=(*outer, last._replace(key=found[1]))))
            cited = cited._replace(path=(*outer, last._replace(key=found[2])), ends_range=True)
        parted.append(cited)
    return parted
