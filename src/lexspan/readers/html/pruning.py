"""Takes out of a page what is not its text: what is hidden or struck, and the site around it."""

import re
from xml.etree.ElementTree import Element

from lexspan.languages.data import words_for
from lexspan.readers.flow import walk
from lexspan.readers.html.styles import Style, Styles
from lexspan.readers.html.tree import BLOCKS, HEADINGS, NO_TEXT, classes_of, own_texts, text_in
from lexspan.text.markers import marker_at
from lexspan.text.warnings import DocumentWarning

STRUCK = ("del", "s", "strike")
FRAMES = ("iframe", "frame", "object", "embed")
NAVIGATION = ("navigation", "search", "menu", "menubar", "toolbar", "tree")  # roles
MARGINS = {"header", "footer", "banner", "contentinfo", "site-header", "site-footer"}  # tags, roles, ids and classes
HOLDERS = ("header", "footer", "div")
CONTENT = ("main", "article", "section", "aside", "blockquote", "figure", "fieldset", "details")
LONGEST_MARGIN = 400  # characters outside links; a header or footer with more has something to say
MUCH_HIDDEN = 1000  # characters, or a tenth of the text
GAP = "gap"  # the tag of what is taken out


class Pruner:
    def __init__(self, root: Element, styles: Styles, warnings: list[DocumentWarning]) -> None:
        self._styles, self._warnings = styles, warnings
        self._has_main = any(root.find(path) is not None for path in (".//main", ".//article", ".//div[@role='main']"))
        self._titles = sum(1 for _ in root.iter("h1"))
        self._hidden = 0
        walk((root, False), self._visit)
        if self._hidden and self._hidden > min(MUCH_HIDDEN, len(text_in(root)) / 10):
            warnings.append(
                DocumentWarning(f"{self._hidden:,} characters that the page hides are left out", "hidden_text")
            )

    def _visit(self, place: tuple[Element, bool]) -> list[tuple[Element, bool]]:
        """Each element comes with whether it is in the page's content, where a header is the text's own."""
        parent, is_content = place
        is_prose: bool | None = None
        kept = []
        for element in parent:
            tag, style, role = element.tag, self._styles.of(element), element.get("role")
            is_out = tag in NO_TEXT or is_navigation(element) or is_struck(element, style)
            if not is_out and is_hidden(element, style):
                self._hidden += length_of_text(element)
                is_out = True
            elif tag in FRAMES:
                self._warnings.append(
                    DocumentWarning("it embeds another page or file, which is not read", "unread_part")
                )
                is_out = tag == "iframe"
            elif tag == "button" or role == "tab":
                if is_prose is None:
                    is_prose = parent.tag in HEADINGS or any(map(str.strip, own_texts(parent)))
                is_out = is_out or not (is_prose or is_title(element))
            is_margin = not (is_out or is_content) and tag in HOLDERS and names_a_margin(element)
            if is_out or (is_margin and self._is_the_sites(element)):
                take_out(element, style)
            elif len(element):
                kept.append((element, is_content or is_margin or tag in CONTENT or role in ("main", "article")))
        return kept

    def _is_the_sites(self, margin: Element) -> bool:
        """A document may have a header and a footer of its own, with its title or its signatures."""
        inside = list(margin.iter())
        links = [own for own in inside if own.tag == "a" and not own.get("href", "#").startswith(("#", "mailto:"))]
        linked = {own for link in links for own in link}
        titles = [own for own in inside if own.tag == "h1" and own not in linked and own.find("a") is None]
        if any(own.tag in ("main", "article") for own in inside) or 0 < self._titles == len(titles):
            return False
        length, in_links = length_of_text(margin), sum(len((own.text or "").strip()) for own in {*links, *linked})
        if length - in_links > LONGEST_MARGIN:
            return False
        has_menu = any(map(is_navigation, inside))
        text = text_in(margin).lower()
        has_copyright = any(sign in text for sign in ("©", *words_for("copyright")))
        if margin.get("role") in MARGINS or (self._has_main and (links or has_menu or has_copyright)):
            return True
        return bool(links) and (has_copyright or 2 * in_links >= length)


def is_navigation(element: Element) -> bool:
    if element.tag in ("ol", "ul"):
        names = (element.get(key, "").lower() for key in ("class", "id", "itemtype"))
        if any("breadcrumb" in name or "pagination" in name for name in names):
            return True
    return element.tag == "nav" or element.get("role") in NAVIGATION


def is_hidden(element: Element, style: Style) -> bool:
    if element.tag == "body":  # a script shows it once it has loaded
        return False
    is_closed = element.tag == "dialog" and element.get("open") is None
    if "display" not in style and (is_closed or element.get("hidden") not in (None, "until-found")):
        return True
    return style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse")


def is_struck(element: Element, style: Style) -> bool:
    return element.tag in STRUCK or "line-through" in style.get("text-decoration", "")


def is_title(button: Element) -> bool:
    """Of a clause that it unfolds."""
    if any(own.tag in HEADINGS for own in button):
        return True
    if button.get("role") == "tab" or not (label := (button.text or "").strip()):
        return False
    marker = marker_at(label)
    return bool(marker and (marker.frame or marker.division)) or bool(
        re.search("accordion|collaps", button.get("class", ""))
    )


def names_a_margin(element: Element) -> bool:
    return not MARGINS.isdisjoint((element.tag, element.get("role"), element.get("id"), *classes_of(element)))


def length_of_text(element: Element) -> int:
    for own in element.iter():
        if own.tag in NO_TEXT:
            take_out(own, {})
    return len(text_in(element))


def take_out(element: Element, style: Style) -> None:
    """What is only struck or invisible keeps its place: a cell its column, and a list item its number."""
    keeps_place = element.tag in BLOCKS and style.get("display") != "none" and element.get("hidden") is None
    del element[:]
    element.text = None
    if not keeps_place:
        element.tag = GAP
        element.attrib.clear()
    style.pop("before content", None)
