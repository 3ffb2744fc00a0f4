"""Finds tables of contents: close runs of entries that the text repeats later, or that lead to page numbers.

Entries go by their indices. A run or a table is given by its first and its last.
"""

import re

from lexspan.languages.data import words_for
from lexspan.outline.tree.candidates import Candidate, Kind, Place
from lexspan.outline.tree.entries import LONGEST_ENTRY, Entries
from lexspan.text.letters import CAPITAL, SMALL, pattern_of
from lexspan.text.numerals import INSERTIONS
from lexspan.text.offsets import Offsets

USUAL_ENTRY, LISTED_ANNEX = 130, 90  # characters
MOST_STRAYS = 4  # candidates in a row that are no entries
FEWEST = 3  # entries of any table
FEWEST_UNREPEATED = 8  # entries of a table that only its title shows to be one
TITLE_SEARCHED = 100  # characters before the first entry

# A title of one word must open its line. A few words may follow, such as the heads of the columns.
PHRASES = pattern_of(title for title in words_for("contents") if " " in title)
TITLE = re.compile(rf"(?im)(?:{PHRASES}|^[ \t#]*{pattern_of(words_for('contents'))})\.?[^.]{{0,70}}(?:\w{{3}}\.\s*)?\Z")
TITLE_WORD = re.compile(pattern_of(map(str.lower, words_for("contents"))))  # a far quicker first test
# A sentence or a lead-in, on the line below a heading.
BODY = re.compile(rf"\w\s*[\r\n]{CAPITAL}(?:(?s:.{{40,}}){SMALL}[.:]|.*{SMALL}:)")
# The last heading, with a page number on its line or below it.
LAST_ENTRY = re.compile(r"[^\r\n]{0,150}?(?:(?=[\r\n]|\Z)|[ .]\d{1,3}\b(?=  ))(?:\s+\d{1,3}(?=[ \t]*[\r\n]))?")


def contents_in(text: str, candidates: list[Candidate]) -> list[Offsets]:
    """The offsets of each table."""
    finder, tables = TableFinder(text, candidates), []
    first = unused = 0  # `unused` is the first entry that no table holds
    while first < len(candidates):
        if not finder.could_be_first(first):
            first += 1
            continue
        last = finder.end_of_run(first)
        if finder.is_under_title(first) or finder.is_table(first, last):
            last = finder.end_of_table(first, last)
            if first > unused and finder.lists_own_section(first - 1):
                first -= 1
        elif finder.end_of_annexes(first) - first + 1 >= FEWEST:
            last = finder.end_of_annexes(first)
        else:
            first = last + 1
            continue
        tables.append(finder.offsets(first, last))
        first = unused = last + 1
    return tables


