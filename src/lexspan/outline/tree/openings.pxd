from lexspan.outline.tree.candidates cimport MOST_READINGS, CandidateC, ReadingC
from lexspan.outline.tree.characters cimport Characters


cdef class Opening:
    cdef CandidateC c  # what does not depend on the place, with offsets from its own start
    cdef ReadingC[MOST_READINGS] c_readings
    cdef list readings
    cdef bint is_named  # it has no numeral of its own, as "Allgemeiner Teil"
    cdef bint is_bracketed
    cdef bint is_lone  # it is a marker only as a line of its own, as "II"


cdef Opening opening_at(str source, Characters text, Py_ssize_t start, str language)
