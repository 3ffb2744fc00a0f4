"""How a DOCX defines its lists: the start, format and pattern of each level."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from lexspan.readers.docx.elements import Element, Properties, attribute, by_attribute, child, is_on, value, whole
from lexspan.readers.docx.styles import Paragraph, Styles, run_properties

LEVELS = 9
LONGEST_PATTERN = 100


class Level(NamedTuple):
    form: str
    pattern: str  # such as "%1.%2", in which %1 stands for the count of the top level
    start: int = 1
    new_start: int | None = None  # to which its list sets it back
    style_id: str | None = None
    restarts_below: int = LEVELS  # it starts again after a paragraph whose depth is less than this
    is_legal: bool = False  # whether all its parts are in figures
    run: Properties = {}  # noqa: RUF012


class List(NamedTuple):
    id: str
    scheme: Hashable  # Word's abstract numbering. The lists of one scheme count on together.
    levels: list[Level]

    def depth_of(self, paragraph: Paragraph) -> int:
        """The paragraph's own, else that of the level which names its style, else its style's."""
        if "ilvl" not in paragraph.own and paragraph.style_id is not None:
            named = [level.style_id for level in self.levels]
            for style_id in paragraph.style.ids[:1] if "ilvl" in paragraph.properties else paragraph.style.ids:
                if style_id in named:
                    return named.index(style_id)
        return min(whole(attribute(paragraph.properties.get("ilvl")), 0), LEVELS - 1)


class Lists:
    def __init__(self, numbering: Element, styles: Styles) -> None:
        self._styles = styles
        self._elements = by_attribute(numbering, "num", "numId")
        self._schemes = by_attribute(numbering, "abstractNum", "abstractNumId")
        self._levels = {scheme: by_attribute(scheme, "lvl", "ilvl") for scheme in self._schemes.values()}
        self._named = {name.lower(): own for own in self._schemes.values() if (name := value(own, "name"))}
        self._list, self._level = cache(self._read_list), cache(level_of)

    def of(self, paragraph: Paragraph) -> List | None:
        return self._list(attribute(paragraph.properties.get("numId")))

    def named(self, name: str) -> List | None:
        """The list that a LISTNUM field names."""
        scheme = self._named.get(name.lower())
        return None if scheme is None else self._with_overrides("", scheme, {})

    def _read_list(self, key: str | None) -> List | None:
        if key is None or key == "0":
            return None
        own = self._elements.get(key)
        scheme = self._schemes.get(value(own, "abstractNumId"))
        if link := value(scheme, "numStyleLink"):  # it only points to the list style that holds the levels
            linked = self._elements.get(attribute(self._styles.named(link).paragraph.get("numId")))
            scheme = self._schemes.get(value(linked, "abstractNumId"), scheme)
        return None if scheme is None else self._with_overrides(key, scheme, by_attribute(own, "lvlOverride", "ilvl"))

    def _with_overrides(self, key: str, scheme: Element, overrides: dict[str | None, Element]) -> List:
        defined = self._levels[scheme]
        return List(key, scheme, [self._level(defined.get(str(at)), overrides.get(str(at))) for at in range(LEVELS)])


def level_of(defined: Element, override: Element) -> Level:
    level = child(override, "lvl")
    if level is None:
        level = defined
    new_start = value(override, "startOverride")
    return Level(
        form=value(level, "numFmt") or value(level, "AlternateContent", "Choice", "numFmt") or "decimal",
        pattern=(value(level, "lvlText") or "")[:LONGEST_PATTERN],
        start=whole(value(level, "start") or value(defined, "start"), 0),
        new_start=None if new_start is None else whole(new_start, 0),
        style_id=value(level, "pStyle"),
        restarts_below=whole(value(level, "lvlRestart"), LEVELS),
        is_legal=is_on(child(level, "isLgl")),
        run=run_properties(child(level, "rPr")),
    )
