"""Reads a PDF's blocks, and says which pages it could not read."""

from itertools import groupby

from lexspan.files.limits import Limits
from lexspan.readers.drafts import document_from
from lexspan.readers.pdf.layout import drafts_of
from lexspan.readers.pdf.pages import Page, read_pages
from lexspan.readers.pdf.pictures import is_scan, may_picture_text
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning, WarningCode

UNKNOWN = "\ufffd"
GARBLED = 0.4  # a page's text is of no use if more than this share of its characters are unknown
USE_OCR = "with --ocr, or ocr=True"


def read_pdf(data: bytes, name: str, limits: Limits, ocr: bool) -> Document:
    pages = read_pages(data, name, limits)
    damaged = [page.number for page in pages if page.is_damaged]
    pictured = [page.number for page in pages if may_picture_text(page)]
    garbled = [page.number for page in pages if is_garbled(page)]
    scans = [page.number for page in pages if is_scan(page)]
    recognised, ocr_warnings = sorted({*pictured, *garbled}) if ocr else [], []
    if recognised:
        from lexspan.readers.pdf.ocr import read_by_ocr

        ocr_warnings = read_by_ocr([pages[number - 1] for number in recognised], garbled, data, name)
        pictured, garbled, scans = [], [], []
    unknown = [page.number for page in pages if UNKNOWN in text_of(page)]
    hidden = [page.number for page in pages if page.has_hidden_text]
    struck = [page.number for page in pages if page.has_struck_text]
    findings: list[tuple[WarningCode, str, list[int]]] = [
        ("damaged", "pages that are damaged, so that text may be missing or wrong", damaged),
        ("unread_picture", f"pages that are pictures were not read (read them {USE_OCR})", scans),
        (
            "unread_picture",
            f"pages with a picture that may hold text, which was not read (read it {USE_OCR})",
            sorted({*pictured} - {*scans}),
        ),
        ("ocr", "pages that were read by OCR, which may mistake letters and figures", recognised),
        *(("ocr", finding, numbers) for finding, numbers in ocr_warnings),
        ("unknown_characters", f"pages with characters that their fonts do not name, given as {UNKNOWN}", unknown),
        ("hidden_text", "pages with text that is covered or invisible, which was left out", hidden),
        ("hidden_text", "pages with struck-out text, which was left out", struck),
    ]
    warnings = [DocumentWarning(f"{text}: {listed(numbers)}", code) for code, text, numbers in findings if numbers]
    is_all_scanned, drafts = len(scans) == len(pages), drafts_of(pages)
    del pages  # their lines take more memory than the text
    document = document_from(drafts, warnings)
    if scans and (is_all_scanned or not document.text):
        raise InputError(f"{name}: it is a scan with no text layer; read it {USE_OCR}")
    if damaged and not document.text:
        raise InputError(f"{name}: damaged PDF: no page can be read")
    if not document.text:
        raise InputError(f"{name}: all its text is covered or invisible" if hidden else f"{name}: it has no text")
    if garbled and 2 * document.text.count(UNKNOWN) > len(document.text) - document.text.count(" "):
        raise InputError(f"{name}: its fonts do not say which letters they draw; read it {USE_OCR}")
    return document


def text_of(page: Page) -> str:
    return "".join([line.text for line in page.lines])


def is_garbled(page: Page) -> bool:
    text = text_of(page)
    return text.count(UNKNOWN) > GARBLED * len(text)


def listed(numbers: list[int]) -> str:
    """As "1, 3-5"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
