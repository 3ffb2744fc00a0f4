"""Finds tables of contents: close runs of entries that the text repeats later, or that lead to page numbers."""

import re

from lexspan.outline.tree.candidates cimport After, Before, Candidate, Candidates, Place, Reading
from lexspan.outline.tree.characters cimport Characters, at, characters_of, is_break, is_space
from lexspan.outline.tree.steps cimport INSERTIONS, starts_list

from lexspan.outline.tree import styles

cdef enum:
    USUAL_ENTRY = 130  # characters
    LONGEST_ENTRY = 400  # with a page break after it
    LISTED_ANNEX = 90
    MOST_STRAYS = 4  # candidates in a row that are no entries
    FEWEST_UNREPEATED = 8  # entries of a table that only its title shows to be one
    LETTERS_COMPARED = 20

cdef int ANNEX = styles.ANNEX, GROUP = styles.GROUP, SECTION = styles.SECTION, ARTICLE = styles.ARTICLE
TITLE = re.compile(
    r"(?im)(?:table of contents?|^[ \t#]*(?:contents|inhalt\w*|table des matières|somma(?:ire|rio)|[íi]ndice|sum[áa]rio"
    r"|arrangement of \w+))\.?[^.]{0,70}(?:Sec\.\s*)?\Z"
)
BODY = re.compile(r"\w\s*[\r\n][A-Z](?s:.{40,})[a-z][.:]|\w\s*[\r\n][A-Z].*[a-z]:")
LAST_ENTRY = re.compile(r"[^\r\n]{0,150}?(?:(?=[\r\n]|\Z)|[ .]\d{1,3}\b(?=  ))(?:\s+\d{1,3}(?=[ \t]*[\r\n]))?")


def contents_in(str source not None, Candidates found not None):
    """The offsets of each table."""
    cdef Entries entries = Entries(source, found)
    cdef Py_ssize_t first = 0, last, floor = 0
    tables = []
    while first < found.count:
        last = entries.end_of_run(first)
        if entries.is_table(first, last):
            last = entries.end_of_table(first, last)
            tables.append(entries.extent(first - (first > floor and entries.is_repeat_before(first)), last))
            floor = last + 1
        elif entries.end_of_annexes(first) >= first + 2:
            last = entries.end_of_annexes(first)
            tables.append(entries.extent(first, last))
            floor = last + 1
        first = last + 1
    return tables


