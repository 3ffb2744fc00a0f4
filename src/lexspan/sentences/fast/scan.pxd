# Walks a text from one candidate gap to the next.

from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.glued cimport glued_start
from lexspan.sentences.fast.lines cimport *
from lexspan.sentences.fast.vectors cimport next_mark
from lexspan.sentences.fast.words cimport Entry, Word

cdef enum:
    PROSE_LINE = 60  # a shorter one may be a heading or a page's furniture


cdef struct Scan:
    const Entry* lexicon
    bint reading  # for weights that learnt that convention, which has other candidates
    bint skips_full_wraps  # to save time; training still learns from them
    bint has_glance  # as weights do from format 3
    Lines lines

    # The gap: its blanks lie between `left` and `right`, which are equal where it has none.
    const Code* left
    const Code* right
    int breaks  # 0, 1, or 2 for a blank line
    int indent  # of the line that follows
    Word before, after  # only `read_words` sets these, and `first`

    # The sentence that the gap might end.
    const Code* sentence_start
    Word first
    int opening_breaks  # or 3 at the start of the text
    const Code* previous_start  # of the sentence before
    const Code* previous_end
    int inner_breaks, inner_gaps, brackets, quotes
    unsigned last_wrap  # the codes around its last line break that followed no letter
    unsigned held  # how its last long line ended, which matters if short lines, such as a footer, follow
    int small_starts  # a bit for each of the last three sentences that began with a small letter
    int watched  # how many more words to stop at, as one may close a marker or a quotation

    const Code* line_start
    int line_indent
    int language, certainty


cdef inline void measure_gap(Scan* scan, const Code* at) noexcept nogil:
    cdef const Code* margin = at
    cdef int breaks = 0
    cdef bint paged = False
    scan.left = at
    while is_white(at[0]):
        breaks += (at[0] == LINE) & (breaks < 2)
        paged |= at[0] == PAGE
        margin = at + 1 if at[0] >= LINE else margin
        at += 1
    scan.right = at
    scan.breaks = 1 if paged else breaks
    scan.indent = min(at - margin, 100)


cdef inline bint is_closing(Code code) noexcept nogil:
    return (code == COMMA) | within(code, PERIOD, CLOSE_SQUARE)


cdef inline bint opens_low_quote(const Scan* scan) noexcept nogil:
    """Two commas typed for „, as in Dutch. Weights before format 3 never stopped there."""
    return scan.has_glance and scan.right[0] == scan.right[1] == COMMA


cdef inline bint is_candidate(const Scan* scan, bint stopped) noexcept nogil:
    """For a gap within a line. Every line break is one."""
    cdef Code last = scan.left[-1], next = scan.right[0]
    if scan.reading:
        if within(last, COLON, SEMICOLON) | (last == COMMA):
            return False
        if is_closing(next) and not opens_low_quote(scan):
            return False
        stopped |= (scan.watched > 0) | (next == BULLET) | (scan.right - scan.left > 2) | (scan.left[0] == TAB)
        return stopped
    if stopped & (last != COMMA) | within(last, COLON, SEMICOLON):
        return True
    if scan.watched:
        return (last == CLOSE) | (not (is_lower(last) | (last == COMMA) | is_lower(next)))
    return within(last, CLOSE, CLOSE_SQUARE) & (is_upper(next) | (next == OPEN))


cdef inline bint closes_quotation(const Scan* scan) noexcept nogil:
    cdef const Code* next = scan.right
    if not within(next[0], QUOTE, CLOSE_QUOTE) or is_alphanumeric(next[1]):
        return False
    return next[0] == CLOSE_QUOTE or scan.reading and scan.quotes and is_blank(next[1])


cdef inline bint is_plain_wrap(const Scan* scan) noexcept nogil:
    """A long line broken before a word in small letters, in a sentence that began with a capital."""
    return (
        (scan.left - scan.line_start > 25) & ~scan.small_starts
        & is_lower(scan.right[0]) & is_lower(scan.right[1]) & is_lower(scan.right[2]) & (scan.right[3] != CLOSE)
        & ~(scan.reading & (scan.right[3] == PERIOD))
    )


cdef inline bint is_full_wrap(const Scan* scan) noexcept nogil:
    """A full line among wrapped ones, broken between a word in small letters and a capitalised one."""
    cdef int width = line_length(&scan.lines, 0), widest
    if not (is_upper(scan.right[0]) & is_lower(scan.right[1]) & (width > PROSE_LINE) & is_lower(scan.left[-1])):
        return False
    widest = longest_line(&scan.lines)
    return (widest < 2 * PROSE_LINE) & (widest - width < widest // 6) & (count_wrapped(&scan.lines) > 1)


cdef inline bint is_sure_wrap(const Scan* scan) noexcept nogil:
    """A single break after a small letter, comma or hyphen that needs no model."""
    if not ((scan.breaks == 1) & (is_lower(scan.left[-1]) | within(scan.left[-1], COMMA, HYPHEN))):
        return False
    return is_plain_wrap(scan) or scan.skips_full_wraps and is_full_wrap(scan)


cdef inline void pass_breaks(Scan* scan) noexcept nogil:
    scan.inner_breaks += scan.inner_breaks < 3
    scan.line_start, scan.line_indent = scan.right, scan.indent
    if scan.right > line_end(&scan.lines, 0):
        next_line(&scan.lines)


cdef inline bint next_gap(Scan* scan) noexcept nogil:
    """Moves to the next candidate gap. False at the end of the text."""
    cdef const Code* at = scan.right
    cdef const Code* glued
    cdef bint stopped = False, marked = False, candidate
    cdef Code code
    while True:
        if not (marked & is_blank(at[0])):
            at = next_mark(at, marked | (scan.watched > 0), scan.reading, BULLET)
        code = at[0]
        if is_stop(code) & (at[1] == SPACE) & is_alphanumeric(at[2]):  # a shortcut for the commonest gap
            scan.left, scan.right, scan.breaks = at + 1, at + 2, 0
            scan.watched -= scan.watched > 0
            return True
        if is_blank(code):
            while at[-1] == SPACE:
                at -= 1
            measure_gap(scan, at)
            at = scan.right
            if at[0] == EDGE:
                return False
            candidate = scan.breaks or is_candidate(scan, stopped)
            scan.watched -= scan.watched > 0
            if not scan.breaks and closes_quotation(scan):
                continue  # it belongs to the word before: "fin. » Le"
            if is_sure_wrap(scan):
                pass_breaks(scan)
            elif candidate:
                return True
            stopped = marked = False
            continue
        marked |= code <= (ELLIPSIS if scan.reading else CLOSE_SQUARE)
        stopped |= is_stop(code)
        scan.quotes ^= within(code, QUOTE, CLOSE_QUOTE)
        scan.brackets += within(code, OPEN, OPEN_SQUARE) & (scan.brackets < 3)
        scan.brackets -= within(code, CLOSE, CLOSE_SQUARE) & (scan.brackets > 0)
        if is_stop(code) & (not is_blank(at[1])):
            glued = glued_start(at, scan.reading)
            if glued:
                measure_gap(scan, glued)
                return True
        at += 1
