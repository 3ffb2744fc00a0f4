cdef class Place:
    cdef readonly Py_ssize_t unit
    cdef readonly object citation


cdef class Places:
    cdef readonly object outline
    cdef str text
    cdef list openings, ends, parents, body_starts  # of each unit
    cdef dict citations  # those that have been asked for

    cpdef Py_ssize_t unit_at(self, Py_ssize_t offset)
    cpdef Place of(self, Py_ssize_t start, Py_ssize_t end)
    cdef Py_ssize_t furthest_end(self, Py_ssize_t start)
    cdef Py_ssize_t last_opened(self, Py_ssize_t offset)
    cdef bint only_heading_precedes_child(self, Py_ssize_t unit, Py_ssize_t start, Py_ssize_t end)
    cdef bint can_cite(self, Py_ssize_t unit, Py_ssize_t start)
    cdef citation(self, Py_ssize_t unit)

    cdef inline Py_ssize_t opening(self, Py_ssize_t unit):
        return self.openings[unit]

    cdef inline Py_ssize_t end(self, Py_ssize_t unit):
        return self.ends[unit]
