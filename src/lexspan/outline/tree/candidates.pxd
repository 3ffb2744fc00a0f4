"""The places where a unit could start, with what can be seen at each."""

cdef enum:
    MOST_PARTS = 6
    MOST_READINGS = 3
    STYLES = 128

cdef enum Place:
    AFTER_BLANK_LINE, LINE_START, AFTER_FULL_LINE, AFTER_WIDE_GAP, WITHIN_LINE, AFTER_MARKER

cdef enum Before:  # how the text before a marker ends
    STOP, COLON, SEMICOLON, COMMA, CONJUNCTION, SMALL_WORD, CAPITALISED_WORD, CAPITALS, FIGURES, CLOSING, REFERRING_WORD
    ABBREVIATION, TITLE_LINE, MARKER, OTHER_END

cdef enum After:  # how the text after a marker begins
    LINE_END, SMALL_LETTER, ALL_CAPITALS, RUN_IN_TITLE, SHORT_LINE, SENTENCE, QUOTATION, NUMBER, BRACKET, OTHER_START
    PARAGRAPH_END, LINE_END_THEN_SMALL


cdef struct Reading:  # as in styles.py
    int style, kind, series, rank, count
    int parts[MOST_PARTS]


cdef struct Candidate:
    Py_ssize_t start, number_end, text_start
    int count
    Reading readings[MOST_READINGS]
    Py_hash_t look  # of its title word and frame, as printed
    bint has_frame
    bint is_like_initial  # as "S." is
    Place place
    Before before
    After after
    Py_ssize_t paragraphs  # how many with no marker have started before it
    Py_ssize_t open_quote  # where the last quotation that is never closed starts, or 0
    int given  # 0 for plain text, 2 where a reader found a number or heading, and else 1
    int level  # as the reader gives it, or 0


cdef class Candidates:
    cdef Candidate* items
    cdef Py_ssize_t count, capacity
    cdef int run_on  # from 0 to 2: how far the text seems to have lost its line breaks
    cdef readonly int width  # at which its lines were wrapped, or 0
    cdef readonly list title_lines  # the offsets of the short lines that have no marker and no closing punctuation

    cdef Candidate* append(self) except NULL
