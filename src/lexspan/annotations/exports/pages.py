"""Label Studio's tasks of HTML: the text that the annotator saw, and where each span lies in it."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from lexspan.annotations.exports.entries import Mark
from lexspan.files.records import whole

BLOCKS = re.compile("p|div|h[1-6r]|[ou]l|li|d[ldt]|t[rdh]|table|caption|pre|blockquote|section|article|header|footer")
UNSEEN = ("script", "style", "template", "title")
STEP = re.compile(r"(text\(\)|[a-z][a-z\d]*)(?:\[(\d{1,9})\])?")  # of an XPath, such as /p[2]/text()[1]


class Page:
    """The visible text of an HTML task, with a map from Label Studio's offsets to its own.

    Label Studio counts all characters of the text nodes, white space included, and one for each <br>.
    """

    def __init__(self, source: str) -> None:
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
        self._body = etree.fromstring(b"<body>" + source.encode(errors="replace"), parser).find("body")
        self._characters: list[str] = []
        self._positions: list[int] = []  # in our text, for each of Label Studio's offsets
        self._starts: dict[Any, int] = {}  # the offset of each element
        self._text_starts: dict[Any, list[int]] = {}  # and those of its own text nodes
        self._gap = ""  # white space that is due before the next visible character
        for event, element in etree.iterwalk(self._body, ("start", "end", "comment", "pi")):
            self._visit(event, element)
        self._positions.append(len(self._characters))
        self.text = "".join(self._characters)

    def mark(self, place: str, label: Any, value: dict[str, Any]) -> Mark:
        """Places a span by its XPaths, or else by its offsets in the whole page, or else by searching for its text."""
        stored = value.get("text") if isinstance(value.get("text"), str) else None
        for start, end in self._offsets_in(value):
            if start is not None and end is not None and 0 <= start < end < len(self._positions):
                start, end = self._positions[start], self._positions[end]
                found = self.text[start:end]
                if stored is None or re.sub(r"\s|\\n", "", found) == re.sub(r"\s|\\n", "", stored):
                    return Mark(place, label, [(end - len(found.lstrip()), start + len(found.rstrip()))], found.strip())
        return Mark(place, label, [(None, None)], stored and stored.replace("\\n", "\n"), typed=True)

    def _offsets_in(self, value: dict[str, Any]) -> Iterator[tuple[int | None, int | None]]:
        start, end = (self._offset_of(value.get(edge), whole(value.get(f"{edge}Offset"))) for edge in ("start", "end"))
        yield start, end
        if isinstance(offsets := value.get("globalOffsets"), dict):
            yield whole(offsets.get("start")), whole(offsets.get("end"))

    def _offset_of(self, path: Any, offset: int | None) -> int | None:
        if not isinstance(path, str) or offset is None:
            return None
        element = self._body
        for tag, number in STEP.findall(path.lower()):
            nodes = self._text_starts[element] if tag == "text()" else element.findall(tag)
            if tag == "tbody" and not nodes:  # a browser adds it
                continue
            if not 0 <= (index := int(number or 1) - 1) < len(nodes):
                return None
            if tag == "text()":
                return int(nodes[index]) + offset
            element = nodes[index]
        return self._starts[element] + offset

    def _visit(self, event: str, element: Any) -> None:
        if event in ("start", "end") and BLOCKS.fullmatch(element.tag):
            self._gap = "\n\n"
        if event == "start":
            self._starts[element], self._text_starts[element] = len(self._positions), []
            if element.tag == "br":
                self._positions.append(len(self._characters))
                self._gap = "\n\n" if "\n" in self._gap else "\n"
            self._add(element.text, element)
        elif element is not self._body:
            self._add(element.tail, element.getparent())

    def _add(self, text: str | None, parent: Any) -> None:
        if text:
            self._text_starts[parent].append(len(self._positions))
        for character in text or "":
            self._positions.append(len(self._characters))
            if character in " \t\r\n\f":
                self._gap = self._gap or " "
            elif parent.tag not in UNSEEN:
                self._characters += (self._gap if self._characters else "") + character
                self._gap = ""
