"""What a page draws besides text: rules, shaded areas and pictures."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from lexspan.readers.pdf cimport pdfium
from lexspan.readers.pdf.pdfium cimport Box, Handle, Matrix, levelled

cdef enum:
    PATH = 2
    IMAGE = 3
    SHADING = 4
    FORM = 5
    LINE_TO = 0
    CURVE_TO = 1
    MOVE_TO = 2
    MOST_BOXES = 4000  # of one kind on a page: more are a map or a chart

cdef float THICKEST_RULE = 2.5  # points

Bounds = tuple  # left, top, right, bottom


cdef class Boxes:
    def __cinit__(self):
        self.items = <Box*>PyMem_Malloc(MOST_BOXES * sizeof(Box))
        if not self.items:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.items)

    def listed(self):
        return [(box.left, box.top, box.right, box.bottom) for box in self.items[: self.count]]

    cdef void add(self, Box box) noexcept:
        if self.count < MOST_BOXES:
            self.items[self.count] = box
            self.count += 1

    cdef bint cover(self, float x, float y) noexcept:
        for box in self.items[: self.count]:
            if box.left <= x <= box.right and box.top <= y <= box.bottom:
                return True
        return False


cdef class Drawings:
    def __init__(self, page, sheet, int turn):
        cdef Handle handle = pdfium.handle_of(page)
        cdef int number
        self.across, self.down, self.shades, self.pictures = Boxes(), Boxes(), Boxes(), Boxes()
        self.sheet, self.turn = Box(sheet[0], sheet[1], sheet[2], sheet[3]), turn
        for number in range(pdfium.count_objects(handle)):
            self.add_object(pdfium.get_object(handle, number), Matrix(1, 0, 0, 1, 0, 0))

    def level(self, box):
        cdef Box own = levelled(Box(box[0], box[1], box[2], box[3]), self.sheet, self.turn)
        return own.left, own.top, own.right, own.bottom

    def strike(self, box):
        """Adds a rule through the middle of a box."""
        left, top, right, bottom = self.level(box)
        self.across.add(Box(left, (top + bottom) / 2, right, (top + bottom) / 2))

    cdef void add_object(self, Handle drawn, Matrix outer) noexcept:
        cdef int number, kind = pdfium.get_type(drawn)
        cdef Matrix own
        cdef Box box
        if kind == PATH and pdfium.get_matrix(drawn, &own):
            self.add_path(drawn, product(own, outer))
        elif kind == FORM and pdfium.get_matrix(drawn, &own):
            for number in range(pdfium.count_form_objects(drawn)):
                self.add_object(pdfium.get_form_object(drawn, number), product(own, outer))
        elif kind in (IMAGE, SHADING) and pdfium.get_bounds(drawn, &box.left, &box.bottom, &box.right, &box.top):
            box = around(point(box.left, box.top, outer), point(box.right, box.bottom, outer))
            box = levelled(box, self.sheet, self.turn)
            if kind == SHADING:
                self.shades.add(box)
            elif not self.add_rule(box):
                self.pictures.add(box)

    cdef void add_path(self, Handle path, Matrix matrix) noexcept:
        """A rule is a straight stroke, or a thin shape that is filled."""
        cdef int number, kind, filled = 0, stroked = 0, count = pdfium.count_segments(path)
        cdef float x = 0, y = 0
        cdef Box here, last, shape
        cdef Handle segment
        pdfium.get_draw_mode(path, &filled, &stroked)
        filled = filled and not pdfium.is_filled_white(path)
        for number in range(count):
            segment = pdfium.get_segment(path, number)
            kind = pdfium.get_segment_type(segment)
            pdfium.get_segment_point(segment, &x, &y)
            here = levelled(point(x, y, matrix), self.sheet, self.turn)
            if number == 0 or kind == MOVE_TO:
                shape = here
            elif kind == CURVE_TO:
                self.curves += 1
            elif stroked:
                self.add_rule(enclosing(last, here))
            shape, last = enclosing(shape, here), here
            if number + 1 == count or pdfium.get_segment_type(pdfium.get_segment(path, number + 1)) == MOVE_TO:
                if filled and not self.add_rule(shape):
                    self.shades.add(shape)

    cdef bint add_rule(self, Box box) noexcept:
        """Returns whether the box is thin enough for one."""
        cdef float width = box.right - box.left, height = box.bottom - box.top
        if height <= THICKEST_RULE < width:
            self.across.add(box)
        elif width <= THICKEST_RULE < height:
            self.down.add(box)
        return min(width, height) <= THICKEST_RULE


cdef Matrix product(Matrix first, Matrix then) noexcept:
    return Matrix(
        first.a * then.a + first.b * then.c,
        first.a * then.b + first.b * then.d,
        first.c * then.a + first.d * then.c,
        first.c * then.b + first.d * then.d,
        first.e * then.a + first.f * then.c + then.e,
        first.e * then.b + first.f * then.d + then.f,
    )


cdef Box point(float x, float y, Matrix matrix) noexcept:
    x, y = matrix.a * x + matrix.c * y + matrix.e, matrix.b * x + matrix.d * y + matrix.f
    return Box(x, y, x, y)


cdef Box around(Box one, Box other) noexcept:
    """Two points in the file's coordinates, which count upwards."""
    cdef Box box = enclosing(one, other)
    return Box(box.left, box.bottom, box.right, box.top)


cdef Box enclosing(Box one, Box other) noexcept:
    return Box(
        min(one.left, other.left), min(one.top, other.top), max(one.right, other.right), max(one.bottom, other.bottom)
    )