class TableFinder(Entries):
    def could_be_first(self, index: int) -> bool:
        """A quick test, which most candidates fail."""
        if self.repeats[index] or self.candidates[index].reading.kind == Kind.ANNEX:
            return True
        is_short = self.signatures[index] and max(self.lengths[index : index + FEWEST - 1]) <= LONGEST_ENTRY
        return bool(is_short and (self.has_leader(index) or self._title(index)))

    def end_of_run(self, first: int) -> int:
        """The last of the close entries from here on that are repeated or lead to a page."""
        last, body_start = first, self.repeats[first] or len(self.text)
        for index in range(first, len(self.starts)):
            if index - last > MOST_STRAYS or self.starts[index] >= body_start or self._starts_again(first, index):
                break
            if self.repeats[index] or self.has_leader(index):
                last, body_start = index, min(body_start, self._latest_body_start(index))
            elif index == first:
                break
            if self.lengths[index] > LONGEST_ENTRY:
                break
        return last

    def is_table(self, first: int, last: int) -> bool:
        """Whether the entries lead to pages, or come again in order and much further apart.

        Those of a document's second copy come again too, but no further apart.
        """
        if last - first + 1 < FEWEST:
            return False
        styles, previous = set(), first
        in_order = further_apart = 0
        for index in filter(self.repeats.__getitem__, range(first, last + 1)):
            style = self.candidates[index].reading.style
            here, there = self.starts[index] - self.starts[previous], self.repeats[index] - self.repeats[previous]
            if style in styles and there > 0:
                in_order += 1
                further_apart += here <= USUAL_ENTRY * (index - previous) and there > 2 * here
            styles.add(style)
            previous = index
        if further_apart >= max(2, in_order / 2) and in_order >= (last - first) / 4:
            return True
        return sum(map(self.has_leader, range(first, last + 1))) >= FEWEST

    def is_under_title(self, first: int) -> bool:
        """Whether a title stands over entries that have no text: many, or all up to where their numbers start again."""
        if not self.signatures[first] or not self._title(first):
            return False
        limit = min(first + FEWEST_UNREPEATED, len(self.starts))
        end = next((index for index in range(first, limit) if self._starts_again(first, index)), limit)
        if end == len(self.starts) or end - first < FEWEST:
            return False
        are_close = self.starts[end - 1] - self.starts[first] <= (end - first) * USUAL_ENTRY
        return are_close and not any(map(self._is_running_text, range(first, end - 1)))

    def end_of_table(self, first: int, last: int) -> int:
        """A table may go on past its run, to list annexes and other parts that this copy lacks."""
        styles = {candidate.reading.style for candidate in self.candidates[first : last + 1]}
        body_start = min(self.repeats[first] or len(self.text), *map(self._latest_body_start, range(first, last + 1)))
        for index in range(last + 1, len(self.starts)):
            candidate, reading = self.candidates[index], self.candidates[index].reading
            is_far = index - last > MOST_STRAYS or self.lengths[index - 1] > LONGEST_ENTRY
            is_subsection = candidate.place <= Place.LINE_START and self.text[candidate.number_end - 1] == ")"
            if is_far or is_subsection or candidate.start >= body_start or self._starts_again(first, index):
                break
            if reading.kind == Kind.ANNEX or (self.signatures[index] and (reading.rank or reading.style in styles)):
                if min(self.lengths[index - 1 : index + 1]) > 2 * USUAL_ENTRY:
                    break
                last, body_start = index, min(body_start, self._latest_body_start(index))
        while last > first and self._opens_body(last):
            last -= 1
        return last

    def end_of_annexes(self, last: int) -> int:
        """The last in a list of annexes, whose names follow each other with no text or page break between them."""
        while last + 1 < len(self.starts) and self.lengths[last] <= LISTED_ANNEX:
            own, following = self.candidates[last : last + 2]
            are_alike = own.look == following.look and own.reading.kind == following.reading.kind == Kind.ANNEX
            if not are_alike or following.reading.starts_list:
                break
            last += 1
        return last

    def lists_own_section(self, index: int) -> bool:
        """Whether the entry is that of the very section in which the table stands, whose heading came before it."""
        return self.was_listed_before(index) and self.lengths[index] <= USUAL_ENTRY

    def offsets(self, first: int, last: int) -> Offsets:
        """With its title."""
        start = title.start() if (title := self._title(first)) else self.starts[first]
        heading_start = self.candidates[last].text_start
        entry = LAST_ENTRY.match(self.text, heading_start, self.starts[last] + self.lengths[last])
        end = entry.end() if entry else heading_start
        table = self.text[start:end]
        return end - len(table.lstrip()), start + len(table.rstrip())

    def _title(self, first: int) -> re.Match[str] | None:
        earliest = self.candidates[first - 1].text_start if first else 0
        start, end = max(self.starts[first] - TITLE_SEARCHED, earliest), self.starts[first]
        return TITLE_WORD.search(self.text[start:end].lower()) and TITLE.search(self.text, start, end)

    def _is_running_text(self, index: int) -> bool:
        """Whether it is an item of a list, or a heading with text below it."""
        candidate = self.candidates[index]
        if candidate.place <= Place.LINE_START and not (self.signatures[index] or candidate.reading.rank):
            return True
        return bool(BODY.search(self.text, candidate.text_start, candidate.start + self.lengths[index]))

    def _starts_again(self, first: int, index: int) -> bool:
        """Whether it is a first article, though a later one was listed just before it."""
        own = self.candidates[index].reading
        if index == first or own.kind != Kind.ARTICLE or not own.starts_list:
            return False
        for earlier in reversed(self.candidates[max(first, index - 2 * MOST_STRAYS) : index]):
            if earlier.reading.style == own.style and earlier.place <= Place.LINE_START:
                return own.parts[0] < earlier.reading.parts[0]
        return False

    def _latest_body_start(self, index: int) -> int:
        """The body has begun where an entry comes again. A chapter does not tell, as a table can list two alike."""
        is_group = self.candidates[index].reading.kind == Kind.GROUP
        return len(self.text) if is_group else self.repeats[index] or len(self.text)

    def _opens_body(self, index: int) -> bool:
        """Whether it is a chapter of the text itself, which stands over the first article."""
        if index + 1 == len(self.starts):
            return False
        own, following = self.candidates[index].reading, self.candidates[index + 1].reading
        is_group = own.kind == Kind.GROUP or (own.kind == Kind.SECTION and following.kind in (Kind.GROUP, Kind.ARTICLE))
        if not is_group or own.style == following.style:
            return False
        return self.was_listed_before(index) or (own.parts[0] == INSERTIONS and self.lengths[index] <= 2 * USUAL_ENTRY)
