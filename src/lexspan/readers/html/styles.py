"""Works out each element's style, from its own and from the page's embedded style sheets."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2

from lexspan.readers.flow import walk
from lexspan.readers.html.sheets import MENTION, Declaration, Rule, declarations_in, is_for_a_wide_screen, rules_in
from lexspan.readers.html.tree import NO_TEXT, classes_of
from lexspan.text.warnings import DocumentWarning

Style = dict[str, str]  # the properties of its ::before have "before " in front
Matches = dict[Element, list[tuple[str, Declaration]]]  # each with its prefix, the weakest first
STEPS_AN_ELEMENT = 300  # of matching, on average; a page that needs more would take time out of proportion
SIBLINGS_A_STEP = 20
NAME = re.compile(r"\.((?:[\w-]|\\[^\da-fA-F])+)")


class TooIntricateError(Exception):
    pass


class Styles:
    def __init__(self, root: Element, warnings: list[DocumentWarning]) -> None:
        self._styles: dict[Element, Style] = {}
        self._inline = cache(declarations_in)
        sheets = [own.text or "" for own in sheets_in(root)]
        self.classes = {name for sheet in sheets for name in NAME.findall(sheet)}  # that the sheets know
        self.has_linked_sheet = any("stylesheet" in link.get("rel", "").lower() for link in root.iter("link"))
        matched = affordable_matches(root, sheets, warnings)
        for element in root.iter():
            declared = matched.get(element, [])
            if (inline := element.get("style")) and MENTION.search(inline.lower()):
                declared += [("", own) for own in self._inline_declarations(inline)]
            if declared:
                declared.sort(key=lambda pair: pair[1].is_important)
                self._styles[element] = {prefix + own.name: own.value for prefix, own in declared}

    def _inline_declarations(self, inline: str) -> list[Declaration]:
        try:
            return self._inline(inline)
        except RecursionError:  # brackets in their hundreds, which no valid value has
            return []

    def of(self, element: Element) -> Style:
        return self._styles.get(element) or {}


def sheets_in(root: Element) -> list[Element]:
    sheets = []

    def visit(element: Element) -> Element | None:
        if element.tag == "style" and is_for_a_wide_screen(element.get("media", "")):
            sheets.append(element)
        return None if element.tag in NO_TEXT else element

    if root.find(".//style") is not None:
        walk(root, visit)
    return sheets


def affordable_matches(root: Element, sheets: list[str], warnings: list[DocumentWarning]) -> Matches:
    """Of all the rules, else of the quick ones, else of none."""
    for with_slow_rules in True, False:
        try:
            rules = [rule for sheet in sheets for rule in rules_in(sheet)]
            return matches(root, [rule for rule in rules if with_slow_rules or not is_slow(rule)])
        except (TooIntricateError, RecursionError):
            message = "its style sheets are too intricate to apply in full, so text that they hide may be read too"
            warnings.append(DocumentWarning(message, "hidden_text"))
    return {}


def is_slow(rule: Rule) -> bool:
    """Whether a test of it may scan all of an element's siblings or descendants."""
    return bool(re.search(r":has\(|-of-type| of ", rule.selectors))


def matches(root: Element, rules: list[Rule]) -> Matches:
    if not rules:
        return {}
    steps_left = STEPS_AN_ELEMENT * (1000 + sum(1 for _ in root.iter()))

    scans_siblings = any(map(is_slow, rules))

    def step(count: int = 1) -> None:
        nonlocal steps_left
        steps_left -= count
        if steps_left < 0:
            raise TooIntricateError

    class Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
        """Counts its steps, and keeps no lists of ancestors and earlier siblings, which would take quadratic memory."""

        ancestors = property(lambda self: chain_of(self, "parent", step))
        previous_siblings = property(lambda self: chain_of(self, "previous", step))

        def iter_children(self) -> Iterator[Any]:
            for child in super().iter_children():
                step()
                yield child

        @property
        def etree_siblings(self) -> list[Element]:
            step(scans_siblings * len(self._siblings) // SIBLINGS_A_STEP)
            return self._siblings

        @etree_siblings.setter
        def etree_siblings(self, siblings: list[Element]) -> None:
            self._siblings = siblings

    matcher = matcher_for(rules, root, step)
    matched: Matches = {}

    def visit(wrapper: Any) -> Iterator[Any] | None:
        if found := matcher.match(wrapper):
            found.sort(key=lambda match: not match[3].is_layered)
            own = matched[wrapper.etree_element] = []
            for _, _, pseudo_element, rule in found:
                own += [("before " if pseudo_element else "", declaration) for declaration in rule.declarations]
        return wrapper.iter_children() if len(wrapper.etree_element) else None

    walk(Wrapper.from_html_root(root), visit)
    return matched


def chain_of(wrapper: Any, link: str, step: Callable[[], None]) -> Iterator[Any]:
    while (wrapper := getattr(wrapper, link)) is not None:
        step()
        yield wrapper


def matcher_for(rules: list[Rule], root: Element, step: Callable[[], None]) -> Any:
    def counted(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
        def counted_test(wrapper: Any) -> bool:
            step()
            return test(wrapper)

        return counted_test

    used = {name for element in root.iter() for name in classes_of(element)}
    matcher = cssselect2.Matcher()
    for rule in rules:
        for selector in selectors_of(rule, used):
            if selector.pseudo_element in (None, "before", "marker"):
                selector.test = counted(selector.test)
                matcher.add_selector(selector, rule)
    return matcher


def selectors_of(rule: Rule, used_classes: set[str]) -> list[Any]:
    """None of a rule that is only for classes which the page lacks, as compiling is slow."""
    is_plain = not re.search(r"[(\[\\]", rule.selectors)
    if is_plain and not any(used_classes.issuperset(NAME.findall(own)) for own in rule.selectors.split(",")):
        return []
    try:
        return list(cssselect2.compile_selector_list(rule.selectors))
    except (cssselect2.SelectorError, SyntaxError, MemoryError):  # the last two from Python's compiler, if it is huge
        return []
