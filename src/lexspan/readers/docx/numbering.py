"""Works out the clause numbers that Word shows and does not store."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from lexspan.readers.docx.elements import (
    Element,
    Properties,
    attribute,
    by_attribute,
    child,
    is_on,
    value,
    whole,
)
from lexspan.readers.docx.formats import formatted
from lexspan.readers.docx.styles import Paragraph, Styles, font_in, is_hidden, run_properties
from lexspan.readers.fonts import BOXES, shown_in
from lexspan.text.parents import Item

LEVELS = 9
LONGEST_PATTERN = 100
BULLET = "•"


class Level(NamedTuple):
    start: int
    new_start: int | None  # which its list sets, for the first time that it uses the level
    form: str
    pattern: str
    style_id: str | None
    restarts_below: int  # it starts again after a paragraph whose depth is less than this
    is_legal: bool  # whether all its parts are in figures
    run: Properties


class List(NamedTuple):
    scheme: Element
    levels: list[Level]


class Number(NamedTuple):
    text: str
    item: Item


class Numbering:
    def __init__(self, numbering: Element, styles: Styles, warnings: list[str]) -> None:
        self._styles, self._warnings = styles, warnings
        self._elements = by_attribute(numbering, "num", "numId")
        self._schemes = by_attribute(numbering, "abstractNum", "abstractNumId")
        self._levels = {scheme: by_attribute(scheme, "lvl", "ilvl") for scheme in self._schemes.values()}
        self._list, self._level_of = cache(self._read_list), cache(level_of)
        self._counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)  # lists of one scheme count on together
        self._started: set[tuple[str | None, int]] = set()
        self._last: dict[Element, Item | None] = {}  # the last item of each scheme

    def next_for(self, paragraph: Paragraph) -> Number | None:
        """Counts the paragraph, and gives its number, if it shows one."""
        key = attribute(paragraph.properties.get("numId"))
        if (own := self._list(key)) is None:
            return None
        depth = depth_of(paragraph, own.levels)
        counts = self._counts[own.scheme]
        for at, level in enumerate(own.levels):
            if at > depth:
                if depth < level.restarts_below:
                    counts.pop(at, None)
                continue
            is_used = at == depth or at not in counts or f"%{at + 1}" in own.levels[depth].pattern
            if is_used and level.new_start is not None and (key, at) not in self._started:
                counts[at] = level.new_start
                self._started.add((key, at))
            elif at not in counts:
                counts[at] = level.start
            elif at == depth:
                counts[at] += 1
        text = self._shown(own.levels, depth, counts, paragraph.mark)
        outer = self._last.get(own.scheme)
        while outer and outer.level > depth:
            outer = outer.outer
        item = self._last[own.scheme] = Item(own.scheme, depth + 1, outer)
        return Number(text, item) if text else None

    def _read_list(self, key: str | None) -> List | None:
        if key in (None, "0"):
            return None
        own = self._elements.get(key)
        scheme = self._schemes.get(value(own, "abstractNumId"))
        if link := value(scheme, "numStyleLink"):  # it only points to the list style that holds the levels
            linked = self._elements.get(attribute(self._styles.named(link).paragraph.get("numId")))
            scheme = self._schemes.get(value(linked, "abstractNumId"), scheme)
        if scheme is None:
            return None
        defined, overrides = self._levels[scheme], by_attribute(own, "lvlOverride", "ilvl")
        return List(scheme, [self._level_of(defined.get(str(at)), overrides.get(str(at))) for at in range(LEVELS)])

    def _shown(self, levels: list[Level], depth: int, counts: dict[int, int], mark: Properties) -> str:
        own = levels[depth]
        if is_hidden(own.run):
            return ""
        if own.form == "bullet":
            symbol = shown_in(font_in(own.run), own.pattern).strip()
            return symbol if symbol in ("", *BOXES) else BULLET
        run = mark | own.run
        language = attribute(run.get("lang")) or "en"

        def part(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            form = levels[at].form
            if form == "bullet" or (own.is_legal and form not in ("none", "decimalZero")):
                form = "decimal"
            return formatted(counts.get(at, levels[at].start), form, language, self._warnings)

        text = re.sub(r"%([1-9])", part, own.pattern).strip()
        return text.upper() if is_on(own.run.get("caps")) else text


def level_of(defined: Element, override: Element) -> Level:
    level = child(override, "lvl")
    if level is None:
        level = defined
    new_start = value(override, "startOverride")
    return Level(
        start=whole(value(level, "start") or value(defined, "start"), 0),
        new_start=None if new_start is None else whole(new_start, 0),
        form=value(level, "numFmt") or value(level, "AlternateContent", "Choice", "numFmt") or "decimal",
        pattern=(value(level, "lvlText") or "")[:LONGEST_PATTERN],
        style_id=value(level, "pStyle"),
        restarts_below=whole(value(level, "lvlRestart"), LEVELS),
        is_legal=is_on(child(level, "isLgl")),
        run=run_properties(child(level, "rPr")),
    )


def depth_of(paragraph: Paragraph, levels: list[Level]) -> int:
    """Its own, else that of the level which names its style, else its style's."""
    if "ilvl" not in paragraph.own and paragraph.style_id is not None:
        named = [level.style_id for level in levels]
        for style_id in paragraph.style.ids[:1] if "ilvl" in paragraph.properties else paragraph.style.ids:
            if style_id in named:
                return named.index(style_id)
    return min(whole(attribute(paragraph.properties.get("ilvl")), 0), LEVELS - 1)
