"""Finds a page's footnotes by the links that lead to them."""

import re
from collections import Counter
from itertools import islice
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from lexspan.readers.flow import LEVELLED
from lexspan.readers.html.contexts import shift_of
from lexspan.readers.html.styles import Styles
from lexspan.readers.html.tree import BLOCKS, HEADINGS, text_in

LABEL = re.compile(r"[(\[]? ?((?:FN|fn|n\.)? ?\*?\d{1,4}[a-z]?|[*†‡]{1,4}|[ivx]{1,5}|[a-z]) ?[)\]]?\.?")
NOTE_NAME = re.compile(r"(?i)note|ftn|edn|\bfn")
ARROWS_BACK = ("↩", "↩\ufe0e", "↩\ufe0f", "↑", "^")
LONGEST_OPENING = 200  # characters that are looked at of a note's text or names
LONGEST_MARK = 1000  # characters, with the white space that indents the source
MOST_IN_A_MARK = 5  # elements
NOTE_HOLDERS = ("p", "div", "li", "aside", "dd", "span", "sup", "small", "font", "b", "i")
MOST_AROUND_AN_ANCHOR = 5  # levels up to its note


class Notes:
    """A short link is a note's mark if the note links back, if a role says so, or if it is raised and leads to a note.

    Attributes:
        marks: The link to each note, with the name that it leads to.
        labels: The link back with which a note opens.
        starts: The element that holds each note, or else the anchor in its first block, with that name.
    """

    def __init__(self, root: Element, styles: Styles) -> None:
        self.marks: dict[Element, str] = {}
        self.labels: set[Element] = set()
        self.starts: dict[Element, str] = {}
        links = [link for link in root.iter("a") if link.get("href", "").startswith("#") and is_small(link)]
        if not links:
            return
        self._styles = styles
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._order = {element: place for place, element in enumerate(root.iter())}
        self._named = {name: own for own in reversed(self._order) for key in ("id", "name") if (name := own.get(key))}
        self._links_to = {self._target_of(link): link for link in links}
        around_links = {self._parents[link] for link in links}
        self._raised = {own for own in around_links if shift_of(own, styles.of(own)) == "super"}
        anchors = {}
        for link in links:
            label = text_in(link)
            if label in ARROWS_BACK:
                del link[:]
                link.text = None
            elif LABEL.fullmatch(label) and (anchor := self._anchor_for(link)) is not None:
                self.marks[link] = anchors[anchor] = link.attrib["href"]
        shared = Counter(holder for anchor in anchors for holder in self._ancestry(anchor))
        for anchor, name in anchors.items():
            holders = [own for own in self._around(anchor) if shared[own] == 1 and is_named_a_note(own)]
            self.starts[holders[-1] if holders else anchor] = name

    def _target_of(self, link: Element) -> Element | None:
        return self._named.get(unquote(link.attrib["href"][1:]))

    def _ancestry(self, element: Element) -> list[Element]:
        """It and its nearest ancestors."""
        chain = [element]
        while len(chain) < MOST_AROUND_AN_ANCHOR and chain[-1] in self._parents:
            chain.append(self._parents[chain[-1]])
        return chain

    def _around(self, anchor: Element) -> list[Element]:
        """It and the elements that open with it, any of which may be its note."""
        chain = [anchor]
        for parent in self._ancestry(anchor)[1:]:
            if (
                parent.tag not in NOTE_HOLDERS
                or parent[0] is not chain[-1]
                or len((parent.text or "")[:LONGEST_OPENING].strip()) > 1
            ):
                break
            chain.append(parent)
        return chain

    def _block_of(self, element: Element) -> Element:
        return next((own for own in self._ancestry(element) if own.tag in BLOCKS), element)

    def _anchor_for(self, link: Element) -> Element | None:
        anchor = self._target_of(link)
        if anchor is None or self._order[anchor] <= self._order[link]:
            return None
        block, parent = self._block_of(anchor), self._parents[link]
        if block.tag in HEADINGS or block is self._block_of(link):
            return None
        is_raised = any(shift_of(own, self._styles.of(own)) == "super" for own in link.iter()) or parent in self._raised
        is_named = any(map(is_named_a_note, self._around(anchor))) or bool(NOTE_NAME.search(link.attrib["href"]))
        back = self._links_to.get(link, self._links_to.get(parent))
        if back is not None and self._block_of(back) is block and numeral_in(back) == numeral_in(link):
            self.labels.add(back)
            is_mark = is_raised or is_named or follows_text(link, parent)
        elif is_raised:
            is_mark = is_named or back is not None or opens_with(block, numeral_in(link))
        else:
            is_mark = is_named and text_in(link).startswith("[")
        is_stated = link.get("role") == "doc-noteref" or "noteref" in link.get("epub:type", "")
        return anchor if is_mark or is_stated else None


def numeral_in(link: Element) -> str:
    return found[1] if (found := LABEL.fullmatch(text_in(link))) else ""


def opens_with(block: Element, numeral: str) -> bool:
    opening = "".join(text[:LONGEST_OPENING] for text in islice(block.itertext(), MOST_IN_A_MARK))
    found = LABEL.match(opening.lstrip())
    return found is not None and found[1] == numeral


def label_of(note: str) -> str | None:
    """The mark with which a note's text opens."""
    first = note.split(maxsplit=1)[0]
    return first if LABEL.fullmatch(first.translate(LEVELLED)) and not first.isalpha() else None


def is_small(link: Element) -> bool:
    has_few_elements = len(list(islice(link.iter(), MOST_IN_A_MARK + 1))) <= MOST_IN_A_MARK
    return has_few_elements and sum(map(len, link.itertext())) <= LONGEST_MARK


def follows_text(link: Element, parent: Element) -> bool:
    """Unlike the number of a line of contents."""
    return parent[0] is not link or bool((parent.text or "")[:LONGEST_OPENING].strip())


def is_named_a_note(element: Element) -> bool:
    return bool(
        NOTE_NAME.search(" ".join(element.get(key, "")[:LONGEST_OPENING] for key in ("id", "name", "class", "role")))
    )
