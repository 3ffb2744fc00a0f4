"""Reads a PDF's blocks, and says which pages it could not read."""

from itertools import groupby

from lexspan.files.limits import Limits
from lexspan.readers.drafts import document_from
from lexspan.readers.pdf.layout import drafts_of
from lexspan.readers.pdf.pages import Page, read_pages
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra

UNKNOWN = "\ufffd"
SCAN, LONGEST_STAMP = 0.5, 200  # a scanned page is a picture for more than this share, and has fewer characters
GARBLED = 0.4  # of a page's characters have no name, where its text is of no use
STAMP_MARGIN = 0.1  # of a page's height, in which a court's header does not count as text
USE_OCR = "with --ocr, or ocr=True"


def read_pdf(data: bytes, name: str, limits: Limits, ocr: bool) -> Document:
    pages = read_pages(data, name, limits)
    damaged = [page.number for page in pages if page.is_damaged]
    scanned = [page.number for page in pages if is_scan(page)]
    garbled = [page.number for page in pages if unknown_in(page) > GARBLED * length_of(page)]
    recognised = sorted({*scanned, *garbled}) if ocr else []
    if recognised:
        read_by_ocr(pages, recognised, data, name)
        scanned, garbled = [], []
    unknown = [page.number for page in pages if unknown_in(page)]
    findings = {
        "pages that are damaged, so that text may be missing or wrong": damaged,
        f"pages that are pictures were not read (read them {USE_OCR})": scanned,
        "pages that were read by OCR, which may mistake letters and figures": recognised,
        f"pages with characters that their fonts do not name, given as {UNKNOWN}": unknown,
        "pages with struck-out text, which was left out": [page.number for page in pages if page.has_struck_text],
    }
    warnings = [f"{finding}: {listed(numbers)}" for finding, numbers in findings.items() if numbers]
    is_all_scanned, drafts = len(scanned) == len(pages), drafts_of(pages)
    del pages  # their lines take more memory than the text
    document = document_from(drafts, warnings)
    if scanned and (is_all_scanned or not document.text):
        raise InputError(f"{name}: it is a scan with no text layer; read it {USE_OCR}")
    if not document.text:
        raise InputError(f"{name}: damaged PDF: no page can be read" if damaged else f"{name}: it has no text")
    if garbled and 2 * document.text.count(UNKNOWN) > len(document.text) - document.text.count(" "):
        raise InputError(f"{name}: its fonts do not say which letters they draw; read it {USE_OCR}")
    return document


def length_of(page: Page) -> int:
    return sum([len(line.text) for line in page.lines])


def unknown_in(page: Page) -> int:
    return "".join([line.text for line in page.lines]).count(UNKNOWN)


def is_scan(page: Page) -> bool:
    if not page.pictured:
        return False
    margin = STAMP_MARGIN * page.height
    length = sum(len(line.text) for line in page.lines if margin < line.y < page.height - margin)
    return not length or (page.pictured > SCAN and length < LONGEST_STAMP)


def read_by_ocr(pages: list[Page], numbers: list[int], data: bytes, name: str) -> None:
    with needs_extra("ocr", f"OCR of {name}"):
        from tqdm import tqdm

        from lexspan.readers.pdf.ocr import check_engine, recognised

    check_engine(name)
    for number in tqdm(numbers, "OCR", unit="page", leave=False, disable=None):
        pages[number - 1] = recognised(data, name, number)


def listed(numbers: list[int]) -> str:
    """As "1, 3-5"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
