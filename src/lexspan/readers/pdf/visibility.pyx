"""Finds out which characters a viewer shows, by rendering the page with them and without them.

A character that changes no pixels is hidden, whatever the cause: a box or a patch on it, a clipping path, a layer that
is off, or the colour of its background.
"""

from libc.math cimport ceil, fabs, lround, sqrt

from lexspan.readers.pdf.glyphs cimport HIDDEN, Glyphs, Suspect
from lexspan.readers.pdf.pdfium cimport Box

import ctypes
from contextlib import closing

from pypdfium2 import raw

cdef enum:
    CHANNELS = 4  # bytes of a pixel: blue, green, red and one unused
    FAINTEST = 6  # of 255: the least change of colour that can be seen
    BLANK = 32  # of 255: the range of brightness within an area that has no ink
    MOST_GROUPS = 8

cdef float SCALE = 2, MOST_PIXELS = 8e6  # pixels to a point, unless the picture would be larger than this
cdef float LEAST_SHOWN = 0.3  # of a character's width and of its height: tips that stick out of a box cannot be read
cdef float FAR = 50  # points between groups of suspects

ctypedef struct Pixels:
    int left, top, right, bottom


def glyphs_on(page, sheet, scene):
    """The page's characters, with those that a viewer does not show marked as hidden."""
    cdef Glyphs glyphs = Glyphs(sheet)
    cdef bint hides_any = False
    for number in range(scene.passes):
        scene.show([number])
        for group in groups_of(add_text(glyphs, page, scene)):
            view = View(page, glyphs, group)
            scene.show([])
            background = view.render()
            scene.show([number], only_suspects=True)
            hides_any |= mark_hidden(glyphs, group, view, background, view.render())
    if scene.passes > 1 and hides_any:
        glyphs.sort(scene.drawing_order())
    elif scene.passes > 1:  # PDFium finds the spaces better in the whole text
        scene.show(range(scene.passes))
        glyphs = Glyphs(sheet)
        add_text(glyphs, page, scene)
    return glyphs


cdef list add_text(Glyphs glyphs, page, scene):
    with closing(page.get_textpage()) as text:
        return glyphs.add(text.raw, scene.suspects)


cdef list groups_of(list suspects):
    """Rendering takes time by area, so runs of suspects that lie far apart are rendered apart, if they are few."""
    cdef list groups = []
    cdef Suspect glyph, last = None
    for glyph in suspects:
        if last is None or fabs(glyph.box.top - last.box.top) > FAR:
            groups.append([])
        groups[-1].append(glyph)
        last = glyph
    return groups if len(groups) <= MOST_GROUPS else [suspects]


cdef list words_of(list suspects):
    cdef list words = []
    cdef Suspect glyph, last = None
    for glyph in suspects:
        if last is None or glyph.starts_word or glyph.at > last.at + 1 or fabs(glyph.box.left - last.box.left) > FAR:
            words.append([])
        words[-1].append(glyph)
        last = glyph
    return words


cdef bint mark_hidden(Glyphs glyphs, list suspects, View view, bytearray background, bytearray picture):
    """Returns whether any is hidden. A word of a text layer paints nothing, so it stays if the scan has ink there."""
    cdef Suspect glyph
    cdef bint found = False, is_unchanged = picture == background
    for word in words_of(suspects):
        if not ((<Suspect>word[0]).is_transcript and view.has_ink(word, background)):
            for glyph in word:
                if is_unchanged or not view.is_painted(glyph, background, picture):
                    glyphs.items[glyph.at].ink, found = HIDDEN, True
    return found


