"""Works out the clause numbers that Word shows and does not store."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lexspan.documents.flow import numeral

Element = Any  # lxml's
SERIES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
LEVELS = 9
LONGEST_CHAIN = 20  # of styles that are based on one another
LONGEST_PATTERN = 100


def attribute(element: Element, path: str, name: str = "val") -> str | None:
    """Of the first element at a path, in whichever of Word's namespaces."""
    found = None if element is None else element.find(re.sub(r"(\w+)", r"{*}\1", path))
    return None if found is None else found.get(f"{str(found.tag).rpartition('}')[0]}}}{name}")


def by_attribute(parent: Element, tag: str, name: str) -> dict[str | None, Element]:
    return {} if parent is None else {attribute(x, ".", name): x for x in parent.iterfind(f"{{*}}{tag}")}


def whole(value: str | None, otherwise: int) -> int:
    return int(value) if value and re.fullmatch(r"\d{1,9}", value) else otherwise


class Numbering:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self._styles = by_attribute(styles, "style", "styleId")
        self._lists = by_attribute(numbering, "num", "numId")
        self._schemes = by_attribute(numbering, "abstractNum", "abstractNumId")
        self._counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)  # lists of one scheme count on together
        self._restarted: set[tuple[Element, int]] = set()

    def next_for(self, paragraph: Element) -> str:
        """Counts the paragraph, and gives its number, if it has one."""
        sources = [paragraph, *self._styles_of(paragraph)]
        own = self._lists.get(first(sources, "pPr/numPr/numId"))
        if own is None or (scheme := self._scheme_of(own)) is None:
            return ""
        overrides, defined = by_attribute(own, "lvlOverride", "ilvl"), by_attribute(scheme, "lvl", "ilvl")
        defined |= {key: level for key, x in overrides.items() if (level := x.find("{*}lvl")) is not None}
        levels = [defined.get(str(depth)) for depth in range(LEVELS)]
        styles = {attribute(style, ".", "styleId") for style in sources[1:2]}
        linked = next((depth for depth, level in enumerate(levels) if attribute(level, "pStyle") in styles), None)
        given = first(sources if linked is None else sources[:1], "pPr/numPr/ilvl")
        depth = min(whole(given, linked or 0), LEVELS - 1)

        counts = self._counts[scheme]
        for above in range(depth):
            counts.setdefault(above, whole(attribute(levels[above], "start"), 0))
        counts[depth] = counts[depth] + 1 if depth in counts else whole(attribute(levels[depth], "start"), 0)
        if (own, depth) not in self._restarted:
            self._restarted.add((own, depth))
            counts[depth] = whole(attribute(overrides.get(str(depth)), "startOverride"), counts[depth])
        for below in range(depth + 1, LEVELS):
            if depth < whole(attribute(levels[below], "lvlRestart"), LEVELS):
                counts.pop(below, None)
        return shown(levels, depth, counts)

    def _styles_of(self, paragraph: Element) -> Iterator[Element]:
        name = attribute(paragraph, "pPr/pStyle")
        for _ in range(LONGEST_CHAIN):
            if name not in self._styles:
                return
            yield self._styles[name]
            name = attribute(self._styles[name], "basedOn")

    def _scheme_of(self, own: Element) -> Element:
        """A scheme may only point to the list style that holds the levels."""
        scheme = self._schemes.get(attribute(own, "abstractNumId"))
        linked = self._lists.get(attribute(self._styles.get(attribute(scheme, "numStyleLink")), "pPr/numPr/numId"))
        return scheme if linked is None else self._schemes.get(attribute(linked, "abstractNumId"))


def first(elements: list[Element], path: str) -> str | None:
    return next((value for element in elements if (value := attribute(element, path)) is not None), None)


def shown(levels: list[Element], depth: int, counts: dict[int, int]) -> str:
    if attribute(levels[depth], "numFmt") == "bullet":
        return "•"

    def part(match: re.Match[str]) -> str:
        form, count = attribute(levels[int(match[1]) - 1], "numFmt"), counts.get(int(match[1]) - 1, 0)
        if form in ("none", "decimalZero"):
            return f"{count:02}" * (form != "none")
        return numeral(count, "1" if levels[depth].find("{*}isLgl") is not None else SERIES.get(form or "", "1"))

    return re.sub(r"%([1-9])", part, (attribute(levels[depth], "lvlText") or "")[:LONGEST_PATTERN]).strip()
