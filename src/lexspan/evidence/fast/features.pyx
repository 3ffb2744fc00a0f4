# cython: wraparound=False
"""Hashes the words of each piece and of what stands above it.

Saved models depend on every hash. Those of format 1 have no word groups, and so get none of the groups' features.
"""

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
    GROUP_REACH = 10  # a word of a group is paired with so many such words before it
    MOST_PER_WORD = 9 + GROUP_REACH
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
    Py_ssize_t count, room
    uint32_t piece
    uint32_t[RECENT] recent  # so that a piece has each feature once


cdef struct Entry:  # of a word in the lexicon. Moods and groups count from 1
    uint32_t word, mood, group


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


cdef Reader reader_of(str text):
    cdef Reader reader
    memset(&reader, 0, sizeof(reader))
    reader.data, reader.width, reader.end = PyUnicode_DATA(text), PyUnicode_KIND(text), len(text)
    return reader


cdef class Lexicon:
    """Each word's mood and group, in a hash table."""

    cdef array.array table
    cdef uint32_t mask
    cdef bint has_moods

    def __init__(self, moods, groups):
        self.mask = 2 ** (8 * sum(map(len, [*moods, *groups]))).bit_length() - 1
        self.table = array.array("I", bytes((self.mask + 1) * sizeof(Entry)))
        self.has_moods = bool(moods)
        for number, words in enumerate(moods, 1):
            for word in words:
                self.added(word).mood = number
        for number, words in enumerate(groups, 1):
            for word in words:
                self.added(word).group = number

    cdef Entry* added(self, str word) except NULL:
        cdef Reader reader = reader_of(word)
        next_word(&reader)
        cdef Entry* entry = self.entry(reader.word)
        entry.word = reader.word
        return entry

    cdef inline Entry* entry(self, uint32_t word) noexcept:
        """An empty one for a word that is not listed."""
        cdef Entry* entries = <Entry*>self.table.data.as_uints
        cdef uint32_t at = word & self.mask
        while entries[at].word and entries[at].word != word:
            at = (at + 1) & self.mask
        return &entries[at]


cdef inline int make_room(Writer* writer, array.array hashes) except -1:
    """For the features of one more word, and the piece's length."""
    if writer.count + MOST_PER_WORD >= writer.room:
        writer.room = 2 * (writer.count + MOST_PER_WORD)
        array.resize(hashes, writer.room)
        writer.hashes = <uint32_t*>hashes.data.as_uints
    return 0


cdef inline void write(Writer* writer, uint32_t value, uint32_t kind) noexcept:
    cdef uint32_t feature = mix(value, kind + 99) & ~7U | kind
    cdef uint32_t* recent = &writer.recent[feature >> 20]
    writer.hashes[writer.count] = feature
    writer.count += recent[0] != feature ^ writer.piece
    recent[0] = feature ^ writer.piece


cdef inline void write_group(Writer* writer, uint32_t group, uint32_t mood, uint32_t* earlier) noexcept:
    """`earlier` has the last groups, the nearest first, and gets this one."""
    cdef uint32_t other = group
    cdef Py_ssize_t i
    write(writer, mix(group << 16, 0), STEM)
    write(writer, mix(mix(group << 16, 0), mood), PAIR)
    for i in range(GROUP_REACH):
        earlier[i], other = other, earlier[i]
        if not other:
            break
        write(writer, mix(min(group, other) << 16, max(group, other)), PAIR)


cdef int write_own(Writer* writer, array.array hashes, Reader* reader, Lexicon lexicon) except -1:
    cdef uint32_t previous = 0, mood = 0
    cdef uint32_t[GROUP_REACH] groups
    cdef Entry* entry
    cdef uint32_t[3] paired = [0, 0, 0]
    cdef Py_ssize_t words = 0, i
    memset(groups, 0, sizeof(groups))
    make_room(writer, hashes)
    while next_word(reader):
        make_room(writer, hashes)
        entry = lexicon.entry(reader.word)
        mood = entry.mood or mood
        write(writer, reader.word, WORD)
        write(writer, reader.stem, STEM)
        write(writer, mix(previous * 31, reader.stem), NEIGHBOURS)
        if reader.letters >= PAIR_LETTERS:
            for i in range(3):
                if paired[i]:
                    write(writer, paired[i] + reader.stem, PAIR)  # in either order
            paired[0], paired[1], paired[2] = reader.stem, paired[0], paired[1]
            if lexicon.has_moods:
                write(writer, mix(reader.stem, mood), PAIR)
        if entry.group:
            write_group(writer, entry.group, mood, groups)
        previous = reader.stem
        words += 1
    write(writer, <uint32_t>sqrt(words), LENGTH)
    return 0


cdef int write_context(Writer* writer, array.array hashes, Reader* reader, Lexicon lexicon, uint32_t kind) except -1:
    cdef uint32_t group
    while next_word(reader):
        make_room(writer, hashes)
        write(writer, reader.stem, kind)
        group = lexicon.entry(reader.word).group
        if group and kind != BEFORE:
            write(writer, mix(group << 16, 0), kind)
    return 0


def features_of(str text not None, const long long[::1] stretches, Lexicon lexicon not None):
    """The hashes of all pieces, and the index at which each piece's begin, with the end last."""
    cdef array.array hashes = array.array("I")
    cdef const long long* own
    cdef Py_ssize_t piece, i
    cdef Reader reader = reader_of(text)
    cdef Writer writer
    memset(&writer, 0, sizeof(writer))
    bounds = array.array("q", [0])
    for piece in range(stretches.shape[0] // (2 * STRETCHES)):
        own = &stretches[piece * 2 * STRETCHES]
        writer.piece = mix(piece, 1)
        for i in range(STRETCHES):
            reader.at, reader.end = max(own[2 * i], 0), min(own[2 * i + 1], len(text))
            if KINDS[i] == WORD:
                write_own(&writer, hashes, &reader, lexicon)
            else:
                write_context(&writer, hashes, &reader, lexicon, KINDS[i])
        bounds.append(writer.count)
    del hashes[writer.count :]
    return hashes, bounds
