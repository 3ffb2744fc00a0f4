# Keeps what a scan knows of the sentence so far, and of the one before.

from libc.string cimport memset

from lexspan.sentences.fast.bits cimport mix
from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.lines cimport start_lines
from lexspan.sentences.fast.scan cimport PROSE_LINE, Scan, pass_breaks
from lexspan.sentences.fast.votes cimport OPENING_WORDS, know, know_words_after
from lexspan.sentences.fast.words cimport Entry, Word, word_after

cdef enum:
    MARKER_WORDS = 3  # a list marker has at most this many, as in "Art. 48 -"


cdef inline Code previous_last(const Scan* scan) noexcept nogil:
    """The kind of code that the sentence before ends in, or 0 at the start of the text."""
    return kind_of(scan.previous_end[-1]) if scan.opening_breaks < 3 else 0


cdef inline bint is_bare_punctuation(const Code* start) noexcept nogil:
    """Whether the word that starts here has no letter or figure."""
    cdef Word word
    if is_alphanumeric(start[0]):
        return False
    word_after(&word, start)
    return not word.length


cdef inline void pass_gap(Scan* scan, bint cut) noexcept nogil:
    """Records whether the gap ended the sentence."""
    if scan.breaks:
        if not scan.held or scan.left - scan.line_start > PROSE_LINE:
            scan.held = kind_of(scan.left[-1]) << 2 | scan.breaks
        pass_breaks(scan)
        if not is_letter(scan.left[-1]):
            scan.last_wrap = mix(mix(0, scan.left[-1]), kind_of(scan.right[0]))
    if scan.watched or not scan.reading or not is_alphanumeric(scan.right[0]):
        if cut:
            scan.watched = 0 if scan.reading else MARKER_WORDS
        elif is_bare_punctuation(scan.right):  # a closing quote or bracket may stand alone
            scan.watched = max(scan.watched, 1)
    # No branch on `cut` follows, so the processor can look for the next gap while it still scores this one.
    # Each mask has all its bits set, or none.
    cdef Py_ssize_t if_cut = -<Py_ssize_t>cut, unless_cut = ~if_cut
    scan.previous_start += (scan.sentence_start - scan.previous_start) & if_cut
    scan.previous_end += (scan.left - scan.previous_end) & if_cut
    scan.sentence_start += (scan.right - scan.sentence_start) & if_cut
    scan.opening_breaks += (scan.breaks - scan.opening_breaks) & if_cut
    scan.small_starts = (scan.small_starts << cut | is_lower(scan.right[0]) & cut) & 7
    scan.inner_gaps += (scan.breaks == 0) & (scan.inner_gaps < 7)
    scan.inner_gaps &= unless_cut
    scan.inner_breaks &= unless_cut
    scan.brackets &= unless_cut
    scan.quotes &= unless_cut
    scan.last_wrap &= unless_cut
    scan.held &= unless_cut


cdef inline void start_scan(
    Scan* scan, const Code* start, const Code* end, const Entry* lexicon, bint reading, bint has_glance
) noexcept nogil:
    cdef Word word
    memset(scan, 0, sizeof(Scan))
    scan.lexicon, scan.reading, scan.has_glance = lexicon, reading, has_glance
    start_lines(&scan.lines, start, end)
    word_after(&word, start)
    know(scan, &word)
    scan.right = scan.line_start = scan.sentence_start = scan.previous_start = scan.previous_end = word.start
    scan.opening_breaks, scan.small_starts = 3, is_lower(word.start[0])
    scan.watched = 0 if reading else MARKER_WORDS
    know_words_after(scan, &word, OPENING_WORDS)
