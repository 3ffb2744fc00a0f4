# cython: wraparound=False
"""Hashes the words of each piece and of what stands above it. A change here needs a new format version."""

from cpython cimport array
from cpython.unicode cimport (
    Py_UNICODE_ISALPHA, Py_UNICODE_TOLOWER, PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ,
)
from libc.math cimport sqrt
from libc.stdint cimport uint32_t
from libc.string cimport memset

import array

cdef enum:  # a feature's kind, which its lowest three bits keep
    WORD, STEM, NEIGHBOURS, PAIR, LENGTH, HEADING, OUTER_HEADING, BEFORE

cdef enum:
    STEM_LETTERS = 5
    PAIR_LETTERS = 4  # the least of a word that is paired with the three such words before it
    MOST_PER_WORD = 6
    STRETCHES = 6  # of a piece, as contexts_of gives them
    RECENT = 4096

cdef int[STRETCHES] KINDS = [WORD, HEADING, OUTER_HEADING, HEADING, OUTER_HEADING, BEFORE]

cdef struct Reader:
    void* data
    int width
    Py_ssize_t at, end
    uint32_t word, stem
    int letters

cdef struct Writer:
    uint32_t* hashes
    Py_ssize_t count
    uint32_t piece
    uint32_t[RECENT] recent  # so that a piece has each feature once


cdef inline uint32_t mix(uint32_t state, uint32_t value) noexcept:
    state = (state ^ value) * 0x9E3779B1U
    return state ^ (state >> 15)


cdef inline uint32_t letter_at(Reader* reader) noexcept:
    """In lower case, or 0 for what is no letter."""
    cdef Py_UCS4 character = PyUnicode_READ(reader.width, reader.data, reader.at)
    cdef uint32_t lower = <uint32_t>character | 32
    if character < 128:
        return lower if lower - 97 < 26 else 0
    return <uint32_t>Py_UNICODE_TOLOWER(character) if Py_UNICODE_ISALPHA(character) else 0


cdef inline bint next_word(Reader* reader) noexcept:
    """All numbers are one word. Of other signs, only those of money and percent count."""
    cdef uint32_t letter
    cdef Py_UCS4 character
    reader.word, reader.letters = 1, 0
    while reader.at < reader.end:
        letter = letter_at(reader)
        if letter:
            reader.word = mix(reader.word, letter)
            reader.letters += 1
            if reader.letters <= STEM_LETTERS:
                reader.stem = reader.word
            reader.at += 1
            continue
        if reader.letters:
            return True
        character = PyUnicode_READ(reader.width, reader.data, reader.at)
        reader.at += 1
        if character in "0123456789":
            while reader.at < reader.end and PyUnicode_READ(reader.width, reader.data, reader.at) in "0123456789.,":
                reader.at += 1
            reader.word = reader.stem = 2
            return True
        if character in "$€£%":
            reader.word = reader.stem = 3 if character == "%" else 4
            reader.letters = PAIR_LETTERS
            return True
    return reader.letters > 0


cdef inline void write(Writer* writer, uint32_t value, uint32_t kind) noexcept:
    cdef uint32_t feature = mix(value, kind + 99) & ~7U | kind
    cdef uint32_t* recent = &writer.recent[feature >> 20]
    writer.hashes[writer.count] = feature
    writer.count += recent[0] != feature ^ writer.piece
    recent[0] = feature ^ writer.piece


cdef void write_own(Writer* writer, Reader* reader) noexcept:
    cdef uint32_t previous = 0
    cdef uint32_t[3] paired = [0, 0, 0]
    cdef Py_ssize_t words = 0, i
    while next_word(reader):
        write(writer, reader.word, WORD)
        write(writer, reader.stem, STEM)
        write(writer, mix(previous * 31, reader.stem), NEIGHBOURS)
        if reader.letters >= PAIR_LETTERS:
            for i in range(3):
                if paired[i]:
                    write(writer, paired[i] + reader.stem, PAIR)  # in either order
            paired[0], paired[1], paired[2] = reader.stem, paired[0], paired[1]
        previous = reader.stem
        words += 1
    write(writer, <uint32_t>sqrt(words), LENGTH)


def features_of(str text not None, const long long[::1] stretches):
    """The hashes of all pieces, and the index at which each piece's begin, with the end last."""
    cdef array.array hashes = array.array("I")
    cdef const long long* own
    cdef Py_ssize_t piece, i, room
    cdef Reader reader
    cdef Writer writer
    memset(&reader, 0, sizeof(reader))
    memset(&writer, 0, sizeof(writer))
    reader.data, reader.width = PyUnicode_DATA(text), PyUnicode_KIND(text)
    bounds = array.array("q", [0])
    for piece in range(stretches.shape[0] // (2 * STRETCHES)):
        own = &stretches[piece * 2 * STRETCHES]
        writer.piece = mix(piece, 1)
        for i in range(STRETCHES):
            reader.at, reader.end = max(own[2 * i], 0), min(own[2 * i + 1], len(text))
            room = writer.count + MOST_PER_WORD * max(reader.end - reader.at, 0) + 1
            if room > len(hashes):
                array.resize(hashes, room + writer.count)
            writer.hashes = <uint32_t*>hashes.data.as_uints
            if KINDS[i] == WORD:
                write_own(&writer, &reader)
            else:
                while next_word(&reader):
                    write(&writer, reader.stem, KINDS[i])
        bounds.append(writer.count)
    del hashes[writer.count :]
    return hashes, bounds
