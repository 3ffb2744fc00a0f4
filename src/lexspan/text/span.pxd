cdef class Span:
    cdef readonly Py_ssize_t start, end
    cdef str held  # its own text, or the whole text from which that is sliced on demand
    cdef bint holds_whole


cdef inline Span span_of(str whole, Py_ssize_t start, Py_ssize_t end):
    cdef Span span = Span.__new__(Span)
    span.start, span.end, span.held, span.holds_whole = start, end, whole, True
    return span
