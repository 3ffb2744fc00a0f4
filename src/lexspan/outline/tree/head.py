"""A unit on its way into the outline."""

from dataclasses import dataclass

from lexspan.outline.citations import Role
from lexspan.outline.tree.candidates import Candidate, Kind
from lexspan.outline.tree.styles import Reading
from lexspan.text.numerals import INSERTIONS


@dataclass(slots=True, eq=False)
class Head:
    """The number or heading that opens a unit."""

    start: int
    end: int  # of its number, or of its heading once that is found
    text_start: int  # past its number
    number: str | None = None
    heading: str | None = None
    reading: Reading | None = None  # of its number, if the search took it
    style: int | None = None  # this and the next two are the reading's, and are asked for often
    kind: Kind | None = None
    is_titled: bool = False  # its number names a division, as "Article 6" does
    parent: "Head | None" = None  # as the search found it
    is_first: bool = False  # of its list
    level: int = 0  # of a heading, where the file gives it
    is_stated: bool = False  # the file itself states that level; else it was judged by the look of the page
    is_counted: bool = False  # the file's own counter gives its number
    limit: int | None = None  # where it ends, if that is before the next unit
    role: Role = ""

    def follows(self, other: "Head", missing: int = 0) -> bool:
        """Whether its number comes next in the other's list, but for so many missing ones."""
        if not (self.reading and other.reading):
            return False
        if (self.reading.series, self.reading.rank) != (other.reading.series, other.reading.rank):
            return False
        own, last = self.reading.parts, other.reading.parts
        return own[:-1] == last[:-1] and own > last and own[-1] // INSERTIONS - last[-1] // INSERTIONS <= 1 + missing

    def extends(self, other: "Head") -> bool:
        """As "5.2" does "5"."""
        if not (self.reading and other.reading):
            return False
        own, above = self.reading.parts, other.reading.parts
        return len(own) > len(above) and own[: len(above)] == above


def numbered_head(text: str, start: int, end: int, text_start: int, reading: Reading) -> Head:
    return Head(start, end, text_start, text[start:end], None, reading, reading.style, reading.kind, reading.rank > 0)


def head_of(text: str, candidate: Candidate, reading: Reading) -> Head:
    head = numbered_head(text, candidate.start, candidate.number_end, candidate.text_start, reading)
    head.is_counted = candidate.is_counted
    return head
