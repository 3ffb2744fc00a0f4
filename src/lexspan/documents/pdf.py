"""The text of a PDF: its body in running paragraphs, followed by its footnotes."""

from lexspan.core.errors import InputError
from lexspan.core.limits import Limits
from lexspan.documents.document import Document
from lexspan.documents.pdf_furniture import split_off_notes, without_running_lines
from lexspan.documents.pdf_lines import UNKNOWN, read_pages
from lexspan.documents.pdf_paragraphs import rows_of, text_of

SCAN, LONGEST_STAMP = 0.5, 200  # a scanned page is a picture for more than this share, and has fewer characters


def read_pdf(data: bytes, name: str, limits: Limits) -> Document:
    pages = read_pages(data, name, limits)
    kept = without_running_lines(pages)
    sparse = [sum(len(line.text) for line in lines) < LONGEST_STAMP for lines in kept]
    scanned = [n for n, page in enumerate(pages, 1) if sparse[n - 1] and page.pictured > SCAN * bool(kept[n - 1])]
    body, notes = split_off_notes(map(rows_of, kept))
    sideways = {line.text: line for page in reversed(pages) for line in reversed(page.sideways)}  # a stamp once
    text, page_starts = text_of([body, notes, list(reversed(sideways.values()))])
    if scanned and (len(scanned) == len(pages) or not text):
        raise InputError(f"{name}: it is a scan with no text layer; run OCR on it first")
    if not text:
        raise InputError(f"{name}: it has no text")
    if 2 * text.count(UNKNOWN) > len("".join(text.split())):
        raise InputError(f"{name}: its fonts do not say which letters they draw; run OCR on it first")
    listed = ", ".join(map(str, scanned[:10])) + ", …" * (len(scanned) > 10)
    warning = f"{name}: pages that are pictures were not read: {listed}" if scanned else None
    return Document(text, page_starts=page_starts, warning=warning)