cdef class View:
    """Renders the part of a page that holds some suspects, unturned."""

    cdef object page
    cdef Box sheet
    cdef float left, top, scale
    cdef int width, height

    def __init__(self, page, Glyphs glyphs, list suspects):
        cdef Suspect glyph
        self.page, self.sheet = page, glyphs.sheet
        self.left = max(min([glyph.box.left for glyph in suspects]) - 1, self.sheet.left)
        self.top = min(max([glyph.box.top for glyph in suspects]) + 1, self.sheet.top)
        cdef float width = max(min(max([glyph.box.right for glyph in suspects]) + 1, self.sheet.right) - self.left, 1)
        cdef float height = max(self.top - max(min([glyph.box.bottom for glyph in suspects]) - 1, self.sheet.bottom), 1)
        self.scale = min(SCALE, sqrt(MOST_PIXELS / (width * height)), MOST_PIXELS / max(width, height))
        self.width, self.height = <int>ceil(width * self.scale), <int>ceil(height * self.scale)

    def render(self):
        cdef Pixels sheet = self.pixels_of(self.sheet)
        picture = bytearray(b"\xff") * (CHANNELS * self.width * self.height)
        buffer = ctypes.byref(ctypes.c_char.from_buffer(picture))
        bitmap = raw.FPDFBitmap_CreateEx(self.width, self.height, raw.FPDFBitmap_BGRx, buffer, CHANNELS * self.width)
        place = sheet.left, sheet.top, sheet.right - sheet.left, sheet.bottom - sheet.top
        turn_back = (4 - raw.FPDFPage_GetRotation(self.page)) % 4
        raw.FPDF_RenderPageBitmap(bitmap, self.page, *place, turn_back, raw.FPDF_ANNOT)
        raw.FPDFBitmap_Destroy(bitmap)
        return picture

    cdef Pixels pixels_of(self, Box box) noexcept:
        return Pixels(
            lround((box.left - self.left) * self.scale),
            lround((self.top - box.top) * self.scale),
            lround((box.right - self.left) * self.scale),
            lround((self.top - box.bottom) * self.scale),
        )

    cdef Pixels within(self, Box box, float margin) noexcept:
        """The box's pixels that lie in the view, with a margin in points above and below."""
        cdef Pixels own = self.pixels_of(Box(box.left, box.top + margin, box.right, box.bottom - margin))
        own.left, own.top = max(own.left, 0), max(own.top, 0)
        own.right, own.bottom = min(own.right, self.width), min(own.bottom, self.height)
        return own

    cdef bint is_painted(self, Suspect glyph, unsigned char* background, unsigned char* picture) noexcept:
        """Counts the columns and the rows of pixels that it changes. PDFium may move it by a row to sharpen it."""
        cdef Pixels box = self.within(glyph.box, 1 / self.scale)
        cdef int x, y, columns = 0, rows = 0
        for x in range(box.left, box.right):
            columns += self.differ(background, picture, Pixels(x, box.top, x + 1, box.bottom))
        for y in range(box.top, box.bottom):
            rows += self.differ(background, picture, Pixels(box.left, y, box.right, y + 1))
        return columns > LEAST_SHOWN * self.scale * glyph.width and rows > LEAST_SHOWN * self.scale * glyph.height

    cdef bint differ(self, unsigned char* one, unsigned char* other, Pixels box) noexcept:
        cdef int y, at
        for y in range(box.top, box.bottom):
            for at in range(CHANNELS * (y * self.width + box.left), CHANNELS * (y * self.width + box.right)):
                if abs(one[at] - other[at]) >= FAINTEST:
                    return True
        return False

    cdef bint has_ink(self, list word, unsigned char* picture):
        """Whether a third of its letters lie on anything but a plain area. A text layer places them only roughly."""
        cdef Suspect glyph
        cdef Pixels box
        cdef int x, y, green, darkest, lightest, inked = 0
        for glyph in word:
            box = self.within(glyph.box, (glyph.box.bottom - glyph.box.top) / 4 if len(word) > 1 else 0)
            darkest, lightest = 255, 0
            for y in range(box.top, box.bottom):
                for x in range(box.left, box.right):
                    green = picture[CHANNELS * (y * self.width + x) + 1]
                    darkest, lightest = min(darkest, green), max(lightest, green)
            inked += lightest - darkest > BLANK
        return 3 * inked > len(word)
