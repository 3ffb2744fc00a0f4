"""Looks at each candidate as a possible entry in a table of contents."""

import re
from collections import Counter
from collections.abc import Hashable

from lexspan.outline.tree.candidates import After, Before, Candidate, Kind

LONGEST_ENTRY = 400  # characters, with a page break after it
FEWEST_LETTERS, LETTERS_COMPARED, HEADING_SEARCHED = 2, 20, 100  # of a heading
HEADING = re.compile(r"[^\W\d_][^\n\r\f.0-9]{0,28}")
LEADER = re.compile(r"[.…](?:\s*+[.…]){3,}+\s*+\d++(?!\S)")  # "..... 12"
NO_HEADING = After.SMALL_LETTER, After.NUMBER
NAMED_BY_DIVISION = Kind.ANNEX, Kind.GROUP  # a table may list "Section 5" as "5", but never "Chapter 5"


class Entries:
    """Each list has an item for each candidate.

    Attributes:
        lengths: The characters up to the next candidate.
        signatures: Its number and the first letters of its heading, or None for an item of a list.
        repeats: The offset of the next candidate with the same signature, or 0.
        firsts: For each signature, the offset of its first candidate.
    """

    def __init__(self, text: str, candidates: list[Candidate]) -> None:
        self.text, self.candidates = text, candidates
        self.starts = [candidate.start for candidate in candidates]
        self.lengths = [end - start for start, end in zip(self.starts, [*self.starts[1:], len(text)], strict=False)]
        uses = Counter([candidate.reading.parts for candidate in candidates])
        self.signatures = [signature_of(text, each, uses[each.reading.parts] > 1) for each in candidates]
        self.repeats = [0] * len(candidates)
        self.firsts: dict[Hashable, int] = {}
        for index in reversed(range(len(candidates))):
            if not self.signatures[index]:
                continue
            if index + 1 < len(candidates) and candidates[index + 1].before == Before.COMMA:
                self.signatures[index] = None
            else:
                self.repeats[index] = self.firsts.get(self.signatures[index], 0)
                self.firsts[self.signatures[index]] = self.starts[index]

    def was_listed_before(self, index: int) -> bool:
        return bool(self.signatures[index]) and self.firsts[self.signatures[index]] < self.starts[index]

    def has_leader(self, index: int) -> bool:
        """Whether a row of dots leads from its heading to a page number."""
        start, end = self.candidates[index].text_start, self.starts[index] + min(self.lengths[index], LONGEST_ENTRY)
        has_dots = self.text.count(".", start, end) > 3 or self.text.find("…", start, end) >= 0  # a quick first test
        return has_dots and self.text[start].isalpha() and bool(LEADER.search(self.text, start, end))


def signature_of(text: str, candidate: Candidate, is_shared: bool) -> Hashable:
    """A number that no other candidate shares needs no heading to tell it apart."""
    start = candidate.text_start
    if text[candidate.number_end - 1] == ")" or candidate.after in NO_HEADING:
        return None
    reading = candidate.reading
    if not is_shared and text[start : start + 1].isalpha():
        return reading.parts
    if not (heading := HEADING.search(text, start, start + HEADING_SEARCHED)):
        return None
    letters = "".join(filter(str.isalpha, heading[0]))[:LETTERS_COMPARED].lower()
    if len(letters) < FEWEST_LETTERS and not reading.rank:
        return None  # the items of an amending act open alike: "I § 5"
    return reading.rank if reading.kind in NAMED_BY_DIVISION else 0, reading.parts, letters
