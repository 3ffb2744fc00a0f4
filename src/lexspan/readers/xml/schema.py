"""What a format's table can say of an element, and the means to prepare a tree where a table is not enough."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Literal
from xml.etree.ElementTree import Element

from lexspan.text.markers import marker_at

Role = Literal[
    "skip",  # metadata, page furniture and deleted text
    "elsewhere",  # stands for text that is in another file
    "block",  # holds blocks
    "text",  # a paragraph: it holds running text
    "inline",
    "spaced",  # inline, with a space on each side
    "lead",  # opens a line on which the next block goes on, as a defined term does
    "break",
    "super",
    "sub",
    "math",
    "unit",  # of the outline, if it has a number or a heading
    "entry",  # the same, but if it has neither, as a definition may, the numbers within it cannot be cited
    "addition",  # the same, for an annex or a separate opinion
    "paragraph",  # a unit that is a judgment's main paragraph
    "uncited",  # a unit whose number is not for citing
    "wrapper",  # its children count as its parent's
    "number",  # its unit's text follows on the same line
    "label",  # a number that stands over its unit's text, as "Article 6" does
    "heading",
    "aside",  # a block that holds no units, whatever its markup
    "quoted",  # the same within a line
    "contents",
    "note",  # a footnote that stands where its mark belongs
    "stored note",  # one that a reference leads to
    "reference",
    "table",
    "row",
    "cell",
]
# The attributes that preparing may set. No file can, as they are no XML names.
ROLE, BEFORE, AFTER, GAP = "@role", "@before", "@after", "@gap"
LONGEST_HEAD = 200  # characters that are looked at of a number, or of a title that may hold one
SPACES = re.compile(r"\s+")
COMMON: dict[Role, str] = {
    "inline": "a b i u em strong span",
    "text": "p caption",
    "break": "br",
    "super": "sup",
    "sub": "sub",
    "math": "math",
    "table": "table",
    "row": "tr row",
    "cell": "td th entry",
}


@dataclass
class Schema:
    """A format of legal XML.

    Attributes:
        is_root: Whether a root's tag and namespace are this format's.
        elements: The tags that have each role. "a/b" is a `b` within an `a`, and goes before a plain "b".
        prepare: Writes into a tree what the format leaves to its stylesheet, and nests what it leaves flat.
        signs: Tags of which a file must have one, where the root's tag is too common a word to tell.
    """

    name: str
    is_root: Callable[[str, str], bool]
    elements: dict[Role, str]
    prepare: Callable[[Element], None]
    signs: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self._roles = {tag: role for own in (COMMON, self.elements) for role in own for tag in own[role].split()}

    def role_of(self, element: Element, parent_tag: str = "") -> str | None:
        if element.tag.startswith("?"):
            return "skip"
        return element.get(ROLE) or self._roles.get(f"{parent_tag}/{element.tag}") or self._roles.get(element.tag)


def assign(element: Element, role: Role) -> Element:
    element.set(ROLE, role)
    return element


def made(role: Role, text: str = "", children: Iterable[Element] = ()) -> Element:
    element = Element("@made", {ROLE: role})
    element.text = text
    element.extend(list(children))
    return element


def enclose(element: Element, before: str, after: str) -> None:
    """The marks touch its first and its last word, in whichever blocks these are."""
    element.attrib |= {BEFORE: before, AFTER: after}


def opening_of(element: Element) -> str:
    """The start of its text, with single spaces."""
    opening = ""
    for text in element.itertext():
        opening = SPACES.sub(" ", opening + text).lstrip()
        if len(opening) >= LONGEST_HEAD:
            break
    return opening[:LONGEST_HEAD].rstrip()


def first_with_text(element: Element) -> Element | None:
    """The element, itself or within it, whose own text opens it."""
    for own in islice(element.iter(), 20):
        if (own.text or "").strip():
            return own
        if not len(own) and own is not element and (own.tail or "").strip():
            break
    return None


def cut_opening(element: Element, opening: str) -> bool:
    """Removes the words with which its text opens, if it does open with them."""
    first = first_with_text(element)
    if first is None or not (text := (first.text or "").lstrip()).startswith(opening):
        return False
    first.text = text.removeprefix(opening)
    return True


def head_from(title: Element) -> list[Element]:
    """The number and heading in a title that the markup leaves whole, as in "PART A Fees"."""
    opening = opening_of(title)
    marker = marker_at(opening)
    if marker and marker.division:
        if marker.end >= len(opening):
            return [assign(title, "label")]
        if cut_opening(title, opening[: marker.text_start].rstrip()):
            return [made("label", opening[: marker.text_start]), assign(title, "heading")]
    return [assign(title, "heading")]


def nested(pieces: Iterable[tuple[int | None, Element]]) -> list[Element]:
    """Puts flat elements into the divisions that they follow. A division has a level from 1; the others have None."""
    top: list[Element] = []
    divisions: list[tuple[int, Element]] = []
    for level, element in pieces:
        while level is not None and divisions and divisions[-1][0] >= level:
            divisions.pop()
        (divisions[-1][1] if divisions else top).append(element)
        if level:
            divisions.append((level, element))
    return top


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def write_fractions(root: Element, above: str, below: str) -> None:
    for element in root.iter():
        if element.tag in (above, below):
            is_term = len(element) == 0 and opening_of(element).isalnum()
            opening, closing = ("", "") if is_term else ("(", ")")
            enclose(assign(element, "inline"), opening, f"{closing}/" if element.tag == above else closing)
