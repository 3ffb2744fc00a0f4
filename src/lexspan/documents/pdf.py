"""The text of a PDF: its body in running paragraphs, followed by its footnotes."""

from lexspan.core.errors import InputError
from lexspan.core.limits import Limits
from lexspan.documents.document import Document
from lexspan.documents.pdf_furniture import split_off_notes, without_running_lines
from lexspan.documents.pdf_lines import UNKNOWN, read_pages
from lexspan.documents.pdf_paragraphs import rows_of, text_of


def read_pdf(data: bytes, name: str, limits: Limits) -> Document:
    pages = read_pages(data, name, limits)
    kept = without_running_lines([page.lines for page in pages])
    scanned = [n for n, (page, lines) in enumerate(zip(pages, kept, strict=True), 1) if page.pictured and not lines]
    body, notes = split_off_notes(map(rows_of, kept if any(kept) or scanned else [page.lines for page in pages]))
    text, page_starts = text_of([body, notes])
    if not text:
        cause = "it is a scan with no text layer; run OCR on it first" if scanned else "it has no text"
        raise InputError(f"{name}: {cause}")
    if 2 * text.count(UNKNOWN) > len("".join(text.split())):
        raise InputError(f"{name}: its fonts do not say which letters they draw; run OCR on it first")
    listed = ", ".join(map(str, scanned[:10])) + ", …" * (len(scanned) > 10)
    warning = f"{name}: left out pages that have pictures and no text: {listed}" if scanned else None
    return Document(text, page_starts=page_starts, warning=warning)
