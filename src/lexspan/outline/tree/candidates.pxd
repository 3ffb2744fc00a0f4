"""A candidate is a place where a unit could start, with what can be seen there."""

cpdef enum:
    MOST_PARTS = 6  # of a number, where "5.2" has two
    MOST_READINGS = 3  # of a number, where "(i)" has two: a letter, or a Roman numeral
    MOST_STYLES = 128

cpdef enum Kind:  # Broad kinds of style. What is learnt about a kind holds for the styles that training never saw.
    ANNEX, GROUP, SECTION, ARTICLE, NAMED_ITEM, DECIMAL, BARE_FIGURE, FIGURE, LETTER, CAPITAL, ROMAN, CAPITAL_ROMAN, WORD
    PROVISION

cpdef enum Place:
    AFTER_BLANK_LINE, LINE_START, AFTER_FULL_LINE, AFTER_WIDE_GAP, WITHIN_LINE, AFTER_MARKER

cpdef enum Before:  # how the text before a marker ends
    STOP, COLON, SEMICOLON, COMMA, CONJUNCTION, SMALL_WORD, CAPITALISED_WORD, CAPITALS, FIGURES, CLOSING, REFERRING_WORD
    ABBREVIATION, TITLE_LINE, MARKER, OTHER_END

cpdef enum After:  # how the text after a marker begins
    LINE_END, SMALL_LETTER, ALL_CAPITALS, RUN_IN_TITLE, SHORT_LINE, SENTENCE, QUOTATION, NUMBER, BRACKET, OTHER_START
    PARAGRAPH_END, LINE_END_THEN_SMALL

cpdef enum Hint:  # whether the file's blocks show a number or a heading at the place
    NO_BLOCKS, NOT_SHOWN, SHOWN


cdef struct ReadingC:  # styles.Reading, for compiled code
    int style, kind, series, rank
    bint starts_list
    int count
    int parts[MOST_PARTS]


cdef struct CandidateC:
    Py_ssize_t start, number_end, text_start
    int count
    const ReadingC* readings
    Py_hash_t look  # a hash of its title word and frame, as printed
    bint has_frame
    bint is_title_last  # its number comes before the word for its division, as in "3 §"
    bint is_like_initial  # as "S." is
    Place place
    Before before
    After after
    Py_ssize_t paragraphs  # how many with no marker have started before it
    Py_ssize_t open_quote  # where the last quotation that is never closed starts, or 0
    Hint hint
    int level  # as the file gives it, or 0
    bint is_counted  # the file's own counter gives its number, so it is a unit for certain
    Py_ssize_t stated_parent  # the start of the counted heading or item that the file puts it in, or -1
    bint is_child  # of that one, with no unit between them
    int run_on  # from 0 to 2: how far its text seems to have lost its line breaks


cdef class Candidate:
    cdef CandidateC c
    cdef object opening  # it owns the memory of `c.readings`
    cdef readonly list readings
    cdef readonly object reading  # the first, which for most numbers is the only one
