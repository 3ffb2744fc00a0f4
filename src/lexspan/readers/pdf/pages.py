"""Opens a PDF with PDFium, and gives what each page shows."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from threading import Lock

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from lexspan.files.limits import MB, Limits
from lexspan.readers.pdf.drawings import Bounds, Drawings
from lexspan.readers.pdf.forms import Annotations, Form, flatten_stamps, line_of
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
USUAL_SIZE = 10  # points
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
        annotations = Annotations(source, form)
        page, drawings = read_content(source, index + 1, annotations, hides_layers)
        sheet = sheet_of(source)  # which flattening may change
        has_stamps = annotations.has_stamps and flatten_stamps(source)
    if has_stamps:
        with closing(file[index]) as source:
            add_stamps(page, source, sheet, drawings)
    size = (usual_size(page.lines) or USUAL_SIZE) if annotations.entries else 0
    page.lines += (line_of(text, drawings.level(box), page.number, size) for text, box in annotations.entries)
    across = drawings.across.listed()
    page.lines = with_labels_paired(with_ruled_tables(page.lines, across, drawings.down.listed(), page.height))
    page.rules = [(left, right, top) for left, top, right, _ in across if right - left > 20]
    return page


def read_content(source: PdfPage, number: int, annotations: Annotations, hides_layers: bool) -> tuple[Page, Drawings]:
    sheet = sheet_of(source)
    scene = Scene(source.raw, sheet, annotations.covers, hides_layers)
    glyphs = glyphs_on(source, sheet, scene)
    glyphs.set_turn(without_text=source.get_rotation() // 90)
    drawings = Drawings(source.raw, sheet, glyphs.turn)
    for box in annotations.strikes:
        drawings.strike(box)
    _, _, width, height = whole = drawings.level(sheet)
    page = Page(number, height, width=width, turn=glyphs.turn, is_recognised=scene.has_text_layer())
    page.has_hidden_text = says_something(remove_hidden(glyphs))
    merge_overlaid(glyphs)
    page.has_struck_text = remove_struck(glyphs, drawings)
    page.lines, page.sideways = pieces_of(glyphs, drawings, number)
    is_outlined = drawings.curves > OUTLINED and not page.lines
    page.pictures = [whole] if is_outlined else [drawings.level(box) for box in scene.bare_pictures()]
    return page, drawings


def says_something(text: str) -> bool:
    """Some printers fill spaces with one invisible letter."""
    return any(map(str.isdigit, text)) or len(set(filter(str.isalpha, text))) > 1


def add_stamps(page: Page, flattened: PdfPage, sheet: Bounds, drawings: Drawings) -> None:
    """Flattening has made the stamps the page's last object."""
    for number in range(raw.FPDFPage_CountObjects(flattened) - 1):
        raw.FPDFPageObj_SetIsActive(raw.FPDFPage_GetObject(flattened, number), False)
    glyphs = Glyphs(sheet)
    with closing(flattened.get_textpage()) as text:
        glyphs.add(text.raw, {})
    glyphs.turn = page.turn
    remove_hidden(glyphs)
    merge_overlaid(glyphs)
    lines, sideways = pieces_of(glyphs, drawings, page.number)
    page.lines += lines
    page.sideways += sideways


def sheet_of(page: PdfPage) -> Bounds:
    left, bottom, right, top = page.get_bbox()
    return left, top, right, bottom
