"""Parses a page. lxml's own tree would be cut off at 2,048 levels, so its events build the standard library's."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from xml.etree.ElementTree import Element, TreeBuilder

import webencodings
from lxml import etree

from lexspan.files.decoding import decode_with_warnings
from lexspan.files.limits import Limits
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = {*HEADINGS, "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"}
BLOCKS |= {"dialog", "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header"}
BLOCKS |= {"hgroup", "hr", "legend", "li", "listing", "main", "menu", "nav", "ol", "p", "pre", "section", "summary"}
BLOCKS |= {"table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul", "xmp"}
NO_TEXT = {"title", "script", "style", "template", "noscript", "noframes", "noembed", "svg", "datalist", "rp", "rt"}
NO_TEXT |= {"audio", "video", "canvas"}  # they hold what a browser shows if it cannot play them
CHARSET = re.compile(rb"""(?is)<!--.*?(?:-->|\Z)|<(?:meta|\?xml)\s[^<>]*?(?:charset|encoding)\s*=[\s"']*+([\w:.-]+)""")
XHTML = re.compile(r"<\?xml|w3\.org/1999/xhtml")
STYLE_OR_CDATA = re.compile(r"(?s)<style\b.*?(?:</style|\Z)|<!\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z)")


class Builder:
    """A target for lxml's parser. As in a browser, what follows </body> is still in the body."""

    def __init__(self, name: str, limits: Limits) -> None:
        self._name, self._limits, self._tree = name, limits, TreeBuilder()
        self.data = self._tree.data
        self._outermost = {"html": self._tree.start("html", {})}
        self._open = ["html"]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in self._outermost:
            self._outermost[tag].attrib.update(attributes)
            return
        element = self._tree.start(tag, dict(attributes))
        self._open.append(tag)
        if tag == "body":
            self._outermost[tag] = element
        if len(self._open) > self._limits.max_nesting:
            raise self._limits.breach("max_nesting", self._name)

    def end(self, tag: str) -> None:
        if tag not in self._outermost:
            self._tree.end(self._open.pop())

    def close(self) -> Element:
        while self._open:
            self._tree.end(self._open.pop())
        return self._outermost["html"]


def source_of(data: bytes, name: str) -> tuple[str, list[DocumentWarning]]:
    """In the charset that the page declares, unless it was saved again as Unicode and kept its old declaration."""
    label = next((found[1].decode() for found in CHARSET.finditer(data) if found[1]), "")
    declared = webencodings.lookup(label)  # as in a browser, to which Latin-1 is Windows-1252
    if declared is None or declared.name.startswith(("utf", "x-user", "replacement")) or is_utf8(data):
        return decode_with_warnings(data, name)
    return webencodings.decode(data, declared)[0], []


def is_utf8(data: bytes) -> bool:
    return not data.isascii() and data.decode(errors="ignore").encode() == data


def with_cdata_as_text(source: str) -> str:
    """It is text in XHTML. The HTML parser takes it for a comment, as a browser does in other pages."""
    if "<![CDATA[" not in source or not XHTML.search(source, 0, 4096):
        return source
    return STYLE_OR_CDATA.sub(lambda found: found[0] if found["text"] is None else escape(found["text"]), source)


def parse(source: str, name: str, limits: Limits) -> Element:
    parser = etree.HTMLParser(target=Builder(name, limits), encoding="utf-8", huge_tree=True)
    try:
        parser.feed(with_cdata_as_text(source).encode() or b" ")
        root: Element = parser.close()
    except etree.LxmlError as error:
        raise InputError(f"{name}: damaged HTML ({error})") from error
    return root


def text_in(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def own_texts(element: Element) -> Iterator[str]:
    """Those that are in none of its children."""
    yield element.text or ""
    for child in element:
        yield child.tail or ""


def classes_of(element: Element) -> list[str]:
    return element.get("class", "").split()


def integer(value: str | None, otherwise: int) -> int:
    found = re.match(r"\s*([-+]?\d{1,9})", value) if value else None
    return int(found[1]) if found else otherwise
