"""What the words on either side of a marker look like."""

from lexspan.outline.tree.candidates cimport After, Before
from lexspan.outline.tree.characters cimport (
    Characters, at, is_break, is_letter, is_space, past_gap, past_letters, past_space
)

cdef enum:
    LONGEST_TITLE = 120  # characters


cdef inline Before before(Characters text, Py_ssize_t start, Py_ssize_t end) noexcept:
    """By the word between these offsets."""
    cdef Py_UCS4 last = at(text, end - 1)
    cdef Py_ssize_t bare_end = end
    while bare_end > start + 1 and at(text, bare_end - 1) in "\"'”’»“)]*_":
        bare_end -= 1
    if end == 0 or at(text, bare_end - 1) in ".?!":
        if bare_end == end and 2 <= end - start <= 4 and at(text, start).isupper() and not at(text, end - 2).isupper():
            return Before.ABBREVIATION
        return Before.STOP
    if at(text, bare_end - 1) in ":—–-":
        return Before.COLON
    if at(text, bare_end - 1) == ";":
        return Before.SEMICOLON
    if last == ",":
        return Before.COMMA
    if bare_end < end:
        return Before.CLOSING
    if last.isdigit():
        return Before.FIGURES
    if last.isupper():
        return Before.CAPITALS
    if not is_letter(last):
        return Before.OTHER_END
    if at(text, start).isupper():
        return Before.CAPITALISED_WORD
    if end - start <= 6 and at(text, start - 2) == ";" or end - start <= 3 and at(text, start - 2) == ",":
        return Before.CONJUNCTION
    return Before.SMALL_WORD


cdef inline After after(Characters text, Py_ssize_t start) noexcept:
    while at(text, start) in "*_" and at(text, start + 2) != "_":  # Markdown's emphasis
        start += 1
    start = past_gap(text, start)
    cdef Py_UCS4 first = at(text, start)
    if is_break(first):
        if at(text, past_space(text, start)).islower():
            return After.LINE_END_THEN_SMALL
        start += 2 if first == "\r" and at(text, start + 1) == "\n" else 1
        return After.PARAGRAPH_END if is_break(at(text, past_gap(text, start))) else After.LINE_END
    if first.islower():
        return After.SMALL_LETTER
    if first.isupper():
        return after_capital(text, start)
    if first in "\"'“‘«„":
        return After.QUOTATION
    if first.isdigit():
        return After.NUMBER
    return After.BRACKET if first in "([" else After.OTHER_START


cdef inline After after_capital(Characters text, Py_ssize_t start) noexcept:
    cdef Py_ssize_t i = start, end
    cdef int small_words = 0, capitals = 0
    while i < start + LONGEST_TITLE and not is_break(at(text, i)) and at(text, i) not in ".:":
        end = past_letters(text, i)
        if end - i > 3 and at(text, i).islower():
            small_words += at(text, i - 1) != "-"
        if end - i > 1 and capitals >= 0:
            capitals = capitals + (end - i) if at(text, end - 1).isupper() else -1
            if capitals >= 8:
                return After.ALL_CAPITALS
        i = max(end, i + 1)
    if capitals >= 4:
        return After.ALL_CAPITALS
    if at(text, i) in ".:" and (not small_words or at(text, i + 1) == "—"):
        return After.RUN_IN_TITLE
    if is_break(at(text, i)) and at(text, i - 1) not in ",;—" and not at(text, past_space(text, i)).islower():
        return After.SHORT_LINE
    return After.SENTENCE
