"""Reads a run of citations, such as "paragraphs 1 and 2 of Article 5", into its elements."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexspan.outline.links.grammar import JOINERS, POINTERS, Grammar
from lexspan.outline.links.steps import KINDS, PROVISIONS, RANKS, Path, Step, key_of, series_of
from lexspan.text.letters import folded

LONGEST_OPENING = 50  # characters before the first label
CLOSED = re.compile(r"\s*(?:[,;:.)\]]|\Z)")


class Element(NamedTuple):
    """A number with its label, if it has one, and the levels that hang on it: "Article 6(1)", or "(2)" after "and".

    Its `joiner` ties it to the element before: "of", "in", "and", "through", "," or nothing.
    """

    start: int
    end: int
    joiner: str
    steps: Path
    is_plural: bool = False


def elements_at(grammar: Grammar, text: str, start: int, limit: int) -> list[Element]:
    """As many as follow each other from `start`, and end by `limit`."""
    elements: list[Element] = []
    joiner, at, takes_bare = "", start, True
    while element := labelled_at(grammar, text, at, limit, joiner) or (
        takes_bare and bare_at(grammar, text, at, limit, joiner, elements)
    ):
        elements.append(element)
        found = grammar.joiner.match(text, element.end, limit)
        assert found  # all of it is optional
        joiner = (grammar.role_of(found["word"], JOINERS) or sign_role(found["word"])) if found["word"] else ""
        joiner = joiner or "," * bool(found["comma"])
        if found["aside"] and not joiner:
            break
        takes_bare = not (found["determiner"] and joiner != "of" and text[found.end() : found.end() + 1].isalpha())
        at = found.end()
    return without_loose_end(grammar, text, with_late_labels(grammar, elements))


def sign_role(sign: str) -> str:
    return "and" if sign == "&" else "through"


def labelled_at(grammar: Grammar, text: str, start: int, limit: int, joiner: str) -> Element | None:
    if not (found := grammar.labelled.match(text, start, limit)):
        return None
    label = found["label"] or found["late_label"]
    kind, end = grammar.role_of(label, KINDS), found.end()
    numeral = found["early"] or found["numeral"] or (found["letter"] if kind == "letter" else None)
    ordinal = None if numeral else found["ordinal"] or found["word"]
    pointer = found["late_pointer"] or found["pointer"]
    if not (numeral or found["late_pointer"] or (found["word"] and not found["ordinal"])):
        end = found.end("label")
    if not (numeral or ordinal or pointer or (kind == "passage" and joiner) or (kind == "annex" and joiner == "of")):
        return None
    if pointer and not (numeral or ordinal) and grammar.role_of(label, ("instruments",)):
        return None  # "this Regulation"
    if numeral and found["ordinal"]:  # the figure ends the sentence before: "in 2. Article 5 says"
        return None
    role = grammar.role_of(pointer, POINTERS) if pointer else ""
    key = key_of(numeral or ordinal or "")
    step = Step(kind, key, folded(label), (numeral or "").startswith("("), bool(ordinal), role)
    deeper, end = deeper_at(grammar, text, end, limit, step) if numeral else ((), end)
    return Element(start, end, joiner, (step, *deeper), label == "§§" or bool(grammar.role_of(label, ("plurals",))))


def bare_at(grammar: Grammar, text: str, start: int, limit: int, joiner: str, before: list[Element]) -> Element | None:
    """A number with no label."""
    if not (found := grammar.bare.match(text, start, limit)) or grammar.phrase("measures").match(text, found.end()):
        return None
    step = Step("", key_of(found[0]), "", found[0].startswith("("), bool(found["word"]))
    if before:
        last = before[-1].steps[-1]
        is_alike = series_of(step.key) & series_of(last.key) and step.is_ordinal == last.is_ordinal
        if (found["letter"] or found["word"]) and not (is_alike or is_letter_of_item(text, found, last, joiner)):
            return None
        if joiner == "in" or (joiner == "of" and found[0][-1].isdigit()):
            return None
        if not joiner and found[0][-1] != ")" and not (last.is_ordinal and grammar.words.get("number_first")):
            return None
    deeper, end = deeper_at(grammar, text, found.end(), limit, step)
    return Element(start, end, joiner, (step, *deeper))


def is_letter_of_item(text: str, found: re.Match[str], last: Step, joiner: str) -> bool:
    """As the "a" in "art. 5º, II, a, da Lei"."""
    return joiner == "," and "I" in series_of(last.key) and bool(CLOSED.match(text, found.end()))


def deeper_at(grammar: Grammar, text: str, end: int, limit: int, above: Step) -> tuple[Path, int]:
    """The steps that follow a number with no label, and where they end."""
    steps: list[Step] = []
    while found := grammar.deeper.match(text, end, limit):
        numeral = found[1] or found[2]
        is_apart = found[0][0].isspace()
        if is_apart and grammar.phrase("determiners").match(text, found.end()):
            break  # an item of a list in the sentence: "under Section 5 (i) the Buyer shall"
        if grammar.phrase("number_first").match(text, found.end()):
            break
        steps.append(Step("", key_of(numeral), "", numeral.startswith("(")))
        end = found.end()
    return tuple(steps), end


def with_late_labels(grammar: Grammar, elements: list[Element]) -> list[Element]:
    """A label that follows a list of numbers belongs to each: "3 ja 4 §", "the first and second paragraphs"."""
    for index in reversed(range(len(elements) - 1)):
        own, following = elements[index : index + 2]
        step, labelled = own.steps[0], following.steps[0]
        if step.kind or not labelled.kind or following.joiner not in ("and", "through", ","):
            continue
        if (step.is_ordinal and labelled.is_ordinal) or grammar.role_of(labelled.label, ("number_first",)):
            elements[index] = own._replace(steps=(labelled._replace(key=step.key), *own.steps[1:]))
    return elements


def without_loose_end(grammar: Grammar, text: str, elements: list[Element]) -> list[Element]:
    """Drops the last numbers if they read as the sentence going on: "under Section 5(a), (b) the Seller may"."""
    has_plural = any(element.is_plural for element in elements)
    while len(elements) > 1 and not (last := elements[-1]).steps[0].kind:
        if CLOSED.match(text, last.end) or grammar.phrase("of", "nearby").match(text, last.end):
            break
        opens_phrase = last.steps[0].is_bracketed and grammar.phrase("determiners").match(text, last.end)
        is_loose_letter = last.end - last.start == 1 and text[last.start].islower() and last.joiner == ","
        if not (is_loose_letter or (not has_plural and (opens_phrase or is_item(last, elements[-2], text)))):
            break
        elements.pop()
    return elements


def is_item(last: Element, before: Element, text: str) -> bool:
    """Whether a number in brackets follows a comma, as the next item of a list in the sentence does."""
    return last.steps[0].is_bracketed and "," in text[before.end : last.start] and before.joiner != ","


def mentions_in(grammar: Grammar, text: str, stretches: Iterator[tuple[int, int]]) -> Iterator[list[Element]]:
    """The runs of citations in a text. None reaches out of its stretch."""
    small = text.replace("İ", "i").lower()  # the one letter whose small form is longer
    for done, limit in stretches:
        for anchor in grammar.anchor.finditer(small, done, limit):
            if anchor.start() >= done and (elements := mention_at(grammar, text, anchor.start(), done, limit)):
                done = elements[-1].end
                yield elements


def mention_at(grammar: Grammar, text: str, anchor: int, earliest: int, limit: int) -> list[Element]:
    """The run of citations that holds the word at `anchor`, or that stands right before it."""
    label = grammar.labelled.match(text, anchor, limit)
    if not (label or grammar.phrase("nearby", "number_first").match(text, anchor, limit)):
        return []
    if opening := grammar.opening.search(text, max(earliest, anchor - LONGEST_OPENING), anchor):
        elements = elements_at(grammar, text, opening.start(), limit)
        if elements and is_sure_opening(text, elements, anchor, bool(label)):
            return elements
    return elements_at(grammar, text, anchor, limit) if label and label["label"] else []


def is_sure_opening(text: str, elements: list[Element], anchor: int, has_label: bool) -> bool:
    """A number with no label opens a reference only by its form: "2° de l'article 5", "[37] above", "5.2 below"."""
    first = elements[0]
    if first.steps[0].kind:
        return elements[-1].end > anchor
    number = text[first.start : first.end]
    if not has_label:
        return number[0] in "([" or "1.1" in series_of(first.steps[0].key)
    holder = next((element for element in elements if element.steps[0].kind), None)
    if not (holder and holder.joiner == "of" and not number.isdigit()):
        return False
    return RANKS[holder.steps[0].kind] >= RANKS[PROVISIONS[0]]
