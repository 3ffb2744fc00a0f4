from lexspan.readers.pdf.pdfium cimport Box, Handle, Matrix


cdef class Boxes:
    cdef Box* items
    cdef int count
    cdef void add(self, Box box) noexcept


cdef class Drawings:
    cdef readonly Boxes across, down
    cdef readonly int curves
    cdef Box sheet
    cdef int turn
    cdef void add_object(self, Handle drawn, Matrix outer) noexcept
    cdef void add_path(self, Handle path, Matrix matrix) noexcept
    cdef Box place(self, float x, float y, Matrix matrix) noexcept
    cdef void add_rule(self, Box box) noexcept
