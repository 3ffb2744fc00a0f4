cdef class Span:
    cdef readonly Py_ssize_t start, end
    cdef readonly str text
