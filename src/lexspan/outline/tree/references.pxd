from lexspan.outline.tree.candidates cimport CandidateC
from lexspan.outline.tree.characters cimport Characters

cdef bint refers(str source, Characters text, Py_ssize_t start)
cdef bint is_reference(str source, Characters text, Py_ssize_t start, const CandidateC* own)
