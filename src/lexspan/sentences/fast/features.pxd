# What the model sees at a gap: the one definition, for training and splitting alike.
# Saved weights depend on every detail here and in the files it imports. So a block of features never changes:
# append a new one in describe_rest, and name it in kernel.pyx.

from libc.string cimport memchr

from lexspan.sentences.fast.bits cimport mix
from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.layout cimport describe_layout
from lexspan.sentences.fast.lines cimport *
from lexspan.sentences.fast.rows cimport *
from lexspan.sentences.fast.scan cimport Scan
from lexspan.sentences.fast.sentence cimport previous_last
from lexspan.sentences.fast.words cimport *

cdef enum:
    # The rows up to the end of each block. kernel.pyx checks them.
    FAR_END = 37924
    LAYOUT_END = 54632


cdef inline void describe_rest(Features* features, const Scan* scan, int row_count) noexcept nogil:
    """Adds the model's other blocks, for a gap that the near features leave in doubt."""
    cdef uint32_t second_back = describe_far(features, scan)
    if row_count >= LAYOUT_END:
        describe_layout(features, scan, second_back)


cdef inline void describe_near(Features* features, const Scan* scan) noexcept nogil:
    """The words beside the gap, and the scan's state. They settle most gaps that a glance leaves in doubt."""
    cdef bint broken = scan.breaks > 0
    start_features(features)

    add_hashed(features, setting_of(scan), 1024)
    add_hashed(features, mix(setting_of(scan), scan.language), 2048)
    add_word(features, scan, &scan.before, RANKS)
    add_word(features, scan, &scan.after, RANKS)
    add_hashed(features, mix(mix(0, scan.before.suffix), gap_of(scan)), 512)
    # The word's role and how often it takes a period, with how often the next has a capital: "Inc. The", "Inc. Board".
    add_hashed(features, mix(setting_of(scan), traits(scan, &scan.before) & 0xF8 | scan.after.entry.habits & 7), 4096)

    # The sentence and the line so far.
    add_word(features, scan, &scan.first, RANKS // 2)
    add(features, min(scale(scan.left - scan.first.start), 21) * 2 + broken, 44)
    add(features, (scan.opening_breaks * 2 + (scan.before.start <= scan.first.start)) * 2 + broken, 16)
    add(features, (scan.small_starts * 2 + scan.quotes) * 4 + scan.brackets, 64)
    add(features, min(scale(scan.left - scan.line_start), 18) * 2 + broken, 38)


cdef inline uint32_t describe_far(Features* features, const Scan* scan) noexcept nogil:
    """Three words back and two ahead, the sentence so far, and the lengths of the lines.

    Returns what names the second word back: its rank, or its punctuation if that is all it has, as "§".
    """
    cdef const Word* before = &scan.before
    cdef const Word* after = &scan.after
    cdef Word before2, before3, after2
    word_before(&before2, before.start)
    word_before(&before3, before2.start)
    word_after(&after2, after.end)
    look_up(&before2, scan.lexicon)
    look_up(&before3, scan.lexicon)
    look_up(&after2, scan.lexicon)

    add(features, gap_of(scan) * 2 + (scan.left[0] == TAB), 10)
    add(features, scan.language * 4 + scan.certainty // 4, 32)
    add_word(features, scan, &before2, RANKS)
    add_word(features, scan, &after2, RANKS // 2)
    add_word(features, scan, &before3, RANKS // 4)
    add_hashed(features, before.shape, 256)
    add_hashed(features, before.prefix, 64)
    add(features, before.ending, 1024)
    add(features, before.length, LONGEST_WORD)
    add_hashed(features, mix(mix(0, after.prefix), kind_of(after.start[1])), 256)
    add_hashed(features, after.shape, 256)
    add_hashed(features, after.suffix, 128)
    add_hashed(features, mix(mix(0, before2.suffix), before2.end[0]), 256)
    add_hashed(features, mix(mix(0, after.end[0]), kind_of(after2.start[0])), 128)
    describe_sentence(features, scan)
    describe_lines(features, scan)
    return before2.entry.rank if before2.length else before2.suffix << 16


cdef inline void describe_sentence(Features* features, const Scan* scan) noexcept nogil:
    cdef const Code* close = NULL
    cdef Py_ssize_t previous_length = scan.previous_end - scan.previous_start
    if scan.brackets:
        close = <const Code*>memchr(scan.right, CLOSE, min(scan.lines.text_end - scan.right, 200))
    add(features, 2 + scale(close - scan.right) // 2 if close else scan.brackets > 0, 12)
    add(features, scan.inner_breaks * 8 + scan.inner_gaps, 32)
    add_hashed(features, mix(mix(0, previous_last(scan)), min(scale(previous_length) // 3, 5)), 128)
    add_hashed(features, mix(setting_of(scan), kind_of(scan.first.start[0])), 1024)
    add_hashed(features, mix(setting_of(scan), scan.last_wrap), 1024)


cdef inline void describe_lines(Features* features, const Scan* scan) noexcept nogil:
    cdef const Lines* lines = &scan.lines
    cdef bint broken = scan.breaks > 0
    cdef int width = line_length(lines, 0)
    cdef int needed = width + 1 + (scan.after.end - scan.after.start)  # had the next word stayed on this line
    cdef int wide_enough = min(count_lines(lines, needed, LONGEST_LINE), 7)
    cdef int far_wider = min(count_lines(lines, needed + needed // 6, LONGEST_LINE), 5)
    cdef int alike = min(count_lines(lines, width - width // 8, width + width // 8), 7)
    cdef int known = min(count_lines(lines, 1, LONGEST_LINE) // 2, 5)
    cdef Py_ssize_t ahead = line_length(lines, 1) if broken else max(line_end(lines, 0) - scan.left, 0)

    add(features, min(scale(ahead), 19) * 2 + broken, 40)
    add(features, scale(line_length(lines, -1)) * 2 + broken, 40)
    add(features, count_wrapped(lines) * 2 + broken, 18)
    add(features, broken * (1 + wide_enough * 8 + alike), 65)
    add(features, broken * (1 + far_wider * 6 + known), 37)
    add(features, broken * (1 + min(width * 10 // (line_length(lines, -1) + 1), 14)), 16)
    add(features, broken * (2 + (scan.indent > scan.line_indent) - (scan.indent < scan.line_indent)), 4)
    add_hashed(features, mix(mix(0, kind_of(line_end(lines, broken)[-1])), broken), 128)
