"""Lists what a page draws, and picks out the suspects: the text objects that a viewer might not show.

The tests here are cheap, and err towards suspicion. visibility.pyx then renders the suspects to find out.
Boxes are in the file's coordinates, which count upwards.
"""

cimport cython
from libc.math cimport fabs, sqrt

from lexspan.readers.pdf cimport pdfium
from lexspan.readers.pdf.boxes cimport area, around, box_from, common, height, inset, tuple_from, width
from lexspan.readers.pdf.pdfium cimport FORM, IMAGE, PATH, SHADING, TEXT, Box, Colour, Handle, Matrix, point, product

cdef enum:
    STROKE_ONLY = 1  # text rendering modes
    NO_PAINT = 3
    CLIP_ONLY = 7
    SIMILAR = 40  # of 255: colours this close may not be told apart
    MOST_COMPARED = 2000  # objects that one text is compared with, which keeps the time linear
    MOST_PASSES = 8
    REPEATS_DROPPED = 5  # PDFium drops a text that touches an equal one among this many before it

cdef float THINNEST_COVER = 2.5  # points
cdef float SCAN = 0.5, PATCH = 0.05  # shares of the page: a scan is larger, and a picture that masks words is smaller
cdef float EDGE = 0.05, MARGIN = 0.1  # shares of its width and height
cdef float FEW_LINES = 1000  # points of text: about 200 characters
cdef Colour WHITE = Colour(255, 255, 255, 255)


@cython.final
@cython.no_gc
cdef class Drawn:
    """A text, shape or picture. Of two that overlap, the one with the higher `order` lies on top."""

    cdef Handle handle
    cdef Box box
    cdef Colour colour
    cdef bint is_unpainted, is_empty
    cdef bint is_suspect
    cdef readonly bint is_printers_mark  # white on nothing, at the edge of the sheet: too common to be rendered
    cdef int order, pass_number
    cdef readonly bint is_transcript  # it stands for letters that a picture or shapes show, as a scan's text layer does