cdef class Entries:
    """The candidates, seen as entries."""

    cdef str source
    cdef Characters text
    cdef const Candidate* items
    cdef Py_ssize_t count
    cdef list signatures
    cdef list repeats  # for each, the offset of the next candidate with its signature, or 0
    cdef dict firsts  # for each signature, the offset of its first candidate

    def __init__(self, str source, Candidates found):
        self.source, self.text, self.items, self.count = source, characters_of(source), found.items, found.count
        self.signatures = [signature(self.text, &found.items[i]) for i in range(found.count)]
        self.repeats, self.firsts = [0] * found.count, {}
        for i in reversed(range(found.count)):
            if i + 1 < found.count and found.items[i + 1].before == Before.COMMA:
                self.signatures[i] = 0
            if self.signatures[i]:
                self.repeats[i] = self.firsts.get(self.signatures[i], 0)
                self.firsts[self.signatures[i]] = found.items[i].start

    cdef Py_ssize_t length(self, Py_ssize_t i) noexcept:
        return (self.items[i + 1].start if i + 1 < self.count else self.text.length) - self.items[i].start

    cdef Py_ssize_t end_of_run(self, Py_ssize_t first):
        """The last of the close candidates from here on that are repeated or lead to a page."""
        cdef Py_ssize_t i, last = first, body = self.repeats[first] or self.text.length
        for i in range(first, self.count):
            if i - last > MOST_STRAYS or self.items[i].start >= body:
                break
            if self.starts_again(first, i):
                break
            if self.repeats[i] or self.has_leader(i):
                last, body = i, self.body_by(i, body)
            elif i == first:
                break
            if self.length(i) > LONGEST_ENTRY:
                break
        return last

    cdef bint is_table(self, Py_ssize_t first, Py_ssize_t last):
        """Its entries are short, and come again in order and further apart, as those of a second copy do not."""
        cdef Py_ssize_t i, leaders = 0, pairs = 0, spread = 0, previous = -1, here, there
        if self.is_titled_run(first):
            return True
        if last - first < 2:
            return False
        seen = set()
        for i in range(first, last + 1):
            leaders += self.has_leader(i)
            if not self.repeats[i]:
                continue
            if self.items[i].readings[0].style in seen and self.repeats[i] > self.repeats[previous]:
                here, there = self.items[i].start - self.items[previous].start, self.repeats[i] - self.repeats[previous]
                pairs += 1
                spread += here <= USUAL_ENTRY * (i - previous) and there > 2 * here
            seen.add(self.items[i].readings[0].style)
            previous = i
        return leaders >= 3 or spread >= 2 and 2 * spread >= pairs and 4 * pairs >= last - first

    cdef Py_ssize_t end_of_annexes(self, Py_ssize_t last) noexcept:
        """The last in a list of annexes, whose names follow each other with no text or page break between them."""
        cdef const Candidate* own = &self.items[last]
        while last + 1 < self.count and own[0].readings[0].kind == ANNEX == own[1].readings[0].kind:
            if self.length(last) > LISTED_ANNEX or own[0].look != own[1].look or starts_list(own[1].readings):
                break
            last, own = last + 1, own + 1
        return last

    cdef bint is_titled_run(self, Py_ssize_t first):
        """Whether a title stands over entries that have no text: many, or all up to where their numbers start again."""
        cdef Py_ssize_t i, end = first
        while end < min(self.count, first + FEWEST_UNREPEATED) and not self.starts_again(first, end):
            end += 1
        if end == self.count or end - first < 3 or not self.signatures[first]:
            return False
        if self.items[end - 1].start - self.items[first].start > (end - first) * USUAL_ENTRY or not self.title_before(first):
            return False
        for i in range(first, end - 1):
            is_item = self.items[i].place <= Place.LINE_START and not (self.signatures[i] or self.items[i].readings[0].rank)
            if is_item or self.has_body(i):
                return False
        return True

    cdef bint starts_again(self, Py_ssize_t first, Py_ssize_t i) noexcept:
        """Whether this is an article that does not go on from the last one since `first`."""
        cdef const Reading* own = self.items[i].readings
        if own.kind != ARTICLE:
            return False
        for earlier in range(i - 1, max(first, i - 2 * MOST_STRAYS) - 1, -1):
            if self.items[earlier].readings[0].style == own.style and self.items[earlier].place <= Place.LINE_START:
                return own.parts[0] < self.items[earlier].readings[0].parts[0] and starts_list(own)
        return False

    cdef bint is_subsection(self, Py_ssize_t i) noexcept:
        return self.items[i].place <= Place.LINE_START and at(self.text, self.items[i].number_end - 1) == ")"

    cdef Py_ssize_t body_by(self, Py_ssize_t i, Py_ssize_t body):
        """Where the text starts at the latest. A table can hold two inner chapters that are alike."""
        return body if self.items[i].readings[0].kind == GROUP else min(body, self.repeats[i] or body)

    cdef bint has_body(self, Py_ssize_t i):
        return BODY.search(self.source, self.items[i].text_start, self.items[i].start + self.length(i)) is not None

    cdef Py_ssize_t end_of_table(self, Py_ssize_t first, Py_ssize_t last):
        """A table goes on to list the annexes and other parts that a copy lacks."""
        cdef Py_ssize_t i, body = self.repeats[first] or self.text.length
        cdef const Reading* own
        listed = set()
        for i in range(first, last + 1):
            listed.add(self.items[i].readings[0].style)
            body = self.body_by(i, body)
        for i in range(last + 1, self.count):
            if i - last > MOST_STRAYS or self.length(i - 1) > LONGEST_ENTRY or self.items[i].start >= body:
                break
            if self.is_subsection(i) or self.starts_again(first, i):
                break
            own = self.items[i].readings
            if own.kind == ANNEX or self.signatures[i] and (own.rank or own.style in listed):
                if self.length(i) > 2 * USUAL_ENTRY and self.length(i - 1) > 2 * USUAL_ENTRY:
                    break
                last, body = i, self.body_by(i, body)
        while last > first and self.opens_text(last):
            last -= 1
        return last

    cdef bint opens_text(self, Py_ssize_t i):
        """Whether it is a chapter of the text itself, which stands over the first article."""
        cdef const Reading* own = self.items[i].readings
        if i + 1 == self.count or own.kind not in (GROUP, SECTION) or own.style == self.items[i + 1].readings[0].style:
            return False
        if own.kind == SECTION and self.items[i + 1].readings[0].kind not in (GROUP, ARTICLE):
            return False
        is_listed = self.signatures[i] and self.firsts[self.signatures[i]] < self.items[i].start
        return is_listed or own.parts[0] == INSERTIONS and self.length(i) <= 2 * USUAL_ENTRY

    cdef bint is_repeat_before(self, Py_ssize_t first):
        """Whether the entry before lists the very section in which the table stands."""
        own = self.signatures[first - 1]
        return own and self.firsts[own] < self.items[first - 1].start and self.length(first - 1) <= USUAL_ENTRY

    cdef object title_before(self, Py_ssize_t first):
        start = max(self.items[first].start - 100, self.items[first - 1].text_start if first else 0)
        return TITLE.search(self.source, start, self.items[first].start)

    cdef tuple extent(self, Py_ssize_t first, Py_ssize_t last):
        title = self.title_before(first)
        start = title.start() if title else self.items[first].start
        entry = LAST_ENTRY.match(self.source, self.items[last].text_start, self.items[last].start + self.length(last))
        end = entry.end() if entry else self.items[last].text_start
        own = self.source[start:end]
        return end - len(own.lstrip()), start + len(own.rstrip())

    cdef bint has_leader(self, Py_ssize_t index) noexcept:
        """Whether a row of dots leads from its heading to a number."""
        cdef Py_ssize_t i, start = self.items[index].text_start
        cdef int dots = 0
        if not at(self.text, start).isalpha():
            return False
        for i in range(start, self.items[index].start + min(self.length(index), LONGEST_ENTRY)):
            if dots >= 4 and at(self.text, i).isdigit():
                while at(self.text, i).isdigit():
                    i += 1
                return is_space(at(self.text, i))
            if at(self.text, i) in ".…":
                dots += 1
            elif not is_space(at(self.text, i)):
                dots = 0
        return False


cdef Py_ssize_t signature(Characters text, const Candidate* candidate) noexcept:
    """A hash of its value and of the first letters of its heading. It is 0 for a list item."""
    if at(text, candidate.number_end - 1) == ")" or candidate.after in (After.SMALL_LETTER, After.NUMBER):
        return 0
    cdef size_t hashed = candidate.readings[0].rank if candidate.readings[0].kind in (ANNEX, GROUP) else 99
    cdef Py_ssize_t i
    cdef int letters = 0
    for i in range(candidate.readings[0].count):
        hashed = hashed * 1_000_003 + candidate.readings[0].parts[i]
    for i in range(candidate.text_start, min(candidate.text_start + 100, text.length)):
        if at(text, i).isalpha():
            hashed = hashed * 1_000_003 + (<int>at(text, i) | 32)  # in either case
            letters += 1
        if letters == LETTERS_COMPARED or letters and (is_break(at(text, i)) or at(text, i) in ".0123456789"):
            break
    return hashed >> 2 if letters else 0
