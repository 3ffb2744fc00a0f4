"""Keeps the footnotes of legal XML, to be written after the body."""

from collections import deque
from xml.etree.ElementTree import Element

from lexspan.readers.drafts import RAISED
from lexspan.readers.xml.schema import Schema, assign, opening_of

NAMES = ("id", "ID", "eId", "xml:id", "NOTE.ID")  # the attributes that name a note
TARGETS = ("href", "idref", "Ref", "ID", "NOTE.REF")  # those by which a reference leads to one
MARKS = ("marker", "FnZ")
LONGEST_MARK = 10


class Notes:
    def __init__(self, root: Element, schema: Schema) -> None:
        self._schema = schema
        notes = [own for own in root.iter() if schema.role_of(own) in ("note", "stored note")]
        self._named = {note.get(key): note for note in reversed(notes) for key in NAMES if key in note.attrib}
        self._count = 0
        self.marks: dict[Element, str] = {}  # of each note that was met; empty while nothing refers to it
        self.unwritten: deque[Element] = deque()

    def target_of(self, reference: Element) -> Element | None:
        names = (reference.attrib[key].removeprefix("#") for key in TARGETS if key in reference.attrib)
        return self._named.get(next(names, ""))

    def keep(self, note: Element) -> None:
        if note not in self.marks:
            self.marks[note] = self._own_mark(note)
            self.unwritten.append(note)

    def mark_for(self, note: Element, reference: Element) -> str:
        """As the note or the reference gives it, or else the next number."""
        self.keep(note)
        if not self.marks[note] and reference is not note:
            self.marks[note] = raised(reference.get("marker") or opening_of(reference))
        if not self.marks[note]:
            self._count += 1
            self.marks[note] = raised(str(self._count))
        return self.marks[note]

    def _own_mark(self, note: Element) -> str:
        number = next((own for own in note if self._schema.role_of(own) in ("number", "label")), None)
        if number is not None and len(opening_of(number)) <= LONGEST_MARK:
            return raised(opening_of(assign(number, "skip")))
        return raised(next((note.attrib[key].strip() for key in MARKS if key in note.attrib), ""))


def raised(mark: str) -> str:
    """In a form that cannot pass for part of the word or number before it."""
    return f"({mark})" if mark[:1].isalpha() else mark.translate(RAISED)
