"""What the elements around a text say of it."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexspan.readers.fonts import FONTS
from lexspan.readers.html.styles import Style
from lexspan.readers.html.tree import HEADINGS, classes_of, integer
from lexspan.text.block import BlockKind
from lexspan.text.parents import Item

EUR_LEX_HEADING = re.compile(r"(?:oj-)?(?:s?ti-art|ti-section-\d)|s?title-article-norm|title-(?:division|annex)-\d")
CONTENTS = {"toc", "table-of-contents", "doc-toc"}  # as an id, class or role
WHITE_SPACE = {"pre": "pre", "pre-wrap": "lines", "break-spaces": "lines", "pre-line": "lines", "normal": "normal"}
RAISED_CLASSES = {"super", "superscript", "oj-super"}  # EUR-Lex's, whose style sheet is not in the page
DEEPEST_HEADING = 9
FONT = re.compile(r"""(?i)(?<![\w-])font(?:-family)?\s*:[\s"']*+([^,;"']*)""")


class Context(NamedTuple):
    """What an element passes on to all the text in it."""

    kind: BlockKind | None = None
    level: int = 0
    note: str | None = None
    shift: str | None = None
    white_space: str = "normal"
    symbol_font: str = ""
    item: Item | None = None


def context_in(element: Element, style: Style, stands_alone: bool, around: Context) -> Context:
    context = around
    if stands_alone and around.kind != "contents":
        kind, level = kind_and_level(element)
        if kind:
            context = context._replace(kind=kind, level=level)
    elif not stands_alone and (shift := shift_of(element, style)):
        context = context._replace(shift=shift)
    white_space = style.get("white-space", "pre" if element.tag in ("pre", "textarea") else "")
    if white_space in WHITE_SPACE:
        context = context._replace(white_space=WHITE_SPACE[white_space])
    if font := font_of(element):
        context = context._replace(symbol_font=font if font in FONTS else "")
    return context


def kind_and_level(element: Element) -> tuple[BlockKind | None, int]:
    if element.tag in HEADINGS:
        return "heading", HEADINGS[element.tag]
    role, classes = element.get("role"), classes_of(element)
    if role == "heading":
        return "heading", min(max(integer(element.get("aria-level"), 2), 1), DEEPEST_HEADING)
    if classes and EUR_LEX_HEADING.fullmatch(classes[0]):
        return "heading", 0
    return (None if CONTENTS.isdisjoint((element.get("id"), role, *classes)) else "contents"), 0


def shift_of(element: Element, style: Style) -> str | None:
    """Whether it is a "super" or "sub" script."""
    stated = style.get("vertical-align")
    if element.tag == "sup" or stated == "super" or not RAISED_CLASSES.isdisjoint(classes_of(element)):
        return "super"
    return "sub" if element.tag == "sub" or stated == "sub" else None


def font_of(element: Element) -> str:
    """The first that it names itself, as pages saved from Word do for each symbol."""
    inline = element.get("style")
    found = FONT.search(inline) if inline else None
    return (found[1] if found else element.get("face", "").partition(",")[0]).strip().lower()
