"""Counts the clause numbers that Word shows and does not store."""

import re
from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from lexspan.readers.docx.elements import Properties, attribute, is_on
from lexspan.readers.docx.formats import formatted
from lexspan.readers.docx.lists import Level, List
from lexspan.readers.docx.styles import font_in, is_hidden
from lexspan.readers.fonts import BOXES, shown_in
from lexspan.text.parents import Item
from lexspan.text.warnings import DocumentWarning

BULLET = "•"


class Number(NamedTuple):
    text: str  # empty if its level shows none
    list: List
    item: Item


class Numbering:
    def __init__(self, warnings: list[DocumentWarning]) -> None:
        self._warnings = warnings
        self._counts: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)  # by scheme and depth
        self._restarted: set[str] = set()  # the ids of lists
        self._last_items: dict[Hashable, Item] = {}  # by scheme
        self.last: Number | None = None  # that was no bullet
        self.is_interrupted = False  # whether a heading or a typed number has come since

    def next_in(self, own: List, depth: int, mark: Properties, start: int | None = None) -> Number:
        """`mark` has the properties of the paragraph's ¶, and `start` is a count that a field asks for.

        A list that overrides its starts restarts only once, and only the level of the paragraph at which it does.
        """
        counts, level = self._counts[own.scheme], own.levels[depth]
        if level.new_start is not None and own.id not in self._restarted:
            self._restarted.add(own.id)
            start = level.new_start if start is None else start
        counts_on = depth in counts and (start is None or start == counts[depth] + 1)
        if start is None:
            start = counts[depth] + 1 if counts_on else level.start
        counts[depth] = start
        for at, other in enumerate(own.levels):
            if at < depth:
                counts.setdefault(at, other.start)
            elif at > depth and depth < other.restarts_below:
                counts.pop(at, None)
        item = self._last_items[own.scheme] = Item(own.scheme, depth + 1, self._outer_item(own, depth, counts_on))
        number = Number(self._shown(own.levels, depth, counts, mark), own, item)
        if level.form != "bullet":
            self.last, self.is_interrupted = number, False
        return number

    def _outer_item(self, own: List, depth: int, counts_on: bool) -> Item | None:
        """The scheme's last item of a higher level, if it is sure to be the one meant.

        Authors borrow a scheme's sublevel for a sublist anywhere, also under a clause that is numbered otherwise. So a
        sublist that starts must follow on its scheme's own items, or else repeat its clause's number, as "4.1" does.
        """
        item, sibling = self._last_items.get(own.scheme), None
        while item and item.level > depth:
            item, sibling = item.outer, item
        repeats_outer = item is not None and f"%{item.level}" in own.levels[depth].pattern
        follows_on = not self.is_interrupted and (self.last is None or self.last.list.scheme == own.scheme)
        has_sibling = counts_on and sibling is not None and own.levels[depth].form != "bullet"
        return item if repeats_outer or follows_on or has_sibling else None

    def _shown(self, levels: list[Level], depth: int, counts: dict[int, int], mark: Properties) -> str:
        own = levels[depth]
        if is_hidden(own.run):
            return ""
        if own.form == "bullet":
            symbol = shown_in(font_in(own.run), own.pattern).strip()
            return symbol if symbol in ("", *BOXES) else BULLET
        language = attribute((mark | own.run).get("lang")) or "en"

        def part(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            form = levels[at].form
            if form == "bullet":
                return ""
            if own.is_legal and form not in ("none", "decimalZero"):
                form = "decimal"
            return formatted(counts.get(at, levels[at].start), form, language, self._warnings)

        text = re.sub(r"%([1-9])", part, own.pattern).strip()
        return text.upper() if is_on(own.run.get("caps")) else text
