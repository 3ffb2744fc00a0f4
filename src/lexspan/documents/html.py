"""The visible text of an HTML page.

It follows lxml's events and builds no tree, so deep nesting costs nothing. Converters that draw tables would set the
lines of neighbouring cells side by side, and EUR-Lex puts every list item in a table.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bs4.dammit import EncodingDetector
from lxml import etree

from lexspan.core.decoding import decode
from lexspan.core.errors import InputError
from lexspan.core.limits import Limits
from lexspan.documents.flow import CELL, LINE, PARAGRAPH, Flow, numeral

UNSEEN = re.compile("title|script|style|template|noscript|svg|nav|select|iframe|del|s|strike")
BLOCK = re.compile(
    "p|div|h[1-6]|li|[oud]l|d[td]|blockquote|pre|table|caption|section|article|aside|header|footer|main|address|center"
    "|figure|figcaption|fieldset|form|details|summary|hr"
)
HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none")
LIST_STYLE = re.compile(r"(?i)list-style(?:-type)?\s*:\s*([\w-]+)")
SERIES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "none": ""}
SERIES |= {"lower-roman": "i", "upper-roman": "I"}
LATIN_1 = ("iso-8859-1", "latin1", "us-ascii")  # browsers read these as Windows-1252
SPACES = re.compile(r"[ \t\r\n\f]+")
MARKER = re.compile(r"\s*\(?(\d{1,4}[a-z]?|[a-zA-Z]|([a-z])\2|[ivxIVX]{1,5})[.)]\s*")


@dataclass
class Counter:
    series: str
    number: int


class Page:
    """A target for lxml's parser."""

    def __init__(self, name: str, limits: Limits) -> None:
        self._name, self._limits, self._flow = name, limits, Flow()
        self._depth = self._hidden_at = self._in_pre = self._in_sup = 0
        self._number: str | None = None  # of a list item whose text is still to come
        self._after_marker = False
        self._lists: list[Counter] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > self._limits.max_nesting:
            raise self._limits.breach("max_nesting", self._name)
        style = attributes.get("style", "")
        hides = tag != "body" and ("hidden" in attributes or HIDING_STYLE.search(style))
        if self._hidden_at or hides or UNSEEN.fullmatch(tag):
            self._hidden_at = self._hidden_at or self._depth
            return
        if BLOCK.fullmatch(tag):
            self._flow.part(PARAGRAPH)
        if tag == "br":
            self._flow.part(LINE)
        elif tag == "tr":
            self._flow.open_row()
        elif tag in ("td", "th"):
            self._flow.open_cell()
        elif tag == "pre":
            self._in_pre += 1
        elif tag == "sup":
            self._in_sup += 1
        elif tag == "dt":
            self._number = ""
        elif tag in ("ol", "ul"):
            series = series_in(style, attributes.get("type", "1") if tag == "ol" else "")
            self._lists.append(Counter(series, number_in(attributes.get("start"), 1) - 1))
        elif tag == "li" and self._lists:
            counter = self._lists[-1]
            counter.number = number_in(attributes.get("value"), counter.number + 1)
            series = series_in(style, counter.series)
            self._number = f"{numeral(counter.number, series)}." if series else ""

    def end(self, tag: str) -> None:
        if self._hidden_at == self._depth:
            self._hidden_at = 0
        elif not self._hidden_at:
            if tag == "tr":
                self._flow.close_row()
            elif tag in ("ol", "ul"):
                self._lists.pop()
            elif tag == "pre":
                self._in_pre -= 1
            elif tag == "sup":
                self._in_sup -= 1
            elif tag in ("li", "dd"):
                self._number, self._after_marker = None, False
            if BLOCK.fullmatch(tag):
                self._flow.end_paragraph()
        self._depth -= 1

    def data(self, text: str) -> None:
        if self._hidden_at:
            return
        if text.strip():
            self._open_item(text)
        self._flow.write(text if self._in_pre else SPACES.sub(" ", text), self._in_pre > 0, self._in_sup > 0)

    def _open_item(self, text: str) -> None:
        """An item that spells out its number has the browser's hidden. Either stays on the line of the item's text."""
        spelt_out = self._number is not None and bool(MARKER.fullmatch(text))
        if self._number and not spelt_out:
            self._flow.write(self._number)
            self._after_marker = True
        if self._after_marker:
            self._flow.part(CELL)
        self._number, self._after_marker = None, spelt_out

    def close(self) -> str:
        return str(self._flow)


def series_in(style: str, otherwise: str) -> str:
    return SERIES.get(found[1].lower(), otherwise) if (found := LIST_STYLE.search(style)) else otherwise


def number_in(value: str | None, otherwise: int) -> int:
    return int(value) if value and re.fullmatch(r"\d{1,9}", value) else otherwise


def read_html(data: bytes, name: str, limits: Limits) -> str:
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    usable = declared and declared not in LATIN_1 and not declared.startswith("utf")
    source = decode(data, name, declared if usable else None)
    parser = etree.HTMLParser(target=Page(name, limits), encoding="utf-8", huge_tree=True)
    try:
        parser.feed(source.encode() or b" ")
        return str(parser.close())
    except etree.LxmlError as error:
        raise InputError(f"{name}: damaged HTML ({error})") from error
