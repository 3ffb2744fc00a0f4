"""Opens a PDF with PDFium, and reads the lines, rules and pictures that each page shows."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from threading import Lock

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from lexspan.files.limits import MB, Limits
from lexspan.readers.pdf.annotations import Annotations
from lexspan.readers.pdf.drawings import Bounds, Drawings
from lexspan.readers.pdf.forms import Form, line_of
from lexspan.readers.pdf.glyphs import Glyphs
from lexspan.readers.pdf.grids import with_ruled_tables
from lexspan.readers.pdf.ink import merge_overlaid, remove_hidden, remove_struck
from lexspan.readers.pdf.labels import with_labels_paired
from lexspan.readers.pdf.line import Line, usual_size
from lexspan.readers.pdf.pieces import pieces_of
from lexspan.readers.pdf.scene import Scene
from lexspan.readers.pdf.structure import Structure, structure_of
from lexspan.readers.pdf.visibility import glyphs_on
from lexspan.text.errors import InputError

PDFIUM = Lock()  # it must never be called from two threads at once, even on different files; qpdf's limits are global
PAGES_AT_ONCE = 200  # PDFium keeps all that it has parsed until the file is closed
USUAL_SIZE, SHORTEST_RULE = 10, 20  # points
OUTLINED = 3000  # points of curves on a page whose letters are drawn as shapes


@dataclass
class Page:
    """Places count down from its top left, once it is turned so that most of its text is level."""

    number: int
    height: float = 0
    lines: list[Line] = field(default_factory=list)  # pieces of lines, and the rows of ruled tables
    sideways: list[Line] = field(default_factory=list)
    rules: list[tuple[float, float, float]] = field(default_factory=list)  # each one's left, right and height
    width: float = 0
    turn: int = 0  # quarter turns clockwise, from how the file stores it
    pictures: list[Bounds] = field(default_factory=list)  # those that have no text layer
    has_hidden_text: bool = False
    has_struck_text: bool = False
    is_damaged: bool = False
    is_recognised: bool = False  # whether OCR found its text: ours, or that which made its text layer


def read_pages(data: bytes, name: str, limits: Limits) -> list[Page]:
    if b"%%EOF" not in data[-MB // 10 :]:
        raise InputError(f"{name}: damaged PDF: its end is missing")
    with PDFIUM:
        structure = structure_of(data, name, limits)
    pages: list[Page] = []
    count = 1
    while len(pages) < count:
        with opened(data, name) as file:
            count = len(file)
            pages += read_some(file, range(len(pages), min(len(pages) + PAGES_AT_ONCE, count)), structure)
    # Where the two libraries find different pages, the damage cannot be placed.
    damage = structure.is_damaged if len(structure.is_damaged) == count else [True] * count
    for page, is_damaged in zip(pages, damage, strict=True):
        page.is_damaged |= is_damaged
    return pages


@contextmanager
def opened(data: bytes, name: str) -> Iterator[PdfDocument]:
    with PDFIUM:
        try:
            file = PdfDocument(data)
        except PdfiumError as error:
            raise InputError(f"{name}: damaged PDF: its pages cannot be found") from error
        with closing(file):
            yield file


def read_some(file: PdfDocument, indices: range, structure: Structure) -> list[Page]:
    pages = []
    with closing(Form(file)) as form:
        for index in indices:
            try:
                pages.append(read_page(file, index, form, structure.hides_layers))
            except PdfiumError:
                pages.append(Page(index + 1, is_damaged=True))
    return pages


def read_page(file: PdfDocument, index: int, form: Form, hides_layers: bool) -> Page:
    with closing(file[index]) as source:
        sheet, annotations = sheet_of(source), Annotations(source, form)
        scene = Scene(source.raw, sheet, annotations.covers, hides_layers)
        glyphs = glyphs_on(source, sheet, scene)
        glyphs.set_turn(without_text=source.get_rotation() // 90)
        drawings = Drawings(source.raw, sheet, glyphs.turn)
        is_stamped = annotations.stamps and annotations.flatten_stamps()
    for box in annotations.strikes:
        drawings.strike(box)
    _, _, width, height = whole = drawings.level(sheet)
    page = Page(index + 1, height, width=width, turn=glyphs.turn, is_recognised=scene.has_text_layer())
    add_lines(page, glyphs, drawings)
    is_outlined = drawings.curves > OUTLINED and not page.lines
    page.pictures = [whole] if is_outlined else [drawings.level(box) for box in scene.bare_pictures()]
    if is_stamped:
        add_lines(page, stamped_glyphs(file, page, sheet), drawings)
    if annotations.entries:
        size = usual_size(page.lines) or USUAL_SIZE
        page.lines += (line_of(text, drawings.level(box), page.number, size) for text, box in annotations.entries)
    across = drawings.across.listed()
    page.lines = with_labels_paired(with_ruled_tables(page.lines, across, drawings.down.listed(), height))
    page.rules = [(left, right, top) for left, top, right, _ in across if right - left > SHORTEST_RULE]
    return page


def add_lines(page: Page, glyphs: Glyphs, drawings: Drawings) -> None:
    page.has_hidden_text |= says_something(remove_hidden(glyphs))
    merge_overlaid(glyphs)
    page.has_struck_text |= remove_struck(glyphs, drawings)
    lines, sideways = pieces_of(glyphs, drawings, page.number)
    page.lines += lines
    page.sideways += sideways


def says_something(text: str) -> bool:
    """Some printers fill spaces with an invisible letter, as "AA"."""
    is_filler = len(text) > 1 and len(set(text)) == 1 and text.isalpha()
    return any(map(str.isalnum, text)) and not is_filler


def stamped_glyphs(file: PdfDocument, page: Page, sheet: Bounds) -> Glyphs:
    """Reads the page's last object, in which flattening has put the stamps."""
    with closing(file[page.number - 1]) as source:
        for number in range(raw.FPDFPage_CountObjects(source) - 1):
            raw.FPDFPageObj_SetIsActive(raw.FPDFPage_GetObject(source, number), False)
        glyphs = glyphs_on(source, sheet, Scene(source.raw, sheet, [], False))
    glyphs.turn = page.turn
    return glyphs


def sheet_of(page: PdfPage) -> Bounds:
    left, bottom, right, top = page.get_bbox()
    return left, top, right, bottom
