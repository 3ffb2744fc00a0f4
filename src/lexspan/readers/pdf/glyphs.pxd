from lexspan.readers.pdf.pdfium cimport Box, Handle

cdef enum Ink:
    VISIBLE
    HIDDEN
    STRUCK
    REMOVED

ctypedef struct Glyph:
    Py_UCS4 code
    Py_UCS4 accent  # a combining one, or 0
    float left, right, y, size  # for a reader who has turned the sheet so that it is level
    int turn
    Handle drawn  # the text object
    Ink ink
    bint bold
    bint after_space  # that the file draws
    bint after_gap  # that PDFium takes for a space


cdef class Suspect:
    cdef int at  # its index among the glyphs
    cdef Box box  # in the file's coordinates
    cdef float width, height  # of its ink
    cdef bint is_transcript, starts_word


cdef class Glyphs:
    cdef Glyph* items
    cdef int count
    cdef public int turn
    cdef Box sheet
