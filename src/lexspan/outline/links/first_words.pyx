# cython: wraparound=False, infer_types=True
"""Finds where listed phrases could start. A pattern would take a sixth of the outline's time for each list."""

from lexspan.outline.tree.characters cimport (
    Characters, at, characters_of, is_capital, is_letter, is_space, past_letters, past_space
)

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

    def starts_in(self, str text, FirstWords companions=None):
        """The offset of each of the words.

        With `companions`, a word counts only beside one of them or beside what could be a number, and so do § and ¶.
        """
        cdef Characters characters = characters_of(text)
        cdef const char* hashes = self.hashes
        cdef Py_ssize_t start = 0, end
        starts = []
        while start < characters.length:
            end = past_letters(characters, start)
            if end == start:
                if companions is not None and at(characters, start) in "§¶":
                    starts.append(start)
            elif hashes[hash_of(characters, start, end)] and self.has(text, start, end):
                if companions is None or companions.follows(text, end) or companions.precedes(text, start):
                    starts.append(start)
            start = max(end, start + 1)
        return starts

    cdef bint has(self, str text, Py_ssize_t start, Py_ssize_t end):
        if not self.hashes[hash_of(characters_of(text), start, end)]:
            return False
        word = text[start:end].lower()
        return word in self.whole or word.startswith(self.stems)

    cdef bint follows(self, str text, Py_ssize_t start):
        """Whether one of the words comes next, or anything but punctuation and an ordinary word."""
        characters = characters_of(text)
        start = past_space(characters, start + (at(characters, start) == "."))
        end = past_letters(characters, start)
        if end == start or at(characters, start - 1) == "-":
            return at(characters, start) not in ",;:)\n"
        return could_be_numeral(characters, start, end) or self.has(text, start, end)

    cdef bint precedes(self, str text, Py_ssize_t end):
        """Whether one of the words comes right before, or what could be a number."""
        characters = characters_of(text)
        while end > 0 and (is_space(at(characters, end - 1)) or at(characters, end - 1) in ".,"):
            end -= 1
        start = end
        while is_letter(at(characters, start - 1)):
            start -= 1
        is_short = end - start == 1 or at(characters, start - 1).isdigit() or is_capital(at(characters, end - 1))
        return start == end or is_short or self.has(text, start, end)


cdef inline bint could_be_numeral(Characters text, Py_ssize_t start, Py_ssize_t end) noexcept:
    """As "a", "aa", "iv)", "XII", "Ier" and the "L" of "L111-1" could, and "of" and "Buyer" could not."""
    if end - start == 1 or at(text, start) == at(text, start + 1) or is_capital(at(text, start + 1)):
        return True
    return at(text, start) in "IVXivx" and end - start <= 4 or not is_space(at(text, end)) and end - start <= 2


cdef inline int hash_of(Characters text, Py_ssize_t start, Py_ssize_t end) noexcept:
    """Of a word's first three letters, in either case."""
    cdef unsigned int value = 0, letter
    for i in range(start, min(end, start + 3)):
        letter = at(text, i)
        value = value * 1031 + (letter | 32 if letter < 128 else <unsigned int>Py_UNICODE_TOLOWER(letter))
    return value % HASHES
