"""The characters of a page with their places, from PDFium."""

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.math cimport fabs, hypot

from lexspan.readers.pdf cimport pdfium
from lexspan.readers.pdf.boxes cimport box_from
from lexspan.readers.pdf.pdfium cimport Box, Handle, Matrix, levelled

import re

from lexspan.readers.symbols import SYMBOL, WINGDINGS

cdef enum:
    SLANTING = -1
    FILL_AND_STROKE = 2
    NO_PAINT = 3
    UNKNOWN = 0xFFFD
    SYMBOLS = 0xF000  # symbol fonts put their codes in the private range from here

cdef float TILT = 0.36  # the tangent of 20 degrees: text that slants more is a stamp or a watermark
cdef float SMALLEST = 1  # point, of type that can be seen

BOLD = re.compile(rb"(?i)bold|black|heavy|demi|cmbx|sfbx|-bd")


cdef class Font:
    cdef bint bold, nameless
    cdef unsigned int trusted_below  # where PDFium finds no name for a character, a code below this is its Unicode
    cdef object symbols

    def __init__(self, bytes name):
        self.bold, self.nameless = bool(BOLD.search(name)), not name
        # TeX's nameless fonts are ASCII. Tesseract's font is Unicode, which PDFium follows only as far as Latin-1.
        self.trusted_below = 0x10000 if b"GlyphLessFont" in name else 127 if self.nameless else 0
        self.symbols = WINGDINGS if b"wingdings" in name.lower() else SYMBOL


cdef class Suspect:
    """A character that may be hidden."""


cdef class Glyphs:
    """In the order of drawing, without spaces. `turn` is the quarter turns that lay most of them level."""

    def __init__(self, sheet):
        self.sheet = box_from(sheet)

    def add(self, text_page, dict suspects):
        """Adds the characters of PDFium's text, and returns a Suspect for each whose text object is a suspect."""
        cdef Handle text = pdfium.handle_of(text_page), drawn
        cdef int at, total = max(pdfium.count_chars(text), 0)
        cdef Py_UCS4 code
        cdef Glyph glyph
        cdef Font font = None
        cdef dict fonts = {}
        cdef list found = []
        cdef Glyph* items = <Glyph*>PyMem_Realloc(self.items, (self.count + total + 1) * sizeof(Glyph))
        if not items:
            raise MemoryError
        self.items, suspect, is_first_pass = items, None, self.count == 0
        glyph.drawn, glyph.accent, glyph.after_space, glyph.after_gap = NULL, 0, False, False
        for at in range(total):
            code = min(pdfium.get_unicode(text, at), 0x10FFFFu)
            if code.isspace() and pdfium.has_unicode_map_error(text, at) != 1:
                if pdfium.is_generated(text, at) != 1:
                    glyph.after_space = True
                elif code == " ":
                    glyph.after_gap = True
                continue
            drawn = pdfium.get_text_object(text, at)
            if not drawn or code in "\u200b\ufeff":
                continue
            if drawn != glyph.drawn:
                font, suspect = font_of(drawn, fonts), suspects.get(<size_t>drawn)
                set_style(&glyph, text, at, drawn, font)
                glyph.after_space &= is_first_pass  # in a later pass, the object before it may be far away
            glyph.code = letter_of(code, text, at, font)
            if glyph.turn != SLANTING and set_place(&glyph, text, at, self.sheet):
                if suspect is not None and suspect.is_printers_mark:
                    glyph.ink = HIDDEN
                elif suspect is not None:
                    found.append(suspect_at(text, at, self.count, &glyph, suspect.is_transcript))
                self.items[self.count] = glyph
                self.count += 1
            glyph.after_space = glyph.after_gap = False
        return found

    def sort(self, dict drawing_order):
        """Puts the characters of several passes back in the order of their text objects."""
        cdef bytes copy = (<char*>self.items)[: self.count * sizeof(Glyph)]
        cdef Glyph* old = <Glyph*><char*>copy
        places = sorted([(drawing_order.get(<size_t>old[at].drawn, 0), at) for at in range(self.count)])
        for new, (_, place) in enumerate(places):
            self.items[<int>new] = old[<int>place]

    def set_turn(self, int without_text):
        """Sets the turn that most visible characters need, or the given one if there are none."""
        cdef int[4] counts = [0, 0, 0, 0]
        cdef int at
        for at in range(self.count):
            counts[self.items[at].turn] += self.items[at].ink == VISIBLE
        self.turn = without_text
        for at in range(4):
            if counts[at] > counts[self.turn]:
                self.turn = at

    def __dealloc__(self):
        PyMem_Free(self.items)


