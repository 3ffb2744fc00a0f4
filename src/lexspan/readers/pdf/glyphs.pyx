"""The characters of a page with their places, from PDFium."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.math cimport fabs, hypot

from lexspan.readers.pdf cimport pdfium
from lexspan.readers.pdf.pdfium cimport Box, Handle, Matrix, levelled

import re

from lexspan.readers.symbols import SYMBOL, WINGDINGS

cdef enum:
    SLANTING = -1
    FILL = 0
    FILL_AND_STROKE = 2
    NO_PAINT = 3
    CLIP_ONLY = 7
    UNKNOWN = 0xFFFD
    SYMBOLS = 0xF000  # symbol fonts put their codes in the private range from here

cdef float TILT = 0.36  # the tangent of 20 degrees: text that slants more is a stamp or a watermark
cdef float SMALLEST = 1  # point, of type that can be seen

BOLD = re.compile(rb"(?i)bold|black|heavy|demi|cmbx|sfbx|-bd")


cdef class Font:
    cdef bint bold, nameless
    cdef object symbols

    def __init__(self, bytes name):
        self.bold, self.nameless = bool(BOLD.search(name)), not name
        self.symbols = WINGDINGS if b"wingdings" in name.lower() else SYMBOL


cdef class Glyphs:
    """In the order of drawing, without spaces. `turn` is the quarter turns that lay most of them level."""

    def __init__(self, text_page, page_box):
        cdef Handle text = pdfium.handle_of(text_page), drawn
        cdef Box sheet = Box(page_box[0], page_box[1], page_box[2], page_box[3])
        cdef int at, total = max(pdfium.count_chars(text), 0)
        cdef int[4] turns = [0, 0, 0, 0]
        cdef Py_UCS4 code
        cdef Glyph glyph
        cdef Font font = None
        cdef dict fonts = {}
        self.items = <Glyph*>PyMem_Malloc((total + 1) * sizeof(Glyph))
        if not self.items:
            raise MemoryError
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
                font = font_of(drawn, fonts)
                set_style(&glyph, text, at, drawn, font)
            glyph.code = letter_of(code, text, at, font)
            if glyph.turn != SLANTING and set_place(&glyph, text, at, sheet):
                self.items[self.count] = glyph
                self.count += 1
                turns[glyph.turn] += 1
            glyph.after_space = glyph.after_gap = False
        for at in range(4):
            if turns[at] > turns[self.turn]:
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
    if mode in (NO_PAINT, CLIP_ONLY) or glyph.size < SMALLEST:
        glyph.ink, glyph.size = INVISIBLE, max(glyph.size, SMALLEST)
    elif mode == FILL and pdfium.is_filled_white(drawn):
        glyph.ink = WHITE


cdef Py_UCS4 letter_of(unsigned int code, Handle text, int at, Font font):
    if code < 32 and pdfium.is_hyphen(text, at) == 1:
        return "-"
    if SYMBOLS + 32 <= code < SYMBOLS + 256:
        return ord((font.symbols.get(code - SYMBOLS) or chr(code))[0])
    if code < 32 or 127 <= code < 160 or code in (0xFFFE, 0xFFFF):
        return UNKNOWN
    if pdfium.has_unicode_map_error(text, at) == 1 and not (font.nameless and code < 127):  # as TeX's fonts are ASCII
        return UNKNOWN
    return code


cdef bint set_place(Glyph* glyph, Handle text, int at, Box sheet) noexcept:
    """Returns whether it is on the sheet."""
    cdef double x, y
    cdef Box box, origin
    if not (pdfium.get_char_origin(text, at, &x, &y) and pdfium.get_loose_char_box(text, at, &box)):
        return False
    origin = levelled(Box(x, y, x, y), sheet, glyph.turn)
    glyph.left, glyph.y = origin.left, origin.top
    glyph.right = max(levelled(box, sheet, glyph.turn).right, glyph.left)
    return box.right >= sheet.left and box.left <= sheet.right and box.top >= sheet.bottom and box.bottom <= sheet.top
