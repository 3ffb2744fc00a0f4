from lexspan.outline.tree.candidates cimport Candidate
from lexspan.outline.tree.characters cimport Characters


cdef class Opening:
    cdef Candidate found  # with offsets from its own start
    cdef bint is_named  # it has no numeral of its own
    cdef bint is_bracketed
    cdef bint is_lone  # it is a marker only as a line of its own


cdef Opening opening_at(str source, Characters text, Py_ssize_t start)
