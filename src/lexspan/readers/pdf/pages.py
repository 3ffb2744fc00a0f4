"""Opens a PDF with PDFium, and gives what each page shows."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from threading import Lock

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from lexspan.files.limits import MB, Limits
from lexspan.readers.pdf.drawings import Drawings
from lexspan.readers.pdf.forms import Form, line_of
from lexspan.readers.pdf.glyphs import Glyphs
from lexspan.readers.pdf.grids import with_ruled_tables
from lexspan.readers.pdf.ink import merge_overlaid, remove_hidden, remove_struck
from lexspan.readers.pdf.line import Line, usual_size
from lexspan.readers.pdf.objects import Objects
from lexspan.readers.pdf.pieces import pieces_of
from lexspan.text.errors import InputError

PDFIUM = Lock()  # it must never be called from two threads at once, even on different files
PAGES_AT_ONCE = 200  # PDFium keeps all that it has parsed until the file is closed
USUAL_SIZE = 10  # points
OUTLINED = 3000  # points of curves on a page whose letters are drawn as shapes


@dataclass
class Page:
    number: int
    height: float = 0
    lines: list[Line] = field(default_factory=list)  # pieces of lines, and the rows of ruled tables
    sideways: list[Line] = field(default_factory=list)
    rules: list[tuple[float, float, float]] = field(default_factory=list)  # each one's left, right and height
    pictured: float = 0  # the share of it that pictures with no text layer cover
    has_struck_text: bool = False
    is_damaged: bool = False
    is_recognised: bool = False  # whether OCR found its text: ours, or that which made its text layer


def read_pages(data: bytes, name: str, limits: Limits) -> list[Page]:
    if b"%%EOF" not in data[-MB // 10 :]:
        raise InputError(f"{name}: damaged PDF: its end is missing")
    objects = Objects(data, name, limits)
    with opened(data, name) as file:
        count = len(file)
        if raw.FPDF_GetSecurityHandlerRevision(file) >= 0:
            file.save(deciphered := io.BytesIO(), flags=raw.FPDF_REMOVE_SECURITY)
            objects = Objects(deciphered.getvalue(), name, limits)
        damaged = set(objects.damaged_pages())
        del objects
        pages = read_some(file, range(min(count, PAGES_AT_ONCE)))
    for start in range(PAGES_AT_ONCE, count, PAGES_AT_ONCE):
        with opened(data, name) as file:
            pages += read_some(file, range(start, min(start + PAGES_AT_ONCE, count)))
    for page in pages:
        page.is_damaged |= page.number in damaged
    return pages


@contextmanager
def opened(data: bytes, name: str) -> Iterator[PdfDocument]:
    with PDFIUM:
        try:
            file = PdfDocument(data)
        except PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(f"{name}: it is encrypted; save a copy with no password") from error
            raise InputError(f"{name}: damaged PDF: its pages cannot be found") from error
        with closing(file):
            yield file


def read_some(file: PdfDocument, indices: range) -> list[Page]:
    pages = []
    with closing(Form(file)) as form:
        for index in indices:
            try:
                with closing(file[index]) as page:
                    pages.append(read_page(page, index + 1, form))
            except PdfiumError:
                pages.append(Page(index + 1, is_damaged=True))
    return pages


def read_page(page: PdfPage, number: int, form: Form) -> Page:
    left, bottom, right, top = page.get_bbox()
    sheet = left, top, right, bottom
    with closing(page.get_textpage()) as text:
        glyphs = Glyphs(text.raw, sheet)
    drawings = Drawings(page.raw, sheet, glyphs.turn)
    entries = form.entries_on(page, drawings)
    has_text_layer = remove_hidden(glyphs, drawings)
    merge_overlaid(glyphs)
    has_struck_text = remove_struck(glyphs, drawings)
    lines, sideways = pieces_of(glyphs, drawings, number)
    if entries:
        size = usual_size(lines) or USUAL_SIZE
        lines += (line_of(text, box, number, size) for text, box in entries)
    _, _, width, height = drawings.level(sheet)
    area = sum((right - left) * (bottom - top) for left, top, right, bottom in drawings.pictures.listed())
    pictured = 1 if drawings.curves > OUTLINED and not lines else area / max(width * height, 1)
    across = drawings.across.listed()
    lines = with_ruled_tables(lines, across, drawings.down.listed(), height)
    rules = [(left, right, top) for left, top, right, _ in across if right - left > 20]
    pictured = 0 if has_text_layer else pictured
    return Page(number, height, lines, sideways, rules, pictured, has_struck_text, is_recognised=has_text_layer)
