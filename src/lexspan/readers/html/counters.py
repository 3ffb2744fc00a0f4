"""Works out the numbers that a browser shows before list items, and those that a style sheet counts."""

import re
from collections import defaultdict
from dataclasses import dataclass
from string import ascii_lowercase
from xml.etree.ElementTree import Element

import tinycss2

from lexspan.readers.html.sheets import LONGEST_VALUE
from lexspan.readers.html.styles import Style, Styles
from lexspan.readers.html.tree import classes_of, integer
from lexspan.text.numerals import spelt
from lexspan.text.parents import Item
from lexspan.text.warnings import DocumentWarning

LISTS = ("ol", "ul", "menu", "dir")
TYPES = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
ALPHABETS = {"lower-alpha": ascii_lowercase, "lower-latin": ascii_lowercase, "lower-greek": "αβγδεζηθικλμνξοπρστυφχψω"}
ALPHABETS |= {"upper-alpha": ascii_lowercase.upper(), "upper-latin": ascii_lowercase.upper()}
NO_NUMBER = ("none", "disc", "circle", "square")
NO_SERIES = re.compile(r"""url\([^)]*\)?|\b(?:inside|outside|inherit|initial|unset|revert)\b""")
CHANGE = re.compile(r"([A-Za-z_][\w-]*)(?:\s+([-+]?\d{1,9}))?")
MOST_PARTS = 9  # of a number such as 1.2.3


@dataclass(eq=False)
class Count:
    depth: int  # of the element that started it; it ends with that one's parent
    value: int
    item: Item | None = None  # the latest that it numbered
    reset_by: Item | None = None


@dataclass(eq=False)
class List:
    series: str
    last: int
    step: int
    is_unsure: bool  # whether a linked style sheet may well number it otherwise
    item: Item | None = None  # its latest


class Counters:
    def __init__(self, warnings: list[DocumentWarning]) -> None:
        self._warnings = warnings
        self.lists: list[List] = []  # that are open
        self._counts: defaultdict[str, list[Count]] = defaultdict(list)
        self._started: list[str] = []  # the names of all those counts, in the order of their starts
        self._shown: list[Count] = []  # in the current element's number
        self._reset: list[Count] = []  # by the current element

    def open_list(self, element: Element, styles: Styles) -> None:
        style, classes = styles.of(element), classes_of(element)
        own = TYPES.get(element.get("type", ""), "decimal") if element.tag == "ol" else "none"
        step = -1 if element.tag == "ol" and element.get("reversed") is not None else 1
        first = integer(element.get("start"), len(element.findall("li")) if step < 0 else 1)
        may_be_styled = styles.classes.isdisjoint(classes) if classes else bool(self.lists)
        is_unsure = styles.has_linked_sheet and may_be_styled and not (element.get("type") or "list-style" in style)
        self.lists.append(List(series_in(style, own), first - step, step, is_unsure))

    def next_item(self, element: Element, style: Style) -> str:
        if not self.lists or "list-item" not in style.get("display", "list-item"):
            return ""
        own = self.lists[-1]
        own.last = integer(element.get("value"), own.last + own.step)
        number = self._written(own.last, series_in(style, TYPES.get(element.get("type", ""), own.series)))
        return f"{number}." if number else ""

    def generated(self, element: Element, style: Style, depth: int) -> str:
        """Counts the element, and gives the number that its style puts before it."""
        self._shown, self._reset = [], []
        if not style:
            return ""
        self._count(style, "", depth)
        content = style.get("before content", "")
        if not content or style.get("before display") == "none":
            return ""
        self._count(style, "before ", depth + 1)
        if "counter" not in content and not (element.tag == "li" and "attr(" in content):
            return ""
        pieces = []
        for token in tinycss2.parse_component_value_list(content):
            if token.type == "string":
                pieces.append(token.value)
            elif token.type == "function":
                arguments = [own.value for own in token.arguments if own.type in ("ident", "string")]
                pieces.append(self._value_of(token.lower_name, arguments, element) if arguments else "")
        return " ".join("".join(pieces).split())

    def new_item(self, is_listed: bool, around: Item | None) -> Item:
        """The item of the element that was last counted. `is_listed` is whether that is an `li`."""
        lists = self.lists if is_listed else []
        outer = around
        if len(lists) > 1 and (before := lists[-2].item) and before.outer is around:
            outer = before  # editors put a sublist after its item, and not in it
        if self._shown and len(lists) < 2:
            # The item whose count its number repeats, as "2.1" does, or else the one that reset its count.
            stated = self._shown[-2].item if len(self._shown) > 1 else self._shown[-1].reset_by
            outer = stated if stated and stated.level < MOST_PARTS else outer
        list_name = outer.list_name if outer else self._shown[-1] if self._shown else lists[0] if lists else None
        item = Item(list_name, max(len(lists), outer.level + 1 if outer else 1), outer)
        if lists:
            lists[-1].item = item
        if self._shown:
            self._shown[-1].item = item
        for count in self._reset:
            count.reset_by = None if count in self._shown else item
        return item

    def leave(self, depth: int) -> None:
        while self._started and self._counts[self._started[-1]][-1].depth > depth:
            self._counts[self._started.pop()].pop()

    def _count(self, style: Style, prefix: str, depth: int) -> None:
        for change in ("counter-reset", "counter-increment", "counter-set"):
            for name, figures in CHANGE.findall(style.get(prefix + change, "")):
                counts = self._counts[name]
                if not counts or (change == "counter-reset" and counts[-1].depth < depth):
                    counts.append(Count(depth, 0))
                    self._started.append(name)
                if change == "counter-increment":
                    counts[-1].value += integer(figures, 1)
                else:
                    counts[-1].value, counts[-1].reset_by = integer(figures, 0), None
                    self._reset.append(counts[-1])

    def _value_of(self, function: str, arguments: list[str], element: Element) -> str:
        name, *rest = arguments
        if function == "attr":
            return element.get(name.lower(), "")[:LONGEST_VALUE]
        counts = self._counts[name][-MOST_PARTS if function == "counters" else -1 :]
        self._shown += counts
        values = [count.value for count in counts] or [0]
        if name == "list-item" and self.lists:
            values = [own.last for own in self.lists[-MOST_PARTS:]]
        if function == "counters" and rest:
            return rest[0].join(self._written(value, rest[1] if rest[1:] else "decimal") for value in values)
        return self._written(values[-1], rest[0] if rest else "decimal") if function == "counter" else ""

    def _written(self, number: int, series: str) -> str:
        if series in NO_NUMBER or series[:1] in "'\"":
            return ""
        if series in ALPHABETS:
            return in_letters(number, ALPHABETS[series]) or str(number)
        if series in ("lower-roman", "upper-roman"):
            return spelt(number, "i" if series == "lower-roman" else "I")
        if series not in ("decimal", "decimal-leading-zero"):
            self._warnings.append(
                DocumentWarning(f"numbers in the style {series[:40]!r} are written in figures", "uncertain_numbers")
            )
        return f"{number:02}" if series == "decimal-leading-zero" else str(number)


def series_in(style: Style, otherwise: str) -> str:
    words = NO_SERIES.sub("", style.get("list-style", "")).split()
    return next((word for word in words if word != "none"), "none") if words else otherwise


def in_letters(number: int, alphabet: str) -> str:
    """After z a browser counts aa, ab, where Word counts aa, bb."""
    letters = ""
    while number > 0:
        number, place = divmod(number - 1, len(alphabet))
        letters = alphabet[place] + letters
    return letters
