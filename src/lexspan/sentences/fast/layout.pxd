# The block of features that tell headings, list items and a page's furniture from wrapped prose.

from libc.stdint cimport uint8_t, uint32_t

from lexspan.sentences.fast.bits cimport mix
from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.lines cimport *
from lexspan.sentences.fast.rows cimport *
from lexspan.sentences.fast.scan cimport PROSE_LINE, Scan
from lexspan.sentences.fast.sentence cimport previous_last
from lexspan.sentences.fast.words cimport Word, word_after

cdef enum:
    LONGEST_TITLE = 96


cdef inline uint32_t casing(const Code* start, const Code* end) noexcept nogil:
    """Of a short piece: how many words start with a capital and with a small letter, and if any letter is small."""
    cdef uint8_t capitals = 0, smalls = 0, any_small = 0
    cdef int i
    if not 0 < end - start <= LONGEST_TITLE:
        return 0
    for i in range(end - start):
        capitals += is_blank(start[i - 1]) & is_upper(start[i])
        smalls += is_blank(start[i - 1]) & is_lower(start[i])
        any_small |= is_lower(start[i])
    return 1 + (min(capitals, 4) * 5 + min(smalls, 4)) * 2 + any_small


cdef inline uint32_t frame(const Word* word) noexcept nogil:
    """What the markers of one list share: their punctuation, and the kind of their numeral."""
    return mix(mix(word.prefix, word.suffix), word.shape & 0xFF00FF)


cdef inline uint32_t previous_opening(const Scan* scan) noexcept nogil:
    """The punctuation and shape of the first word of the sentence before."""
    cdef Word word
    if not previous_last(scan):
        return 0
    word_after(&word, scan.previous_start)
    return mix(word.suffix, word.shape & 0xFF)


cdef inline uint32_t next_prose(const Lines* lines) noexcept nogil:
    """How the first line starts that is long or in small letters, and whether short ones come before it."""
    cdef int step
    for step in range(1, AHEAD + 1):
        if line_length(lines, step) > PROSE_LINE or is_lower(line_text(lines, step)[0]):
            return kind_of(line_text(lines, step)[0]) << 1 | (step > 1)
    return 0


cdef inline void describe_layout(Features* features, const Scan* scan, uint32_t second_back) noexcept nogil:
    cdef const Lines* lines = &scan.lines
    cdef uint32_t gap = gap_of(scan), ending = mix(gap, kind_of(scan.left[-1]) << 8)
    cdef bint broken = scan.breaks > 0, runs_in = scan.first.start < scan.line_start
    cdef uint32_t sentence = casing(scan.first.start, scan.left), line = casing(scan.line_start, scan.left)
    cdef uint32_t ahead = casing(scan.right, line_end(lines, broken))
    cdef bint is_seldom_capital = within(scan.after.entry.habits & 7, 1, 3)
    cdef int longest = longest_line(lines)
    cdef int room = longest - line_length(lines, 0) - (scan.after.end - scan.after.start)  # after the next word

    add_hashed(features, mix(ending, sentence << 16), 1024)
    add_hashed(features, mix(mix(frame(&scan.first), sentence), broken), 1024)
    add(features, (line * 2 + runs_in) * 2 + broken, 204)
    add_hashed(features, mix(mix(mix(0, ahead), kind_of(line_end(lines, broken)[-1])), broken), 1024)
    add_hashed(features, mix(mix(ending, frame(&scan.after)), min(scan.after.length, 5)), 2048)
    add_hashed(features, mix(mix(ending, frame(&scan.after) == frame(&scan.first)), scan.after.suffix), 512)
    add_hashed(features, mix(mix(previous_opening(scan), previous_last(scan)), scan.opening_breaks), 512)
    add_hashed(features, mix(mix(0, scan.held), broken * (1 + min(scale(scan.left - scan.line_start) // 2, 7))), 512)
    add_hashed(features, mix(mix(0, ending), next_prose(lines) if broken else 1), 512)
    add(features, broken * (1 + (scale(room) // 2 + 1 if room > 0 else 0) * 4 + min(longest // 45, 3)), 48)
    add(features, 0 if broken else min(scale(scan.right - scan.left), 8) * 8 + scan.inner_gaps, 72)
    add_hashed(features, mix(mix(mix(ending, scan.before.entry.rank), kind_of(scan.right[0])), is_seldom_capital), 4096)
    # "Exhibit A." ends a sentence where "John A." does not, and a name seldom ends at its first word.
    add_hashed(features, mix(mix(mix(ending, second_back), scan.before.shape), scan.before.length == 1), 4096)
    add_hashed(features, mix(mix(mix(ending, sentence > 0), scan.after.suffix), scan.after.shape & 0xFFFF), 1024)
