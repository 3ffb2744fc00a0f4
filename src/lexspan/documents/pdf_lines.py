"""The lines of each page of a PDF with their places, from pdfminer.

They come in the order in which the page draws them. That follows columns and table cells better than their places do.
"""

import io
import math
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import Any
from unicodedata import normalize

from pdfminer import pdftypes
from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTFigure, LTImage, LTPage
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.runlength import rldecode

from lexspan.core.errors import InputError
from lexspan.core.limits import MB, Limits

UNKNOWN = "\ufffd"
LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
TILT = 20  # degrees: text that slants more against the page's own is a stamp or a watermark
PLAIN_FILTERS = {
    **dict.fromkeys(pdftypes.LITERALS_ASCII85_DECODE, ascii85decode),
    **dict.fromkeys(pdftypes.LITERALS_ASCIIHEX_DECODE, asciihexdecode),
    **dict.fromkeys(pdftypes.LITERALS_RUNLENGTH_DECODE, rldecode),
}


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
    pictured: bool


class BoundedParser(PDFParser):
    """pdfminer unpacks a stream whole, however large. It deciphers it first, and there we measure it."""

    def __init__(self, data: bytes, name: str, limits: Limits) -> None:
        super().__init__(io.BytesIO(data))
        self._room, self._breach = limits.max_unpacked_size * MB, limits.breach("max_unpacked_size", name)

    def push(self, *entries: Any) -> None:
        for _, value in entries:
            if isinstance(value, pdftypes.PDFStream):
                self._guard(value)
        super().push(*entries)

    def _guard(self, stream: pdftypes.PDFStream) -> None:
        decipher = stream.decipher

        def measured(objid: int, genno: int, data: bytes, attrs: Any = None) -> bytes:
            data = decipher(objid, genno, data, attrs) if decipher else data
            self._room -= self._unpacked_size(data, [name for name, _ in stream.get_filters()])
            if self._room < 0:
                raise self._breach
            return data

        stream.decipher = measured
        stream.set_objid(0, 0)  # deciphering needs one, and the document gives the true one later

    def _unpacked_size(self, data: bytes, filters: list[Any]) -> int:
        for name in filters:
            if name in pdftypes.LITERALS_FLATE_DECODE:  # without the checksum, which pdfminer forgives too
                data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data[2:], self._room + 1)
            elif name in pdftypes.LITERALS_LZW_DECODE:
                unpacked, pieces = io.BytesIO(), LZWDecoder(io.BytesIO(data)).run()
                while unpacked.tell() <= self._room and (piece := next(pieces, None)) is not None:
                    unpacked.write(piece)
                data = unpacked.getvalue()
            elif name in PLAIN_FILTERS:
                data = PLAIN_FILTERS[name](data)
            if len(data) > self._room:
                break
        return len(data)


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
    def drawn() -> tuple[LTPage, list[LTChar]]:
        interpreter.process_page(page)
        return device.get_result(), [item for item in items_in(device.get_result()) if isinstance(item, LTChar)]

    layout, characters = drawn()
    turns = Counter(round(angle_of(character) / 90) % 4 for character in characters)
    if turn := max(turns, key=turns.__getitem__, default=0):
        page.rotate = (page.rotate + 90 * turn) % 360
        layout, characters = drawn()
    level = [character for character in characters if abs(angle_of(character)) < TILT]
    lines = []
    for line in layout.group_objects(LAParams(), level) if level else ():
        if inked := [item for item in line if isinstance(item, LTChar) and item.get_text().strip()]:
            text = " ".join(line.get_text().translate(LIGATURES).replace("\0", UNKNOWN).split())
            y, size = layout.height - median(x.matrix[5] for x in inked), median(x.size for x in inked)
            lines.append(Line(text, number, inked[0].x0, inked[-1].x1, y, size))
    return Page(lines, any(isinstance(item, LTImage) for item in items_in(layout)))


def items_in(container: LTPage | LTFigure) -> Iterator[object]:
    for item in container:
        yield from items_in(item) if isinstance(item, LTFigure) else [item]


def angle_of(character: LTChar) -> float:
    return math.degrees(math.atan2(character.matrix[1], character.matrix[0]))
