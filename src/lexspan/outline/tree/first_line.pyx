"""Guesses a unit's heading from its first line. The heading may be all of that line, or run in before the text."""

import re

from lexspan.outline.tree.characters cimport (
    Characters, at, characters_of, is_capital, is_letter, is_space, past_letters, past_space
)

from lexspan.languages.data import words_for
from lexspan.text.letters import CAPITAL, SMALL
from lexspan.text.markers import LONGEST_NUMBERED_HEADING, ends_in_pause

cdef enum:
    LONGEST_TITLE = 14  # words of a heading that its capitals alone show to be one
    LONGEST_RUN_IN = 8  # words of one in small letters, with text after it on its line

cdef Py_ssize_t LONGEST = LONGEST_NUMBERED_HEADING
cdef frozenset SMALL_IN_TITLES = frozenset(words_for("small_in_titles"))
# A guess counts only if this share of the units of its style seem to have headings.
SURE, LIKELY, DOUBTFUL = 0.0, 0.25, 0.7

NEXT_WORD = re.compile(r"\r?\n[ \t]*(\S+)")
EMPHASIS = re.compile(r"(\*\*|__)(.{2,200}?)\1[.:]?")
BRACKETED = re.compile(rf"\[({CAPITAL}[^\]]*+)\](?= +{CAPITAL}|\Z)")  # "[Scope] (1) The act"
# "PAYMENT TERMS The buyer", or the same before a page number.
CAPITALS = re.compile(rf"{CAPITAL}(?:{CAPITAL}|[\s,;&/'’-]){{3,}}{CAPITAL}(?=\s+(?:{CAPITAL}{SMALL}|A {SMALL}|\d{{1,3}}\Z))")


cdef class Guess:
    cdef readonly str heading
    cdef readonly Py_ssize_t end  # past its punctuation
    cdef readonly double needs  # SURE, LIKELY or DOUBTFUL

    def __cinit__(self, str heading, Py_ssize_t end, double needs):
        self.heading, self.end, self.needs = heading, end, needs


def guess_after(str source not None, head, Py_ssize_t limit, bint has_children, int width):
    """Or None. `limit` is where the next unit starts, and `width` that of wrapped lines."""
    cdef Characters text = characters_of(source)
    cdef Py_ssize_t start = head.text_start
    cdef FirstLine first = FirstLine.__new__(FirstLine)
    if at(text, start) in "*_" and at(text, start + 1) == at(text, start) and is_space(at(text, start + 2)):
        start += 2  # as in "**1.** Scope"
    first.is_titled, first.is_below = head.is_titled, is_space(at(text, start))
    if first.is_below:
        start = next_line_start(text, start)
    if start >= limit or (at(text, start).islower() and not first.is_titled):
        return None
    first.source, first.head, first.start, first.has_children = source, head, start, has_children
    first.line, first.has_more = unwrapped_line(source, start, limit, width), has_children
    if len(first.line) <= LONGEST:
        following = next_line_start(text, start + len(first.line))
        first.is_whole = first.is_titled or following >= limit or not at(text, following).islower()
        first.has_more |= following < limit
    first.is_open = first.is_whole and first.line[-1] not in ".:—–" and not ends_in_pause(first.line)
    first.find_stop()
    return first.guess()


