"""Lets Python read a candidate, and add to it what only Python finds out. candidates.pxd explains the fields."""

cimport cython


@cython.no_gc
cdef class Candidate:
    @property
    def start(self):
        return self.c.start

    @property
    def number_end(self):
        return self.c.number_end

    @property
    def text_start(self):
        return self.c.text_start

    @property
    def look(self):
        return self.c.look

    @property
    def place(self):
        return <int>self.c.place

    @property
    def before(self):
        return <int>self.c.before

    @property
    def after(self):
        return <int>self.c.after

    @after.setter
    def after(self, After after):
        self.c.after = after

    @property
    def is_counted(self):
        return self.c.is_counted

    @property
    def paragraphs(self):
        return self.c.paragraphs

    @property
    def stated_parent(self):
        return self.c.stated_parent

    def note_open_quote(self, Py_ssize_t start):
        self.c.open_quote = start

    def note_block(self, Hint hint, int level):
        self.c.hint, self.c.level = hint, level
