"""Finds a page's rules: the straight lines that frame tables, set off footnotes and strike out text."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from lexspan.readers.pdf cimport pdfium
from lexspan.readers.pdf.boxes cimport box_from, tuple_from
from lexspan.readers.pdf.pdfium cimport FORM, IMAGE, PATH, Box, Colour, Handle, Matrix, levelled, point, product

cdef enum:
    CURVE_TO = 1
    MOVE_TO = 2
    WHITE = 250  # of 255, in each of red, green and blue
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
        return [tuple_from(box) for box in self.items[: self.count]]

    cdef void add(self, Box box) noexcept:
        if self.count < MOST_BOXES:
            self.items[self.count] = box
            self.count += 1


cdef class Drawings:
    def __init__(self, page, sheet, int turn):
        cdef Handle handle = pdfium.handle_of(page)
        cdef int number
        self.across, self.down = Boxes(), Boxes()
        self.sheet, self.turn = box_from(sheet), turn
        for number in range(pdfium.count_objects(handle)):
            self.add_object(pdfium.get_object(handle, number), Matrix(1, 0, 0, 1, 0, 0))

    def level(self, box):
        """Converts a box from the file's coordinates to the reader's."""
        return tuple_from(levelled(box_from(box), self.sheet, self.turn))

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
        elif kind == IMAGE and pdfium.get_bounds(drawn, &box.left, &box.bottom, &box.right, &box.top):
            self.add_rule(enclosing(self.place(box.left, box.top, outer), self.place(box.right, box.bottom, outer)))

    cdef Box place(self, float x, float y, Matrix matrix) noexcept:
        return levelled(point(x, y, matrix), self.sheet, self.turn)

    cdef void add_path(self, Handle path, Matrix matrix) noexcept:
        """A rule is a straight stroke, or a thin shape that is filled."""
        cdef int number, kind, filled = 0, stroked = 0, count = pdfium.count_segments(path)
        cdef float x = 0, y = 0
        cdef Box here, last, shape
        cdef Handle segment
        cdef Colour fill = pdfium.fill_of(path)
        pdfium.get_draw_mode(path, &filled, &stroked)
        filled = filled and fill.alpha and min(fill.red, fill.green, fill.blue) < WHITE
        for number in range(count):
            segment = pdfium.get_segment(path, number)
            kind = pdfium.get_segment_type(segment)
            pdfium.get_segment_point(segment, &x, &y)
            here = self.place(x, y, matrix)
            if number == 0 or kind == MOVE_TO:
                shape = here
            elif kind == CURVE_TO:
                self.curves += 1
            elif stroked:
                self.add_rule(enclosing(last, here))
            shape, last = enclosing(shape, here), here
            if number + 1 == count or pdfium.get_segment_type(pdfium.get_segment(path, number + 1)) == MOVE_TO:
                if filled:
                    self.add_rule(shape)

    cdef void add_rule(self, Box box) noexcept:
        """Ignores a box that is too thick or too short to be one."""
        cdef float width = box.right - box.left, height = box.bottom - box.top
        if height <= THICKEST_RULE < width:
            self.across.add(box)
        elif width <= THICKEST_RULE < height:
            self.down.add(box)


cdef Box enclosing(Box one, Box other) noexcept:
    return Box(
        min(one.left, other.left), min(one.top, other.top), max(one.right, other.right), max(one.bottom, other.bottom)
    )
