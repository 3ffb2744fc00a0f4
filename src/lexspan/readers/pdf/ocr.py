"""Adds to a page the text that only its pictures show."""

import math
from collections import defaultdict
from contextlib import closing
from typing import NamedTuple

from lxml import etree
from pypdfium2 import PdfDocument, PdfPage
from tqdm import tqdm

from lexspan.languages.data import language_words, languages
from lexspan.languages.detection import language_of, likely_languages
from lexspan.readers.pdf.annotations import Annotations
from lexspan.readers.pdf.drawings import Bounds, Drawings
from lexspan.readers.pdf.forms import Form
from lexspan.readers.pdf.pages import Page, opened, sheet_of
from lexspan.readers.pdf.pictures import is_scan
from lexspan.readers.pdf.scene import Scene
from lexspan.readers.pdf.tesseract import DPI, hocr_lines, installed_packs, median_of, pieces_of

POINTS_IN_INCH = 72
MOST_PIXELS = 40_000_000  # a larger sheet is read at fewer dots an inch
LEGIBLE = 60  # Tesseract's confidence in a word, of 100


class Picture(NamedTuple):
    pgm: bytes
    scale: float  # pixels to a point
    height: float  # in points


class Recogniser:
    """Reads each picture with the packs for its own languages. With many packs, Tesseract is slow and mixes them."""

    def __init__(self, name: str) -> None:
        self.name, self.installed = name, installed_packs(name)
        self.packs = self.installed  # those that suited the last picture

    def lines(self, picture: Picture, number: int) -> list[etree._Element]:
        """A picture in another language than the last is read with all packs to tell which, and then again."""
        lines = hocr_lines(picture.pgm, self.packs, self.name, number)
        if self.packs != self.installed:
            if (own := self.packs_for(lines)) and set(own) <= set(self.packs):
                return lines
            lines = hocr_lines(picture.pgm, self.installed, self.name, number)
        self.packs = self.packs_for(lines) or self.installed
        return lines if self.packs == self.installed else hocr_lines(picture.pgm, self.packs, self.name, number)

    def packs_for(self, lines: list[etree._Element]) -> list[str]:
        """None if the lines do not tell their language, or if its pack is missing."""
        words = [word for line in lines for word in line]
        text = " ".join("".join(word.itertext()) for word in words)
        code = language_of(text)
        if not code or languages()[code].tesseract not in self.installed or median_of("x_wconf", words) < LEGIBLE:
            return []
        packs = {languages()[code].tesseract for code in likely_languages(text)}.union(language_words("ocr_with", code))
        return sorted(packs.intersection(self.installed))


def read_by_ocr(pages: list[Page], garbled: list[int], data: bytes, name: str) -> list[tuple[str, list[int]]]:
    """Returns the doubts about the result, each with its pages. The own text of a garbled page is replaced."""
    recogniser = Recogniser(name)
    doubts = defaultdict(list)
    for page in tqdm(pages, "OCR", unit="page", leave=False, disable=None):
        if doubt := read_page(page, page.number in garbled, recogniser, data, name):
            doubts[doubt].append(page.number)
    return list(doubts.items())


def read_page(page: Page, is_garbled: bool, recogniser: Recogniser, data: bytes, name: str) -> str | None:
    """A page that was scanned on its side or upside down is turned, and read again."""
    picture = picture_of(page, page.turn, is_garbled, data, name)
    lines = recogniser.lines(picture, page.number)
    if (angle := median_of("textangle", lines)) in (90, 180, 270):
        picture = picture_of(page, page.turn + int(angle) // 90, is_garbled, data, name)
        lines = recogniser.lines(picture, page.number)
    is_whole = is_garbled or is_scan(page)
    if not is_whole:  # Tesseract finds stray letters in photographs
        lines = [line for line in lines if median_of("x_wconf", list(line)) >= LEGIBLE / 2]
    slope = median_of("baseline", lines)
    pieces = [piece for line in lines for piece in pieces_of(line, page.number, picture.scale, slope)]
    for order, piece in enumerate(pieces, len(page.lines)):
        piece.order = order
    if is_garbled:
        page.lines, page.sideways = [], []
    if angle and is_whole:
        page.lines, page.sideways, page.rules, page.height = pieces, page.lines + page.sideways, [], picture.height
    else:
        (page.sideways if angle else page.lines).extend(pieces)
    page.is_recognised = is_whole
    confidence = median_of("x_wconf", [word for line in lines for word in line])
    return doubt_about(" ".join(piece.text for piece in pieces), confidence, recogniser.installed)


def doubt_about(text: str, confidence: float, packs: list[str]) -> str | None:
    code = language_of(text)
    if code and (language := languages()[code]).tesseract not in packs:
        return (
            f"pages in {language.name} that OCR may have misspelt, as Tesseract lacks that language "
            f"(install tesseract-ocr-{language.tesseract})"
        )
    if text and confidence < LEGIBLE:
        return f"pages that OCR could hardly read, perhaps as they are in another language than {', '.join(packs)}"
    return None


def picture_of(page: Page, turn: int, with_text: bool, data: bytes, name: str) -> Picture:
    """Renders the page as a viewer shows it. Unless `with_text`, it lacks the text that has been read already."""
    with opened(data, name) as file:
        if with_text:
            file.init_forms()
        with closing(file[page.number - 1]) as source:
            entries = [] if with_text else hide_text(file, source, turn % 4)
            scale = min(DPI / POINTS_IN_INCH, math.sqrt(MOST_PIXELS / max(math.prod(source.get_size()), 1)))
            rotation = (90 * turn - source.get_rotation()) % 360
            with closing(source.render(scale, rotation=rotation, grayscale=True)) as bitmap:
                for entry in entries:
                    left, top, right, bottom = (round(scale * side) for side in entry)
                    bitmap.fill_rect((255, 255, 255, 255), left, top, right - left, bottom - top)
                pgm = b"P5 %d %d 255\n%b" % (bitmap.stride, bitmap.height, bytes(bitmap.buffer))
                return Picture(pgm, scale, bitmap.height / scale)


def hide_text(file: PdfDocument, page: PdfPage, turn: int) -> list[Bounds]:
    """Returns the boxes of the filled fields. They are to be painted out, as hiding one might bare what it covers."""
    sheet = sheet_of(page)
    Scene(page.raw, sheet, [], False).show([])
    with closing(Form(file)) as form:
        annotations = Annotations(page, form)
    annotations.hide_stamps()
    drawings = Drawings(page.raw, sheet, turn)
    return [drawings.level(box) for _, box in annotations.entries]
