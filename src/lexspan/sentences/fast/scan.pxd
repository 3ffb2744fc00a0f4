# Walks a text from one candidate gap to the next, keeping what is known of the sentence so far.

from libc.string cimport memset

from lexspan.sentences.fast.bits cimport *
from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.glued cimport glued_start
from lexspan.sentences.fast.lines cimport *
from lexspan.sentences.fast.vectors cimport next_mark
from lexspan.sentences.fast.words cimport *

cdef enum:
    MARKER_WORDS = 3  # a list marker has at most this many, as in "Art. 48 -"
    OPENING_WORDS = 12  # read in advance for a first guess at the language
    SUREST = 15
    PROSE_LINE = 60  # a shorter one may be a heading or a page's furniture


cdef struct Scan:
    const Entry* lexicon
    bint reading  # for weights that learnt that convention, which has other candidates
    bint skips_full_wraps  # to save time; training still learns from them
    Lines lines

    # The gap: its blanks lie between `left` and `right`, which are equal where it has none.
    const Code* left
    const Code* right
    int breaks  # 0, 1, or 2 for a blank line
    int indent  # of the line that follows
    Word before, after

    # The sentence that the gap might end.
    Word first
    int opening_breaks  # or 3 at the start of the text
    Code previous_end  # the last code of the sentence before
    Py_ssize_t previous_length
    unsigned previous_opening  # the punctuation and shape of its first word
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


cdef inline bint is_candidate(const Scan* scan, bint stopped) noexcept nogil:
    cdef Code last = scan.left[-1], next = scan.right[0]
    if scan.reading:
        if within(last, COLON, SEMICOLON) | (last == COMMA) | is_closing(next):
            return scan.breaks > 0
        stopped |= (scan.watched > 0) | (next == BULLET) | (scan.right - scan.left > 2) | (scan.left[0] == TAB)
        return (scan.breaks > 0) | stopped
    if (scan.breaks > 0) | stopped & (last != COMMA) | within(last, COLON, SEMICOLON):
        return True
    if scan.watched:
        return (last == CLOSE) | (not (is_lower(last) | (last == COMMA) | is_lower(next)))
    return within(last, CLOSE, CLOSE_SQUARE) & (is_upper(next) | (next == OPEN))


cdef inline bint closes_quotation(const Scan* scan) noexcept nogil:
    cdef const Code* next = scan.right
    if not within(next[0], QUOTE, CLOSE_QUOTE) or scan.breaks or is_alphanumeric(next[1]):
        return False
    return next[0] == CLOSE_QUOTE or scan.reading and scan.quotes and is_blank(next[1])


cdef inline bint is_plain_wrap(const Scan* scan) noexcept nogil:
    """A long line broken between words in small letters, in a sentence that began with a capital."""
    return (
        (scan.breaks == 1) & (scan.left - scan.line_start > 25) & ~scan.small_starts
        & (is_lower(scan.left[-1]) | within(scan.left[-1], COMMA, HYPHEN))
        & is_lower(scan.right[0]) & is_lower(scan.right[1]) & is_lower(scan.right[2]) & (scan.right[3] != CLOSE)
        & ~(scan.reading & (scan.right[3] == PERIOD))
    )


cdef inline bint is_full_wrap(const Scan* scan) noexcept nogil:
    """A full line among wrapped ones, broken between a word in small letters and a capitalised one."""
    cdef int width = line_length(&scan.lines, 0), widest = longest_line(&scan.lines)
    return (
        (scan.breaks == 1) & (width > PROSE_LINE) & (widest < 2 * PROSE_LINE) & (widest - width < widest // 6)
        & (count_wrapped(&scan.lines) > 1) & is_lower(scan.left[-1]) & is_upper(scan.right[0]) & is_lower(scan.right[1])
    )


cdef inline void pass_breaks(Scan* scan) noexcept nogil:
    scan.inner_breaks += scan.inner_breaks < 3
    scan.line_start, scan.line_indent = scan.right, scan.indent
    if scan.right > line_end(&scan.lines, 0):
        next_line(&scan.lines)


cdef inline bint find_gap(Scan* scan) noexcept nogil:
    """Moves to the next candidate gap. False at the end of the text."""
    cdef const Code* at = scan.right
    cdef const Code* glued
    cdef bint stopped = False, marked = False, candidate
    cdef Code code
    while True:
        at = next_mark(at, marked | (scan.watched > 0), scan.reading, BULLET)
        code = at[0]
        if is_blank(code):
            while at[-1] == SPACE:
                at -= 1
            measure_gap(scan, at)
            at = scan.right
            if at[0] == EDGE:
                return False
            candidate = is_candidate(scan, stopped)
            scan.watched -= scan.watched > 0
            if closes_quotation(scan):
                continue  # it belongs to the word before: "fin. » Le"
            if scan.breaks and (is_plain_wrap(scan) or scan.skips_full_wraps and is_full_wrap(scan)):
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


cdef inline void know(Scan* scan, Word* word) noexcept nogil:
    """Looks a word up, and updates the guess at the language. Each word of another language lowers the certainty."""
    look_up(word, scan.lexicon)
    cdef int language = word.entry.language & 7
    cdef int certainty = scan.certainty + (language != 0) * (2 * (language == scan.language) - 1)
    scan.language = language if certainty < 0 else scan.language
    scan.certainty = max(0, min(certainty, SUREST))


cdef inline bint next_gap(Scan* scan) noexcept nogil:
    """Moves to the next candidate gap and reads the word on each side."""
    if not find_gap(scan):
        return False
    word_before(&scan.before, scan.left)
    word_after(&scan.after, scan.right)
    know(scan, &scan.before)
    know(scan, &scan.after)
    return True


cdef inline void pass_gap(Scan* scan, bint cut) noexcept nogil:
    """Records whether the gap ended the sentence."""
    if scan.breaks:
        if not scan.held or scan.left - scan.line_start > PROSE_LINE:
            scan.held = kind_of(scan.left[-1]) << 2 | scan.breaks
        pass_breaks(scan)
        if not is_letter(scan.left[-1]):
            scan.last_wrap = mix(mix(0, scan.left[-1]), kind_of(scan.right[0]))
    if cut:
        scan.previous_length = scan.left - scan.first.start
        scan.previous_end = kind_of(scan.left[-1])
        scan.previous_opening = mix(scan.first.suffix, scan.first.shape & 0xFF)
        start_sentence(scan, scan.breaks)
    else:
        scan.inner_gaps += (scan.breaks == 0) & (scan.inner_gaps < 7)
        if not scan.after.length:  # a closing quote or bracket may stand alone
            scan.watched = max(scan.watched, 1)


cdef inline void start_sentence(Scan* scan, int breaks) noexcept nogil:
    scan.first, scan.opening_breaks, scan.watched = scan.after, breaks, 0 if scan.reading else MARKER_WORDS
    scan.small_starts = (scan.small_starts << 1 | is_lower(scan.right[0])) & 7
    scan.inner_breaks = scan.inner_gaps = scan.brackets = scan.quotes = scan.last_wrap = scan.held = 0


cdef inline void start_scan(
    Scan* scan, const Code* start, const Code* end, const Entry* lexicon, bint reading
) noexcept nogil:
    cdef Word word
    memset(scan, 0, sizeof(Scan))
    scan.lexicon, scan.reading = lexicon, reading
    start_lines(&scan.lines, start, end)
    word_after(&scan.after, start)
    know(scan, &scan.after)
    scan.right = scan.line_start = scan.after.start
    start_sentence(scan, 3)
    word = scan.after
    for _ in range(OPENING_WORDS):
        word_after(&word, word.end)
        know(scan, &word)