cdef class Scene:
    """Its texts are sorted into passes, which are read and rendered one at a time.

    Two texts in one place go in separate passes. Otherwise PDFium would drop one as a copy of the other, and the
    pixels of a visible one would be credited to a hidden one. Most pages have a single pass.
    """

    cdef list texts, shapes, images
    cdef int count
    cdef bint hides_layers
    cdef Box sheet
    cdef readonly int passes
    cdef readonly dict suspects  # by the address of the text object

    def __init__(self, page, sheet, annotation_boxes, bint hides_layers):
        cdef Handle handle = pdfium.handle_of(page)
        cdef Drawn text
        self.texts, self.shapes, self.images, self.hides_layers = [], [], [], hides_layers
        self.sheet = box_from(sheet)
        for number in range(pdfium.count_objects(handle)):
            self.add(pdfium.get_object(handle, number), Matrix(1, 0, 0, 1, 0, 0), self.sheet, False)
        if len(self.shapes) + len(self.images) > MOST_COMPARED:  # a map or a chart: any text may be covered
            self.shapes, self.images, annotation_boxes = [], self.images[:MOST_COMPARED], [sheet]
        self.shapes += [self.new(NULL, box_from(box), WHITE) for box in annotation_boxes]
        cdef float unpainted = sum([area(text.box) * (1 if text.is_unpainted else -1) for text in self.texts])
        for text in self.texts:
            self.judge(text, unpainted > 0)
        self.suspects = {<size_t>text.handle: text for text in self.texts if text.is_suspect}
        self.assign_passes()

    def show(self, passes, bint only_suspects=False):
        """Switches off all text but that of some passes, for PDFium's text and for rendering."""
        cdef Drawn text
        cdef int shown = sum([1 << number for number in passes])
        for text in self.texts:
            pdfium.set_is_active(text.handle, shown >> text.pass_number & 1 and (text.is_suspect or not only_suspects))

    def has_text_layer(self):
        cdef Drawn text
        return sum([width(text.box) * (1 if text.is_transcript else -1) for text in self.texts]) > 0

    def drawing_order(self):
        """By the address of each text object."""
        cdef Drawn text
        return {<size_t>text.handle: text.order for text in self.texts}

    def bare_pictures(self):
        """The boxes of the pictures that are neither transcribed nor the background of a text."""
        cdef Drawn image
        return [tuple_from(image.box) for image in self.images if area(image.box) and not self.is_written_on(image)]

    cdef bint is_written_on(self, Drawn image):
        """A court's stamp in the margin of a scan does not count."""
        cdef Drawn text
        cdef float written = 0, length = 0
        for text in self.texts:
            if text.is_transcript and area(common(text.box, image.box)):
                return True
            shared = common(text.box, common(image.box, inset(self.sheet, MARGIN)))
            if area(shared):
                written, length = written + area(shared), length + max(width(shared), height(shared))
        return written > 0.1 * area(image.box) or length > FEW_LINES

    cdef Drawn new(self, Handle handle, Box box, Colour colour):
        cdef Drawn drawn = Drawn.__new__(Drawn)
        self.count += 1
        drawn.handle, drawn.box, drawn.colour, drawn.order = handle, box, colour, self.count
        return drawn

    cdef add(self, Handle handle, Matrix outer, Box clip, bint in_suspect_form):
        """Lists an object, or those in a form. `outer` and `clip` come from the forms around it."""
        cdef int kind = pdfium.get_type(handle), mode, is_active = 1
        cdef Colour colour = pdfium.fill_of(handle)
        cdef Box box = bounds_of(handle, outer)
        cdef Matrix own
        cdef Drawn text
        if pdfium.get_is_active(handle, &is_active) and not is_active:
            return
        if kind == FORM and pdfium.get_matrix(handle, &own):
            clip = clipped(clip, handle, outer)
            in_suspect_form = in_suspect_form or self.hides_layers or colour.alpha < 255
            for number in range(pdfium.count_form_objects(handle)):
                self.add(pdfium.get_form_object(handle, number), product(own, outer), clip, in_suspect_form)
        elif kind == TEXT:
            text, mode = self.new(handle, box, colour), pdfium.get_render_mode(handle)
            if not area(box):  # a space, or a text layer in a font with empty glyphs
                text.is_empty, text.box = True, Box(box.left, box.top + 1, box.right + 1, box.bottom)
            text.is_unpainted = mode in (NO_PAINT, CLIP_ONLY) or colour.alpha == 0
            text.is_suspect = (
                in_suspect_form
                or (self.hides_layers and pdfium.count_marks(handle) > 0)
                or not is_within(text.box, clipped(clip, handle, outer))
                or (not text.is_unpainted and may_be_faint(handle, mode, colour))
            )
            self.texts.append(text)
        elif kind == IMAGE and not is_thin(box):
            self.images.append(self.new(handle, common(box, clipped(clip, handle, outer)), WHITE))
        elif (kind == SHADING or (kind == PATH and may_cover(handle, outer, &colour))) and not is_thin(box):
            self.shapes.append(self.new(handle, box, colour))

    cdef judge(self, Drawn text, bint is_mostly_unpainted):
        """Compares a text with the pictures and shapes that it crosses.

        A scan is slow to render, so its text layer is suspect only where something lies on the scan.
        """
        cdef Drawn other
        cdef int scan_order = 0  # that of the first picture that it crosses
        cdef float later_area = 0
        cdef bint on_shape = False, under_image = False
        for other in self.images:
            later_area += area(other.box) if other.order > text.order else 0
            if crosses(other.box, text.box):
                scan_order = scan_order or other.order
                under_image = under_image or other.order > text.order
                text.is_suspect |= area(other.box) < PATCH * area(self.sheet)
        cdef bint under_scan = under_image and later_area > SCAN * area(self.sheet)
        text.is_transcript = scan_order and (text.is_unpainted or under_scan)
        for other in self.shapes:
            if crosses(other.box, text.box):
                on_shape = True
                if text.is_transcript:
                    text.is_suspect |= other.order > scan_order
                else:
                    text.is_suspect |= other.order > text.order or are_similar(other.colour, text.colour)
        if min(text.colour.red, text.colour.green, text.colour.blue) == 255 and not (on_shape or scan_order):
            text.is_printers_mark = not area(common(text.box, inset(self.sheet, EDGE)))
        if text.is_unpainted:
            text.is_suspect |= not (text.is_transcript and is_mostly_unpainted)
            text.is_transcript |= on_shape
        elif not text.is_transcript:
            text.is_suspect |= under_image

    cdef assign_passes(self):
        """Each text takes the first pass that is free of the suspects beneath it, and of lines that it repeats."""
        cdef Drawn text, other
        cdef list suspects = []
        cdef int at, before, taken
        cdef float size = 0
        self.passes = 1
        for at, text in enumerate(self.texts):
            if text.is_empty:
                continue
            taken = 0
            for before in range(max(len(suspects) - MOST_COMPARED, 0), len(suspects)):
                other = suspects[before]
                taken |= overlap(text.box, other.box) << other.pass_number
            for before in range(max(at - REPEATS_DROPPED, 0), at):
                other = self.texts[before]
                taken |= may_repeat(text.box, other.box) << other.pass_number
            while taken >> text.pass_number & 1 and text.pass_number < MOST_PASSES - 1:
                text.pass_number += 1
            self.passes = max(self.passes, text.pass_number + 1)
            if text.pass_number and pdfium.get_text_size(text.handle, &size):
                # PDFium drops a text that repeats even one that is switched off, unless their sizes differ.
                pdfium.set_text_size(text.handle, size * (1 + 1e-6 * text.pass_number))
            if text.is_suspect:
                suspects.append(text)


