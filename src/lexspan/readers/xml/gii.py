"""The gii-norm format of gesetze-im-internet.de: a flat list of norms, some of which only open a division."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lexspan.readers.xml.schema import Schema, assign, cut_opening, enclose, made, nested, opening_of

DIGITS_PER_LEVEL = 3  # of a gliederungskennzahl
# What an `enbez` may be, besides a provision's number.
CONTENTS, ANNEX, CLOSING = "Inhalts", ("Anlage", "Anhang"), "Schlu"
PLACEHOLDER = "(XXXX)"  # before a range of repealed provisions
ABSATZ = re.compile(r"\((\d{1,3})([a-z]{0,2})\)")
OPENING_QUOTES = ("„", "“", '"', "»")
CLOSING_QUOTE = re.compile(r'[“”"«][.,;]?\s*$')


def prepare(root: Element) -> None:
    for items in list(root.iter("DL")):
        pair_items(items)
    for mark in root.iter():
        if mark.tag in ("QuoteL", "QuoteR"):
            enclose(mark, *(("„", "") if mark.tag == "QuoteL" else ("", "“")))
    root[:] = nested(pieces_of(root))


def pieces_of(root: Element) -> Iterator[tuple[int | None, Element]]:
    """Each division with its level, and each other norm."""
    last_code = None
    for norm in list(root):
        division, name = norm.find("metadaten/gliederungseinheit"), norm.find("metadaten/enbez")
        if division is not None and (code := division.findtext("gliederungskennzahl", "").strip()) != last_code:
            last_code = code
            yield max(len(code) // DIGITS_PER_LEVEL, 1), made("unit", children=division)
        if name is None:
            if division is not None:  # an amending act's "Art 2" is a division with a text of its own
                part_paragraphs(norm)
            yield None, norm
            continue
        cut_opening(name, PLACEHOLDER)
        printed = opening_of(name)
        if printed.startswith(CONTENTS):
            assign(norm, "contents")
        elif printed.startswith(ANNEX):
            assign(norm, "addition")
        elif re.search(r"\d|§|\b[IVXL]+\b", printed):
            part_paragraphs(norm)
        else:
            assign(name, "heading")
        yield 0 if printed.startswith((*ANNEX, CLOSING)) else None, norm


def pair_items(items: Element) -> None:
    """A DT and the DD after it make an item."""
    items[:] = nested((1, made("entry", children=[own])) if own.tag == "DT" else (None, own) for own in items)


def part_paragraphs(norm: Element) -> None:
    for content in norm.findall("textdaten/text/Content"):
        content[:] = nested(paragraphs_in(content))


def paragraphs_in(content: Element) -> Iterator[tuple[int | None, Element]]:
    """The format has no element for an Absatz: it is a P that opens with the next "(2)", outside quotation marks."""
    last, is_quoted = (0, ""), False
    for element in content:
        opening = opening_of(element)
        is_quoted = is_quoted or opening.startswith(OPENING_QUOTES)
        found = ABSATZ.match(opening) if element.tag == "P" and not is_quoted else None
        if found and (int(found[1]), found[2]) > last and cut_opening(element, found[0]):
            last = int(found[1]), found[2]
            yield 1, made("unit", children=[made("number", found[0]), element])
        else:
            yield None, element
        if is_quoted:
            text = "".join(element.itertext()).strip()
            is_term = opening.startswith(OPENING_QUOTES) and len(re.findall('[„“”"»«]', text)) % 2 == 0
            is_quoted = not (is_term or CLOSING_QUOTE.search(text[-10:]))


GII_NORM = Schema(
    "gii-norm",
    lambda tag, _: tag == "dokumente",
    {
        "skip": "jurabk amtabk ausfertigung-datum fundstelle standangabe gliederungseinheit gliederungskennzahl "
        "FnArea IMG",
        "elsewhere": "FILE",
        "block": "DL DD Footnotes",
        "text": "P LA pre Title Subtitle Ident langue kurzue kommentar",
        "inline": "B I U F SP NB small noindex Citation QuoteL QuoteR",
        "spaced": "Split",
        "break": "BR",
        "super": "SUP",
        "sub": "SUB",
        "unit": "norm",
        "wrapper": "metadaten",
        "number": "DT",
        "label": "enbez gliederungsbez",
        "heading": "titel gliederungstitel",
        "aside": "Revision",
        "contents": "TOC",
        "stored note": "Footnote fussnoten/Content",
        "reference": "FnR",
    },
    prepare,
    signs=("norm",),
)