cdef Font font_of(Handle drawn, dict fonts):
    cdef Handle font = pdfium.get_font(drawn)
    cdef char[256] name
    known = fonts.get(<size_t>font)
    if known is None:
        name[0] = 0
        pdfium.get_font_name(font, name, sizeof(name))
        known = fonts[<size_t>font] = Font(<bytes>name)
    return known


cdef void set_style(Glyph* glyph, Handle text, int at, Handle drawn, Font font) noexcept:
    cdef Matrix matrix = Matrix(1, 0, 0, 1, 0, 0)
    cdef Box box
    cdef float size = pdfium.get_font_size(text, at), a, b
    cdef int mode = pdfium.get_render_mode(drawn)
    pdfium.get_char_matrix(text, at, &matrix)
    a, b = (-matrix.a, -matrix.b) if size < 0 else (matrix.a, matrix.b)
    if fabs(b) < TILT * fabs(a):
        glyph.turn = 0 if a > 0 else 2
    elif fabs(a) < TILT * fabs(b):
        glyph.turn = 1 if b > 0 else 3
    else:
        glyph.turn = SLANTING
    glyph.size = fabs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / max(hypot(a, b), 1e-9)
    if font.nameless and pdfium.get_loose_char_box(text, at, &box):  # a Type 3 font has a scale of its own
        if not glyph.size / 3 < box.top - box.bottom < 3 * glyph.size:
            glyph.size = box.top - box.bottom
    glyph.drawn, glyph.bold, glyph.ink = drawn, font.bold or mode == FILL_AND_STROKE, VISIBLE
    if glyph.size < SMALLEST:
        glyph.ink, glyph.size = VISIBLE if mode == NO_PAINT else HIDDEN, SMALLEST


cdef Py_UCS4 letter_of(unsigned int code, Handle text, int at, Font font):
    if code < 32 and pdfium.is_hyphen(text, at) == 1:
        return "-"
    if SYMBOLS + 32 <= code < SYMBOLS + 256:
        return ord((font.symbols.get(code - SYMBOLS) or chr(code))[0])
    if code < 32 or 127 <= code < 160 or code in (0xFFFE, 0xFFFF):
        return UNKNOWN
    if code >= font.trusted_below and pdfium.has_unicode_map_error(text, at) == 1:
        return UNKNOWN
    return code


cdef bint set_place(Glyph* glyph, Handle text, int at, Box sheet) noexcept:
    """Returns whether PDFium knows the place."""
    cdef double x, y
    cdef Box box, origin
    if not (pdfium.get_char_origin(text, at, &x, &y) and pdfium.get_loose_char_box(text, at, &box)):
        return False
    origin = levelled(Box(x, y, x, y), sheet, glyph.turn)
    glyph.left, glyph.y = origin.left, origin.top
    glyph.right = max(levelled(box, sheet, glyph.turn).right, glyph.left)
    return True


cdef Suspect suspect_at(Handle text, int at, int index, Glyph* glyph, bint is_transcript):
    """Its box spans its whole room along the line, since a substitute font may put the ink anywhere in that."""
    cdef double left = 0, right = 0, bottom = 0, top = 0
    cdef Box room = Box(0, 0, 0, 0)
    pdfium.get_char_box(text, at, &left, &right, &bottom, &top)
    pdfium.get_loose_char_box(text, at, &room)
    if not is_transcript:
        room = Box(left, room.top, right, room.bottom) if glyph.turn % 2 else Box(room.left, top, room.right, bottom)
    cdef Suspect suspect = Suspect.__new__(Suspect)
    suspect.at, suspect.box, suspect.width, suspect.height = index, room, right - left, top - bottom
    suspect.is_transcript, suspect.starts_word = is_transcript, glyph.after_space or glyph.after_gap
    return suspect
