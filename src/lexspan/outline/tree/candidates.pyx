"""The places where a unit could start, with what can be seen at each."""

from bisect import bisect

from cpython.mem cimport PyMem_Free, PyMem_Realloc


cdef class Candidates:
    """In reading order."""

    def __cinit__(self):
        self.title_lines = []

    def __dealloc__(self):
        PyMem_Free(self.items)

    def __len__(self):
        return self.count

    cdef Candidate* append(self) except NULL:
        cdef void* grown
        if self.count == self.capacity:
            grown = PyMem_Realloc(self.items, (2 * self.capacity + 64) * sizeof(Candidate))
            if not grown:
                raise MemoryError
            self.items, self.capacity = <Candidate*>grown, 2 * self.capacity + 64
        self.count += 1
        return &self.items[self.count - 1]

    def offsets(self, Py_ssize_t index):
        """Where a number starts and ends, and where the text after it starts."""
        if not 0 <= index < self.count:
            raise IndexError(index)
        return self.items[index].start, self.items[index].number_end, self.items[index].text_start

    def style(self, Py_ssize_t index, int reading):
        """With whether it names a division."""
        if not (0 <= index < self.count and 0 <= reading < self.items[index].count):
            raise IndexError(index)
        return self.items[index].readings[reading].style, self.items[index].readings[reading].rank > 0

    def drop(self, stretches):
        """Forgets those that start in any of the stretches."""
        cdef Py_ssize_t index = 0, kept = 0, start, end
        for start, end in sorted(stretches):
            while index < self.count and self.items[index].start < end:
                if self.items[index].start < start:
                    self.items[kept] = self.items[index]
                    kept += 1
                index += 1
        for index in range(index, self.count):
            self.items[kept] = self.items[index]
            kept += 1
        self.count = kept

    def mark_open_quotes(self, list unclosed):
        for index in range(self.count if unclosed else 0):
            passed = bisect(unclosed, self.items[index].start)
            self.items[index].open_quote = unclosed[passed - 1] if passed else 0

    def mark_given(self, dict levels, bint is_complete=True):
        """`levels` has the level, or 0, at each offset where a reader found a number or a heading.

        Markdown's headings are not complete: they say nothing of the other lines.
        """
        cdef Py_ssize_t index
        for index in range(self.count):
            level = levels.get(self.items[index].start)
            self.items[index].given = is_complete if level is None else 2
            self.items[index].level = level or 0
