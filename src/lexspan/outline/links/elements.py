"""The pieces of a run of citations. "Paragraphs 1 and 2 of Article 5" has three."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexspan.outline.links.grammar import POINTERS, Grammar
from lexspan.outline.links.steps import Path, Step, key_of
from lexspan.text.letters import folded

OUTWARDS = ("of", "in")


class Element(NamedTuple):
    """A number with its label, if it has one, and the levels that hang on it: "Article 6(1)", or "(2)" after "and".

    Its `joiner` ties it to the element before: "of", "in", "and", "through", "," or nothing.
    """

    start: int
    end: int
    joiner: str
    steps: Path
    is_plural: bool = False


@lru_cache(maxsize=16384)
def element_of(grammar: Grammar, words: str, joiner: str) -> Element | None:
    """Reads a label with its number, ordinal or pointer. Its offsets count in `words`, which a text often repeats."""
    if not (found := grammar.labelled.match(f"{words} ")):
        return None
    label = found["label"] or found["late_label"]
    kind, roles = grammar.kind(label), grammar.roles(label)
    numeral = found["early"] or found["numeral"] or (found["letter"] if kind == "letter" else None) or ""
    ordinal = None if numeral else found["ordinal"] or found["word"]
    pointer = found["late_pointer"] or found["pointer"]
    implied_role = "its" if "codes" in roles else ""  # "U.S.C." itself names another instrument
    role = grammar.first_role(pointer, POINTERS) if pointer else implied_role
    key = grammar.key_of_ordinal(ordinal) if ordinal else key_of(numeral)
    step = Step(kind, key, folded(label), numeral[:1] == "(", bool(ordinal), role)
    if numeral:
        needs_figure = "instruments" in roles or (len(label) == 1 and label.isalpha())
        if found["ordinal"] or (found["early"] and numeral.isalpha() and numeral.islower() and kind != "letter"):
            return None  # "in 2. Article 5 says", or the Hungarian for "the point", "a pont"
        if needs_figure and not numeral[0].isdigit():
            return None  # "Regulation (EU)"
        steps = step, *map(bare_step, re.findall(r"\(.*?\)", found["deeper"] or ""))
        start = found.start("label") if pointer else 0
        return with_true_kind(Element(start, len(words), joiner, steps, "plurals" in roles))
    needs_no_number = joiner and (kind == "passage" or (kind == "annex" and joiner in OUTWARDS))
    if not (ordinal or needs_no_number or (pointer and "plurals" not in roles)):
        return None  # "the preceding paragraphs" does not say how many
    ends_late = found["late_pointer"] or (found["word"] and not found["ordinal"])
    return Element(0, len(words) if ends_late else found.end("label"), joiner, (step,))


@lru_cache(maxsize=8192)
def bare_step(numeral: str) -> Step:
    return Step("", key_of(numeral), "", numeral[0] == "(")


def with_true_kind(element: Element) -> Element:
    """A label may name the last of several levels, as in Canada's "subsection 5(2)" and "alinéa 5(2)a)"."""
    step, deeper = element.steps[0], element.steps[1:]
    if step.kind == "passage" and (deeper or step.is_bracketed or not step.key.isdigit()):
        return element._replace(steps=(step._replace(kind="subparagraph"), *deeper))
    if step.kind == "subprovision" and deeper and not step.is_bracketed:
        return element._replace(steps=(step._replace(kind="paragraph"), *deeper))
    return element
