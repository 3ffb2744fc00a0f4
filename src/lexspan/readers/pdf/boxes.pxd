# Arithmetic on boxes in the file's coordinates, which count upwards.

from lexspan.readers.pdf.pdfium cimport Box


cdef inline Box box_from(bounds):
    return Box(bounds[0], bounds[1], bounds[2], bounds[3])


cdef inline tuple tuple_from(Box box):
    return box.left, box.top, box.right, box.bottom


cdef inline float width(Box box) noexcept:
    return box.right - box.left


cdef inline float height(Box box) noexcept:
    return box.top - box.bottom


cdef inline float area(Box box) noexcept:
    return max(width(box), 0) * max(height(box), 0)


cdef inline Box around(Box a, Box b) noexcept:
    return Box(min(a.left, b.left), max(a.top, b.top), max(a.right, b.right), min(a.bottom, b.bottom))


cdef inline Box common(Box a, Box b) noexcept:
    """Its width or height is negative if they are apart."""
    return Box(max(a.left, b.left), min(a.top, b.top), min(a.right, b.right), max(a.bottom, b.bottom))


cdef inline Box inset(Box box, float share) noexcept:
    cdef float side = share * width(box), end = share * height(box)
    return Box(box.left + side, box.top - end, box.right - side, box.bottom + end)
