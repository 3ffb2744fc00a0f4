"""Tells where a browser parts text that the page writes with no space between."""

from itertools import pairwise
from xml.etree.ElementTree import Element

from lexspan.readers.html.styles import Style, Styles
from lexspan.readers.html.tree import BLOCKS, HEADINGS, classes_of, own_texts
from lexspan.text.markers import only_marker

BLOCK_DISPLAYS = ("block", "flex", "grid", "list-item", "table", "table-row", "table-caption", "flow-root")
SHORTEST_LINE = 4  # characters of a line of a title; fewer may be an initial or the end of a word
LONGEST_MARKER = 30


def is_block(element: Element, style: Style) -> bool:
    if (display := style.get("display")) is None:
        return element.tag in BLOCKS
    return display in BLOCK_DISPLAYS or (element.tag in BLOCKS and (display != "inline" or element.tag == "li"))


def parted_children(parent: Element, styles: Styles) -> set[Element]:
    """Those after which a space belongs."""
    if styles.of(parent).get("display") in ("flex", "inline-flex", "grid", "inline-grid", "table-row"):
        return set(parent)
    if parent.find("span") is None:
        return set()
    spans = [own for own in parent if is_styled_elsewhere(own, styles)]
    if not spans:
        return set()
    parted = set()
    if spans[0] is parent[0] and not (parent.text or "").strip() and is_marker(spans[0], parent):
        parted.add(spans[0])
    if parent.tag in HEADINGS and not any(map(str.strip, own_texts(parent))):
        parted |= {first for first, second in pairwise(spans) if are_lines(first, second)}
    return parted


def is_styled_elsewhere(element: Element, styles: Styles) -> bool:
    """Whether it is a span whose class is in a linked style sheet, which may well make it a block."""
    if element.tag != "span" or element.get("style"):
        return False
    return bool(classes := classes_of(element)) and styles.classes.isdisjoint(classes)


def is_marker(span: Element, parent: Element) -> bool:
    text = (span.text or "").strip()
    if len(span) or len(text) > LONGEST_MARKER or not (marker := only_marker(text)):
        return False
    following = span.tail or (parent[1].text if len(parent) > 1 else None) or ""
    return (following[:1].isupper() and following[1:2] != ".") or (")" in marker.frame and following[:1].isalpha())


def are_lines(first: Element, second: Element) -> bool:
    is_long = all(len((own.text or "").strip()) >= SHORTEST_LINE for own in (first, second))
    return is_long and classes_of(first) != classes_of(second) and (second.text or " ")[0] not in ",.;:)’'"
