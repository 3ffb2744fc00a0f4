# Walks a text from one candidate gap to the next, keeping what is known of the sentence so far.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.lines cimport *
from lexspan.sentences.fast.words cimport *

cdef enum:
    MARKER_WORDS = 3  # a list marker has at most this many, as in "Art. 48 -"
    OPENING_WORDS = 12  # read in advance for a first guess at the language
    SUREST = 15


cdef struct Scan:
    const Entry* lexicon
    Lines lines

    # The gap: its blanks lie between `left` and `right`, which are equal where it has none.
    const Code* left
    const Code* right
    int breaks  # 0, 1, or 2 for a blank line
    int indent  # of the line that follows
    Word before, before2, before3, after, after2

    # The sentence that the gap might end.
    Word first
    int opening_breaks
    Code previous_end  # the last code of the sentence before
    Py_ssize_t previous_length
    int inner_breaks, inner_gaps, brackets, quotes
    unsigned last_wrap  # the codes around its last line break that followed no letter
    int small_starts  # a bit for each of the last three sentences that began with a small letter
    int watched  # words to come that might close a marker or a quotation

    const Code* line_start
    int line_indent
    int language, certainty


cdef inline const Code* next_mark(const Code* at) noexcept nogil:
    """The first code above SPACE, sought eight at a time."""
    cdef uint64_t marks
    while True:
        memcpy(&marks, at, 8)
        marks &= 0x8080808080808080ULL
        if marks:  # the product's top byte counts the bytes below the lowest mark
            return at + (((marks & (~marks + 1)) >> 7) * 0x0001020304050607ULL >> 56)
        at += 8


cdef inline bint is_glued(const Code* at) noexcept nogil:
    """Whether a sentence might start here with no blank before it: "due.The", "gilt.2Die", "I.-Le"."""
    if at[-1] == HYPHEN:
        return at[-2] == PERIOD and is_upper(at[0])
    if not is_stop(at[-1]) or not (is_lower(at[-2]) and is_lower(at[-3]) or at[-2] == CLOSE):
        return False
    at += within(at[0], SUPERSCRIPT, DIGIT)
    return is_upper(at[0]) and (is_lower(at[1]) or at[1] == APOSTROPHE)


cdef inline bint is_wrap_or_end(Scan* scan, const Code* at, bint stopped) noexcept nogil:
    """Measures the blanks at `at`, and says whether they are worth scoring."""
    cdef const Code* margin = at
    cdef int breaks = 0
    cdef bint paged = False
    cdef Code last = at[-1]
    scan.left = at
    while within(at[0], SPACE, PAGE):
        if at[0] >= LINE:
            breaks += breaks < 2
            paged |= at[0] == PAGE
            margin = at + 1
        at += 1
    scan.right = at
    scan.breaks = 1 if paged else breaks
    scan.indent = min(at - margin, 100)
    if breaks or stopped or last == COLON or last == SEMICOLON:
        return True
    if scan.watched:
        return last == CLOSE or not (is_lower(last) or last == COMMA or is_lower(at[0]))
    return (last == CLOSE or last == CLOSE_SQUARE) and (is_upper(at[0]) or at[0] == OPEN)


cdef inline bint find_gap(Scan* scan) noexcept nogil:
    """Moves to the next candidate gap. False at the end of the text."""
    cdef const Code* at = scan.right
    cdef bint stopped = False, marked = False, candidate
    cdef Code code
    while True:
        if not (marked or scan.watched):
            at = next_mark(at)
            while is_blank(at[0]) and at > scan.right and at[-1] == SPACE:
                at -= 1
        code = at[0]
        if is_blank(code):
            candidate = is_wrap_or_end(scan, at, stopped)
            at = scan.right
            if at[0] == EDGE:
                return False
            scan.watched -= scan.watched > 0
            if candidate:
                return True
            stopped = marked = False
            continue
        at += 1
        if code > EDGE:
            marked |= code <= CLOSE_SQUARE
            stopped |= is_stop(code)
            scan.quotes ^= code == QUOTE
            if code == OPEN or code == OPEN_SQUARE:
                scan.brackets += scan.brackets < 3
            elif code == CLOSE or code == CLOSE_SQUARE:
                scan.brackets -= scan.brackets > 0
        if stopped and is_glued(at):
            scan.left = scan.right = at
            scan.breaks = scan.indent = 0
            return True


cdef inline void know(Scan* scan, Word* word) noexcept nogil:
    """Looks a word up and lets it vote on the language, which changes once certainty runs out."""
    look_up(word, scan.lexicon)
    cdef int language = word.entry.language
    cdef int certainty = scan.certainty + (language != 0) * (2 * (language == scan.language) - 1)
    scan.language = language if certainty < 0 else scan.language
    scan.certainty = max(0, min(certainty, SUREST))


cdef inline bint next_gap(Scan* scan) noexcept nogil:
    """Moves to the next candidate gap and reads the words around it."""
    if not find_gap(scan):
        return False
    word_before(&scan.before, scan.left)
    word_before(&scan.before2, scan.before.start)
    word_before(&scan.before3, scan.before2.start)
    word_after(&scan.after, scan.right)
    word_after(&scan.after2, scan.after.end)
    know(scan, &scan.before3)
    know(scan, &scan.before2)
    know(scan, &scan.before)
    know(scan, &scan.after)
    know(scan, &scan.after2)
    return True


cdef inline void pass_gap(Scan* scan, bint cut) noexcept nogil:
    """Records whether the gap ended the sentence."""
    if scan.breaks and not is_letter(scan.left[-1]):
        scan.last_wrap = mix(mix(0, scan.left[-1]), kind_of(scan.right[0]))
    if cut:
        scan.last_wrap = 0
        scan.small_starts = (scan.small_starts << 1 | is_lower(scan.right[0])) & 7
        scan.previous_length = scan.left - scan.first.start
        scan.previous_end = kind_of(scan.left[-1])
        scan.first = scan.after
        scan.opening_breaks = scan.breaks
        scan.inner_breaks = scan.inner_gaps = scan.brackets = scan.quotes = 0
        scan.watched = MARKER_WORDS
    else:
        scan.inner_breaks += (scan.breaks > 0) & (scan.inner_breaks < 3)
        scan.inner_gaps += (scan.breaks == 0) & (scan.inner_gaps < 7)
        if not scan.after.length:  # a closing quote or bracket may stand alone: "fin. » Le"
            scan.watched = max(scan.watched, 1)
    if scan.breaks:
        scan.line_start, scan.line_indent = scan.right, scan.indent
    if scan.right > line_end(&scan.lines):
        next_line(&scan.lines)


cdef inline void start_scan(Scan* scan, const Code* start, const Code* end, const Entry* lexicon) noexcept nogil:
    cdef Word word
    memset(scan, 0, sizeof(Scan))
    scan.lexicon = lexicon
    start_lines(&scan.lines, start, end)
    word_after(&scan.first, start)
    know(scan, &scan.first)
    scan.right = scan.line_start = scan.first.start
    scan.opening_breaks, scan.watched = 3, MARKER_WORDS
    word = scan.first
    for _ in range(OPENING_WORDS):
        word_after(&word, word.end)
        know(scan, &word)