cdef class FirstLine:
    cdef str source, line
    cdef object head
    cdef Py_ssize_t start
    cdef bint is_titled  # the unit's number names a division
    cdef bint is_below  # the line stands below the number
    cdef bint is_whole  # it is short enough for a heading, and no sentence goes on from it
    cdef bint is_open  # it is whole, and has no closing punctuation
    cdef bint has_children, has_more  # the second also if the unit has more text
    cdef str stop  # the first period, colon or dash that could end a heading, or nothing
    cdef Py_ssize_t stop_start, stop_end  # in the line

    cdef Guess guess(self):
        """Tries the forms of a heading, from the surest."""
        cdef str line = self.line
        if line[0] in "*_" and (emphasis := EMPHASIS.match(line)):
            return Guess(emphasis[2].rstrip(".:"), self.start + emphasis.end(), SURE)
        if self.is_titled and not self.is_below and (bracketed := BRACKETED.match(line)):
            if self.has_children or bracketed.end() < len(line):  # else it is a note, such as "[Reserved]"
                return Guess(bracketed[1], self.start + bracketed.end(), DOUBTFUL)
        if self.is_open and self.is_titled and (self.is_below or "§" in self.head.number):
            is_only_text = self.is_below and not self.has_more and len(line) >= 40
            return None if is_only_text else self.whole(SURE)
        if self.stop and (guess := self.title_before_stop()):
            return guess
        if self.is_open and (self.is_titled or not self.stop):
            if self.is_titled or (self.has_more and is_title(line)):
                return self.whole(SURE)
            return self.whole(DOUBTFUL) if self.has_more and line.count(" ") < 2 * LONGEST_TITLE else None
        return self.capitals() or self.whole_with_period() or self.short_sentence()

    cdef void find_stop(self):
        cdef Characters line = characters_of(self.line)
        cdef Py_ssize_t start = 0
        while start < line.length and not stop_length(line, start):
            start += 1
        self.stop_start, self.stop_end = start, start + stop_length(line, start)
        self.stop = self.line[start : self.stop_end]
        cdef Py_UCS4 following = at(line, self.stop_end + 1)
        if self.stop == "." and following.isdigit() and start < 16 and not self.line[:4].isupper():
            self.stop = ""  # an abbreviation, as in "Nach Art. 5"
        elif self.is_open and following.islower():
            self.stop = ""  # as in "Exception: use of a dog"

    cdef Guess whole(self, double needs):
        return Guess(without_markup(self.line), self.start + len(self.line), needs)

    cdef Guess title_before_stop(self):
        """As in "In general.—The court" and "Force Majeure. No party"."""
        cdef str line = self.line, words = line[: self.stop_start].rstrip()
        has_text = self.stop_end < len(line) or line[-1] == "—" or self.has_more
        if not words or words[0].islower() or not has_text:
            return None
        if len(self.stop) > 1 and len(words) <= LONGEST:  # a period with a dash
            return Guess(words, self.start + self.stop_end, SURE)
        is_all_heading = self.is_open and self.is_titled and len(line.split()) <= LONGEST_TITLE
        if is_all_heading or not is_title(words):
            return None
        return Guess(words, self.start + self.stop_end, SURE if self.is_titled or words.isupper() else LIKELY)

    cdef Guess capitals(self):
        capitals = not self.is_below and not self.line[1:2].islower() and CAPITALS.match(self.line)
        if not capitals or len(capitals[0].split()) > LONGEST_TITLE:
            return None
        return Guess(capitals[0], self.start + capitals.end(), LIKELY if len(capitals[0]) > 12 else DOUBTFUL)

    cdef Guess whole_with_period(self):
        """As in "Chapitre II : Des baux.". Only an article's or a section's can be long."""
        cdef str line = self.line
        if not (self.is_whole and self.has_more and line[-1] == "." and line[0] != "."):
            return None
        is_long = line.count(" ") >= LONGEST_RUN_IN and not self.head.number.isalnum()
        if not self.is_titled and (self.is_below or is_long):
            return None
        is_marked = line.isupper() or ":" in self.source[self.head.end : self.start]
        needs = SURE if self.is_titled and self.has_children and is_marked else DOUBTFUL
        return Guess(line[:-1], self.start + len(line), needs)

    cdef Guess short_sentence(self):
        """As in "Late payment. The buyer"."""
        if self.is_below or self.stop != "." or self.stop_end == len(self.line):
            return None
        words = self.line[: self.stop_start].rstrip()
        is_short = 0 < len(words.split(None, LONGEST_RUN_IN)) <= LONGEST_RUN_IN
        return Guess(words, self.start + self.stop_end, DOUBTFUL) if is_short else None


cdef inline int stop_length(Characters line, Py_ssize_t i) noexcept:
    """Of a period with a dash, a period or colon before a space, or a dash between spaces. Else 0."""
    cdef Py_UCS4 mark = at(line, i)
    if mark == ".":
        if at(line, i + 1) in "—–-":
            return 2
        if is_space(at(line, i + 1)) and at(line, i + 2) in "—–-":
            return 3
    if mark in ".:":
        return is_space(at(line, i + 1))
    return mark in "—–-" and 0 < i < line.length - 1 and is_space(at(line, i - 1)) and is_space(at(line, i + 1))


cdef Py_ssize_t next_line_start(Characters text, Py_ssize_t i) noexcept:
    """Past white space, and past the marks of a Markdown heading."""
    cdef Py_ssize_t start = past_space(text, i), end = start
    while at(text, end) == "#":
        end += 1
    return end + 1 if end > start and at(text, end) == " " else start


cdef str unwrapped_line(str source, Py_ssize_t start, Py_ssize_t limit, int width):
    """The rest of the line, with the lines into which it was wrapped. It is cut off past the longest heading."""
    cdef Characters text = characters_of(source)
    cdef Py_ssize_t end = start
    limit = min(limit, start + LONGEST + 2)
    while True:
        while end < limit and at(text, end) not in "\r\n\f":
            end += 1
        if not width or at(text, end - 1) in ".:" or not (word := NEXT_WORD.match(source, end, limit)):
            break
        length = end - source.rfind("\n", max(0, end - 2 * width), end) - 1
        would_fit = length + 1 + len(word[1]) <= width
        if would_fit and not (word[1][0].islower() and 2 * length > width):
            break
        end = word.start(1)
    return source[start:end].rstrip() or source[start]


cpdef bint is_title(str words):
    """Whether they are few, and in title case or in capitals."""
    cdef Characters text = characters_of(words)
    if not 2 < text.length <= 10 * LONGEST_TITLE or words.count(" ") >= LONGEST_TITLE or not is_capital(at(text, 0)):
        return False
    cdef Py_ssize_t start, end
    cdef Py_UCS4 before
    for start in range(1, text.length):
        before = at(text, start - 1)
        if is_letter(at(text, start)) and not (is_letter(before) or before == "." or before.isdigit()):
            end = past_letters(text, start)
            is_word = end - start > 2 and at(text, end) != "." and not at(text, end).isdigit()
            if is_word and words[start:end].islower() and words[start:end] not in SMALL_IN_TITLES:
                return False
    return True


cpdef str without_markup(str heading):
    """Without Markdown's marks, and without brackets that enclose it all."""
    heading = heading.strip("*_# ") or heading
    if heading[0] == "(" and heading.find(")") == len(heading) - 1 > 1:
        return heading[1:-1]
    return heading if "[" in heading else heading.removesuffix("]") or heading
