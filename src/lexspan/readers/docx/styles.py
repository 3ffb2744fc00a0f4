"""What a paragraph or a run inherits from its styles."""

import re
from functools import cache
from typing import NamedTuple

from lexspan.readers.docx.elements import (
    Element,
    Properties,
    attribute,
    by_attribute,
    child,
    is_on,
    properties_in,
    value,
    whole,
)
from lexspan.text.block import BlockKind

LONGEST_CHAIN = 20  # of styles that are based on one another
BODY_TEXT = 9  # the outline level of what is no heading
TOGGLES = ("vanish", "strike", "caps")  # set by both a paragraph's and a run's style, they are off


class Style(NamedTuple):
    ids: list[str]  # its own, then those that it is based on
    name: str
    paragraph: Properties  # with those inside `numPr`
    run: Properties


class Styles:
    def __init__(self, styles: Element) -> None:
        self._elements = by_attribute(styles, "style", "styleId")
        self._defaults = child(styles, "docDefaults")
        self._default_id = None
        for key, style in self._elements.items():
            if attribute(style, "type") in ("paragraph", None) and attribute(style, "default") in ("1", "true", "on"):
                self._default_id = key
        self.named = cache(self._resolve)
        self._inherited_by_run = cache(self._inherit)
        self._paragraph_defaults = paragraph_properties(child(self._defaults, "pPrDefault", "pPr"))

    def _resolve(self, key: str | None) -> Style:
        style = Style([], (value(self._elements.get(key), "name") or key or "").lower(), {}, {})
        while key is not None and key in self._elements and len(style.ids) < LONGEST_CHAIN:
            style.ids.append(key)
            key = value(self._elements[key], "basedOn")
        for own in reversed(style.ids):
            style.paragraph.update(paragraph_properties(child(self._elements[own], "pPr")))
            style.run.update(run_properties(child(self._elements[own], "rPr")))
        return style

    def _inherit(self, paragraph_style: str | None, run_style: str | None) -> Properties:
        outer, inner = self.named(paragraph_style).run, self.named(run_style).run
        inherited = run_properties(child(self._defaults, "rPrDefault", "rPr")) | outer | inner
        for toggle in TOGGLES:
            if is_on(outer.get(toggle)):
                inherited[toggle] = None if is_on(inner.get(toggle)) else outer[toggle]
        return inherited

    def paragraph(self, element: Element) -> "Paragraph":
        own = paragraph_properties(child(element, "pPr"))
        key = attribute(own.get("pStyle"))
        style = self.named(key if key in self._elements else self._default_id or key)
        properties = self._paragraph_defaults | style.paragraph | own
        style_id = style.ids[0] if style.ids else None
        return Paragraph(style_id, style, own, properties, self.run(style_id, own.get("rPr")))

    def run(self, paragraph_style: str | None, element: Element) -> Properties:
        own = run_properties(element)
        return self._inherited_by_run(paragraph_style, attribute(own.get("rStyle"))) | own


class Paragraph(NamedTuple):
    style_id: str | None
    style: Style
    own: Properties
    properties: Properties  # its own over those that it inherits
    mark: Properties  # of the ¶ at its end

    def kind_and_level(self) -> tuple[BlockKind | None, int]:
        if re.fullmatch(r"(?:toc|contents) ?[1-9]|table of (?:figures|authorities)", self.style.name):
            return "contents", 0
        found = re.fullmatch(r"heading ?([1-9])", self.style.name)
        outline_level = whole(attribute(self.properties.get("outlineLvl")), int(found[1]) - 1 if found else BODY_TEXT)
        if outline_level < BODY_TEXT:
            return "heading", outline_level + 1
        return ("heading" if self.style.name == "title" else None), 0


def paragraph_properties(element: Element) -> Properties:
    properties = properties_in(element)
    return properties | properties_in(properties.get("numPr"))


def run_properties(element: Element) -> Properties:
    """A font or language that is only for other scripts leaves the inherited one."""
    properties = properties_in(element)
    if "rFonts" in properties and not (font_in(properties) or attribute(properties["rFonts"], "asciiTheme")):
        del properties["rFonts"]
    if "lang" in properties and not attribute(properties["lang"]):
        del properties["lang"]
    return properties


def font_in(run: Properties) -> str:
    return attribute(run.get("rFonts"), "ascii") or attribute(run.get("rFonts"), "hAnsi") or ""


def is_hidden(run: Properties) -> bool:
    return is_on(run.get("vanish"))


def is_seen(run: Properties) -> bool:
    """Whether it is neither hidden nor struck."""
    return not (is_hidden(run) or is_on(run.get("strike")) or is_on(run.get("dstrike")))
