# The lengths of the lines around the current one, which tell a wrapped line from a finished one.

from libc.stdint cimport int16_t
from libc.string cimport memset

from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.vectors cimport next_code

cdef enum:
    WINDOW = 16
    AHEAD = 7
    LONGEST_LINE = 1000


cdef struct Lines:
    # Ring buffers over the non-blank lines, indexed by line number. A line outside the text has the length 0.
    int16_t lengths[WINDOW]
    int16_t wrapped[WINDOW]  # 1 where a line starts with a small letter
    const Code* starts[WINDOW]  # past the indent
    const Code* ends[WINDOW]
    size_t current
    const Code* unread
    const Code* text_end


cdef inline void read_line(Lines* lines, size_t number) noexcept nogil:
    cdef const Code* start = lines.unread
    cdef const Code* first = start
    while is_white(first[0]):
        if first[0] >= LINE:
            start = first + 1
        first += 1
    cdef const Code* end = next_code(first, lines.text_end, LINE)
    lines.unread = end
    while end > first and is_blank(end[-1]):
        end -= 1
    lines.lengths[number % WINDOW] = min(end - start, LONGEST_LINE) if end > first else 0
    lines.wrapped[number % WINDOW] = is_lower(first[0]) & is_lower(first[1])
    lines.starts[number % WINDOW], lines.ends[number % WINDOW] = first, end


cdef inline void start_lines(Lines* lines, const Code* start, const Code* end) noexcept nogil:
    cdef int number
    memset(lines, 0, sizeof(Lines))
    lines.unread, lines.text_end = start, end
    for number in range(AHEAD + 1):
        read_line(lines, number)


cdef inline void next_line(Lines* lines) noexcept nogil:
    lines.current += 1
    read_line(lines, lines.current + AHEAD)


cdef inline const Code* line_text(const Lines* lines, int step) noexcept nogil:
    return lines.starts[(lines.current + step) % WINDOW]


cdef inline const Code* line_end(const Lines* lines, int step) noexcept nogil:
    return lines.ends[(lines.current + step) % WINDOW]


cdef inline int line_length(const Lines* lines, int step) noexcept nogil:
    return lines.lengths[(lines.current + step) % WINDOW]


cdef inline int count_lines(const Lines* lines, int16_t shortest, int16_t longest) noexcept nogil:
    cdef int16_t count = 0
    cdef int i
    for i in range(WINDOW):
        count += (lines.lengths[i] >= shortest) & (lines.lengths[i] <= longest)
    return count


cdef inline int longest_line(const Lines* lines) noexcept nogil:
    cdef int16_t longest = 0
    cdef int i
    for i in range(WINDOW):
        longest = max(longest, lines.lengths[i])
    return longest


cdef inline int count_wrapped(const Lines* lines) noexcept nogil:
    cdef int16_t count = 0
    cdef int i
    for i in range(WINDOW):
        count += lines.wrapped[i]
    return count