cdef bint may_be_faint(Handle text, int mode, Colour colour) noexcept:
    return mode == STROKE_ONLY or are_similar(colour, WHITE) or pdfium.has_transparency(text)


cdef bint are_similar(Colour one, Colour other) noexcept:
    cdef int red = one.red - other.red, green = one.green - other.green, blue = one.blue - other.blue
    return max(abs(red), abs(green), abs(blue)) < SIMILAR


cdef bint may_cover(Handle path, Matrix outer, Colour* colour) noexcept:
    """Whether it is filled, or stroked with a broad pen. It sets the pen's colour in the second case."""
    cdef int filled = 0, stroked = 0
    cdef float pen = 0
    cdef Matrix matrix
    pdfium.get_draw_mode(path, &filled, &stroked)
    if filled or not (stroked and pdfium.get_stroke_width(path, &pen) and pdfium.get_matrix(path, &matrix)):
        return filled
    matrix = product(matrix, outer)
    pdfium.get_stroke_color(path, &colour.red, &colour.green, &colour.blue, &colour.alpha)
    return pen * sqrt(fabs(matrix.a * matrix.d - matrix.b * matrix.c)) > THINNEST_COVER


cdef Box clipped(Box clip, Handle drawn, Matrix outer) noexcept:
    """What the object's clipping paths surely leave of a box: nothing, unless they are upright rectangles."""
    cdef Handle paths = pdfium.get_clip_path(drawn)
    cdef int path, number, count
    cdef float x = 0, y = 0
    cdef Box here, last, own
    for path in range(pdfium.count_clip_paths(paths)):
        count = pdfium.count_clip_segments(paths, path)
        for number in range(count):
            pdfium.get_segment_point(pdfium.get_clip_segment(paths, path, number), &x, &y)
            here = point(x, y, outer)
            if count > 6 or (number and min(fabs(here.left - last.left), fabs(here.top - last.top)) > 0.1):
                return clip if pdfium.get_type(drawn) == IMAGE else Box(0, 0, 0, 0)
            own, last = around(own, here) if number else here, here
        if count > 0:
            clip = common(clip, own)
    return clip


cdef Box bounds_of(Handle drawn, Matrix outer) noexcept:
    cdef Box box = Box(0, 0, 0, 0)
    pdfium.get_bounds(drawn, &box.left, &box.bottom, &box.right, &box.top)
    return around(
        around(point(box.left, box.top, outer), point(box.right, box.top, outer)),
        around(point(box.left, box.bottom, outer), point(box.right, box.bottom, outer)),
    )


cdef inline bint is_thin(Box box) noexcept:
    return min(width(box), height(box)) <= THINNEST_COVER


cdef inline bint is_within(Box text, Box clip) noexcept:
    """A letter that is only partly cut off, as browsers print the ends of lines, still belongs to its word."""
    cdef Box shown = common(text, clip)
    cdef float edge = min(height(text), 12) / 2
    if area(shown) == 0 or height(shown) < height(text) - edge:
        return False
    return width(shown) > width(text) - edge or width(text) < 1.5 * height(text) < 20


cdef inline bint crosses(Box cover, Box text) noexcept:
    """Whether they share enough room for a good part of a letter."""
    cdef Box shared = common(cover, text)
    return min(width(shared), height(shared)) > min(width(text), height(text), 8) / 3


cdef inline bint overlap(Box one, Box other) noexcept:
    cdef Box shared = common(one, other)
    return 2 * min(width(shared), height(shared)) > min(width(one), height(one), width(other), height(other))


cdef inline bint may_repeat(Box line, Box other) noexcept:
    """Whether they are long, of one size, and touch, but lie too far apart to be a line and its shadow."""
    cdef float shared = area(common(line, other))
    if not 0 < shared < area(line) / 2 or max(width(line), height(line)) < 4 * min(width(line), height(line)):
        return False
    return fabs(width(line) - width(other)) + fabs(height(line) - height(other)) < 0.01
