# cython: wraparound=False, infer_types=True
"""Finds where listed phrases could start. A pattern would take a sixth of the outline's time for each list."""

from lexspan.outline.tree.characters cimport Characters, at, characters_of, past_letters

from unicodedata import normalize

from lexspan.text.letters import folded

cdef extern from "Python.h":
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4)

cdef enum:
    HASHES = 1 << 16


cdef class FirstWords:
    """The first word of each phrase, in any letter case and with or without its accents.

    A "*" after three letters or more stands for any ending.
    """

    cdef set whole
    cdef tuple stems
    cdef bytearray hashes  # rules out most words before a string is made of them

    def __init__(self, phrases):
        self.whole, self.hashes, stems = set(), bytearray(HASHES), set()
        for phrase in phrases:
            for spelling in phrase.lower(), folded(phrase), normalize("NFD", phrase.lower()):
                if end := past_letters(characters_of(spelling), 0):
                    (stems if spelling.startswith("*", end) else self.whole).add(spelling[:end])
                    self.hashes[hash_of(characters_of(spelling), 0, end)] = True
        self.stems = tuple(stems)

    def has_word_at(self, str text, Py_ssize_t start):
        return self.has(text, start, past_letters(characters_of(text), start))

    def starts_in(self, str text, str signs=""):
        """The offset of each of the words, and of each of the signs."""
        cdef Characters characters = characters_of(text)
        cdef Py_ssize_t start = 0, end
        starts = []
        while start < characters.length:
            end = past_letters(characters, start)
            if self.has(text, start, end) if end > start else <int>at(characters, start) > 127 and text[start] in signs:
                starts.append(start)
            start = max(end, start + 1)
        return starts

    cdef bint has(self, str text, Py_ssize_t start, Py_ssize_t end):
        if not self.hashes[hash_of(characters_of(text), start, end)]:
            return False
        word = text[start:end].lower()
        return word in self.whole or word.startswith(self.stems)


cdef inline int hash_of(Characters text, Py_ssize_t start, Py_ssize_t end) noexcept:
    """Of a word's first three letters, in either case."""
    cdef unsigned int value = 0, letter
    for i in range(start, min(end, start + 3)):
        letter = at(text, i)
        value = value * 1031 + (letter | 32 if letter < 128 else <unsigned int>Py_UNICODE_TOLOWER(letter))
    return value % HASHES
