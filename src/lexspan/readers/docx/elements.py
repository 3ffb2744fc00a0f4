"""Looks into Word's XML, in whichever of its namespaces."""

import re
from itertools import islice
from typing import Any

Element = Any  # lxml's, or None for one that is absent
Properties = dict[str, Element]  # by their tags
MOST_PROPERTIES = 100  # far more than Word has


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def child(element: Element, *path: str) -> Element:
    for tag in path:
        if element is None:
            break
        element = next(element.iterchildren("{*}" + tag), None)
    return element


def attribute(element: Element, name: str = "val") -> str | None:
    if element is None:
        return None
    namespace, brace, _ = element.tag.rpartition("}")
    found: str | None = element.get(namespace + brace + name)
    return found


def value(element: Element, *path: str) -> str | None:
    return attribute(child(element, *path))


def properties_in(element: Element) -> Properties:
    return {} if element is None else {tag_of(own): own for own in islice(element, MOST_PROPERTIES)}


def by_attribute(parent: Element, tag: str, name: str) -> dict[str | None, Element]:
    return {} if parent is None else {attribute(own, name): own for own in parent.iterchildren("{*}" + tag)}


def is_on(switch: Element) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def whole(figures: str | None, otherwise: int) -> int:
    return int(figures) if figures and re.fullmatch(r"\d{1,9}", figures) else otherwise
