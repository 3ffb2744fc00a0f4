"""The lines of each page of a PDF with their places, from pdfminer.

They come in the order in which the page draws them. That follows columns and table cells better than their places do.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from statistics import median
from typing import Any
from unicodedata import normalize

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTFigure, LTImage, LTPage
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from lexspan.core.errors import InputError
from lexspan.core.limits import MB, Limits
from lexspan.documents.flow import raised
from lexspan.documents.pdf_forms import filled_fields
from lexspan.documents.pdf_limits import BoundedParser

UNKNOWN = "\ufffd"
LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
TILT = 20  # degrees: text that slants more is a stamp or a watermark


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    y: float  # of its baseline, down from the top
    size: float
    numbered: bool = False  # whether it starts with a paragraph number from the margin


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    sideways: list[Line]
    height: float
    pictured: float  # the share of it that pictures cover


class Device(PDFPageAggregator):
    def handle_undefined_char(self, font: Any, cid: int) -> str:
        return UNKNOWN

    def paint_path(self, *_: Any, **__: Any) -> None:
        """Drawings hold no text, and can be huge."""


def read_pages(data: bytes, name: str, limits: Limits) -> list[Page]:
    if b"%%EOF" not in data[-MB // 10 :]:
        raise InputError(f"{name}: damaged PDF: its end is missing")
    try:
        resources = PDFResourceManager()
        interpreter = PDFPageInterpreter(resources, device := Device(resources))
        pages = PDFPage.create_pages(PDFDocument(BoundedParser(data, name, limits)))
        return [read_page(page, number, interpreter, device) for number, page in enumerate(pages, 1)]
    except PDFEncryptionError as error:
        raise InputError(f"{name}: it is encrypted; save a copy with no password") from error
    except InputError:
        raise
    except Exception as error:  # on a damaged file, pdfminer raises whatever its code runs into
        raise InputError(f"{name}: damaged PDF ({type(error).__name__}: {error!s:.100})") from error


def read_page(page: PDFPage, number: int, interpreter: PDFPageInterpreter, device: Device) -> Page:
    """It is drawn again for each right angle that has text, so that the text lies level."""
    upright = page.rotate

    def drawn(turn: int) -> LTPage:
        page.rotate = (upright + 90 * turn) % 360
        interpreter.process_page(page)
        return device.get_result()

    layout = drawn(0)
    turns = Counter(round(angle_of(x) / 90) % 4 for x in items_in(layout) if isinstance(x, LTChar))
    main, *others = [drawn(turn) if turn else layout for turn, _ in turns.most_common()] or [layout]
    lines = list(lines_in(main, number))
    for text, left, right, y in filled_fields(page):
        size = lines[0].size if lines else 10
        before = [at for at, x in enumerate(lines) if x.y < y - size or (x.y < y + size and x.left < left)]
        at = max(before, key=lambda at: (round(lines[at].y), lines[at].left), default=-1)
        lines.insert(at + 1, Line(text, number, left, right, y, size))
    area = sum(x.width * x.height for x in items_in(layout) if isinstance(x, LTImage))
    sideways = [line for other in others for line in lines_in(other, number)]
    return Page(lines, sideways, main.height, area / max(layout.width * layout.height, 1))


def lines_in(layout: LTPage, number: int) -> Iterator[Line]:
    level = [x for x in items_in(layout) if isinstance(x, LTChar) and abs(angle_of(x)) < TILT]
    last = None
    for drawn in layout.group_objects(LAParams(), level) if level else ():
        if inked := [item for item in drawn if isinstance(item, LTChar) and item.get_text().strip()]:
            base, size, text = median(x.matrix[5] for x in inked), median(x.size for x in inked), ""
            for is_raised, items in groupby(drawn, partial(is_superscript, base=base, size=size)):
                run = "".join(item.get_text() for item in items)
                text += raised(run, text[-1:]) if is_raised else run
            text = " ".join(text.translate(LIGATURES).replace("\0", UNKNOWN).split())
            line = Line(text, number, inked[0].x0, inked[-1].x1, layout.height - base, size)
            if not (last and last.text == text and abs(last.left - line.left) + abs(last.y - line.y) < 2):
                yield (last := line)  # bold type may be the same line drawn twice


def is_superscript(item: object, base: float, size: float) -> bool:
    return isinstance(item, LTChar) and item.size < 0.85 * size and item.y0 > base - 0.1 * size


def items_in(container: LTPage | LTFigure) -> Iterator[object]:
    for item in container:
        yield from items_in(item) if isinstance(item, LTFigure) else [item]


def angle_of(character: LTChar) -> float:
    return math.degrees(math.atan2(character.matrix[1], character.matrix[0]))
