"""The result type, compiled because a document yields thousands."""

cimport cython


@cython.freelist(256)
cdef class Span:
    """A piece of a text: ``text[span.start:span.end] == span.text``, counted in code points."""

    def __init__(self, Py_ssize_t start, Py_ssize_t end, str text not None):
        self.start, self.end, self.held, self.holds_whole = start, end, text, False

    @property
    def text(self):
        if not self.holds_whole:
            return self.held
        own = self.held[self.start : self.end]
        if type(self) is Span:  # a chunk stays a view, or a document's chunks would hold its text a second time
            self.held, self.holds_whole = own, False
        return own

    def __repr__(self):
        return f"Span(start={self.start}, end={self.end}, text={self.text!r})"

    def __reduce__(self):
        return type(self), (self.start, self.end, self.text)

    def __eq__(self, other):
        return self.__reduce__() == other.__reduce__() if isinstance(other, Span) else NotImplemented

    def __hash__(self):
        return hash((self.start, self.end, self.text))
