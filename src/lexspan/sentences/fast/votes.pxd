# Looks up the words around a gap. Each may vote on the language, which takes the place of a language flag.

from lexspan.sentences.fast.scan cimport Scan
from lexspan.sentences.fast.words cimport *

cdef enum:
    OPENING_WORDS = 12  # read in advance for a first guess at the language
    EXTRA_VOTES = 3  # words that vote at a doubtful gap, in place of those that a glance passed
    SUREST = 15


cdef inline void know(Scan* scan, Word* word) noexcept nogil:
    """Looks a word up, and updates the guess at the language. Each word of another language lowers the certainty."""
    look_up(word, scan.lexicon)
    cdef int language = word.entry.language & 7
    cdef int certainty = scan.certainty + (language != 0) * (2 * (language == scan.language) - 1)
    scan.language = language if certainty < 0 else scan.language
    scan.certainty = max(0, min(certainty, SUREST))


cdef inline void know_words_after(Scan* scan, const Word* first, int count) noexcept nogil:
    """For a count of up to OPENING_WORDS."""
    cdef Word words[OPENING_WORDS]
    cdef int i
    for i in range(count):
        word_after(&words[i], words[i - 1].end if i else first.end)
        fetch_entry(&words[i], scan.lexicon)
    for i in range(count):
        know(scan, &words[i])


cdef inline void read_words(Scan* scan) noexcept nogil:
    """Reads the word on each side of the gap, and the sentence's first. A glance does without them."""
    word_before(&scan.before, scan.left)
    fetch_entry(&scan.before, scan.lexicon)
    word_after(&scan.after, scan.right)
    fetch_entry(&scan.after, scan.lexicon)
    if scan.first.start != scan.sentence_start:
        word_after(&scan.first, scan.sentence_start)
        fetch_entry(&scan.first, scan.lexicon)
        if scan.has_glance:
            know_words_after(scan, &scan.first, EXTRA_VOTES)
        look_up(&scan.first, scan.lexicon)
    know(scan, &scan.before)
    know(scan, &scan.after)
