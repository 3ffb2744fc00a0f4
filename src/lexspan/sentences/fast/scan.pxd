# Walks a text from one candidate gap to the next, keeping what is known of the sentence so far.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from lexspan.sentences.fast.bits cimport *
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
    Word before, after

    # The sentence that the gap might end.
    Word first
    int opening_breaks  # or 3 at the start of the text
    Code previous_end  # the last code of the sentence before
    Py_ssize_t previous_length
    int inner_breaks, inner_gaps, brackets, quotes
    unsigned last_wrap  # the codes around its last line break that followed no letter
    int small_starts  # a bit for each of the last three sentences that began with a small letter
    int watched  # words to come that might close a marker or a quotation

    const Code* line_start
    int line_indent
    int language, certainty


cdef inline const Code* next_mark(const Code* at, bint or_space) noexcept nogil:
    cdef uint64_t codes, spaces = or_space * 0x8080808080808080ULL
    while True:
        codes = load(at)
        codes = (codes & 0x8080808080808080ULL | codes << 2 & spaces) & ~(codes << 1)
        if codes:
            return at + first_top_bit(codes)
        at += 8


cdef inline const Code* glued_start(const Code* stop) noexcept nogil:
    """Where a sentence might start with no blank after this stop, as in "due.The", "gilt.2Die" or "I.-Le"."""
    if stop[1] == HYPHEN and is_upper(stop[2]):
        return stop + 2
    cdef const Code* word = stop + 1 + within(stop[1], DIGIT, SUPERSCRIPT)
    if is_upper(word[0]) and (is_lower(word[1]) or word[1] == APOSTROPHE):
        if is_lower(stop[-1]) and is_lower(stop[-2]) or stop[-1] == CLOSE:
            return stop + 1
    return NULL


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


cdef inline bint is_candidate(const Scan* scan, bint stopped) noexcept nogil:
    cdef Code last = scan.left[-1], next = scan.right[0]
    if (scan.breaks > 0) | stopped & (last != COMMA) | within(last, COLON, SEMICOLON):
        return True
    if scan.watched:
        return (last == CLOSE) | (not (is_lower(last) | (last == COMMA) | is_lower(next)))
    return within(last, CLOSE, CLOSE_SQUARE) & (is_upper(next) | (next == OPEN))


cdef inline bint is_plain_wrap(const Scan* scan) noexcept nogil:
    """A long line broken between words in small letters, in a sentence that began with a capital."""
    return (
        (scan.breaks == 1) & (scan.left - scan.line_start > 25) & ~scan.small_starts
        & (is_lower(scan.left[-1]) | within(scan.left[-1], COMMA, HYPHEN))
        & is_lower(scan.right[0]) & is_lower(scan.right[1]) & is_lower(scan.right[2]) & (scan.right[3] != CLOSE)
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
        at = next_mark(at, marked | (scan.watched > 0))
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
            if at[0] == CLOSE_QUOTE and not scan.breaks and not is_alphanumeric(at[1]):
                continue  # it belongs to the word before: "fin. » Le"
            if is_plain_wrap(scan):
                pass_breaks(scan)
            elif candidate:
                return True
            stopped = marked = False
            continue
        marked |= code <= CLOSE_SQUARE
        stopped |= is_stop(code)
        scan.quotes ^= within(code, QUOTE, CLOSE_QUOTE)
        scan.brackets += within(code, OPEN, OPEN_SQUARE) & (scan.brackets < 3)
        scan.brackets -= within(code, CLOSE, CLOSE_SQUARE) & (scan.brackets > 0)
        if is_stop(code) & (not is_blank(at[1])):
            glued = glued_start(at)
            if glued:
                measure_gap(scan, glued)
                return True
        at += 1


cdef inline void know(Scan* scan, Word* word) noexcept nogil:
    """Looks a word up and lets it vote on the language, which changes once certainty runs out."""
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
        pass_breaks(scan)
        if not is_letter(scan.left[-1]):
            scan.last_wrap = mix(mix(0, scan.left[-1]), kind_of(scan.right[0]))
    if cut:
        scan.previous_length = scan.left - scan.first.start
        scan.previous_end = kind_of(scan.left[-1])
        start_sentence(scan, scan.breaks)
    else:
        scan.inner_gaps += (scan.breaks == 0) & (scan.inner_gaps < 7)
        if not scan.after.length:  # a closing quote or bracket may stand alone
            scan.watched = max(scan.watched, 1)


cdef inline void start_sentence(Scan* scan, int breaks) noexcept nogil:
    scan.first, scan.opening_breaks, scan.watched = scan.after, breaks, MARKER_WORDS
    scan.small_starts = (scan.small_starts << 1 | is_lower(scan.right[0])) & 7
    scan.inner_breaks = scan.inner_gaps = scan.brackets = scan.quotes = scan.last_wrap = 0


cdef inline void start_scan(Scan* scan, const Code* start, const Code* end, const Entry* lexicon) noexcept nogil:
    cdef Word word
    memset(scan, 0, sizeof(Scan))
    scan.lexicon = lexicon
    start_lines(&scan.lines, start, end)
    word_after(&scan.after, start)
    know(scan, &scan.after)
    scan.right = scan.line_start = scan.after.start
    start_sentence(scan, 3)
    word = scan.after
    for _ in range(OPENING_WORDS):
        word_after(&word, word.end)
        know(scan, &word)
