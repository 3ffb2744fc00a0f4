"""Walks a tree of legal XML, and writes each element as its role says."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexspan.readers.drafts import Draft
from lexspan.readers.flow import LINE, SPACE, walk
from lexspan.readers.html.inserts import equation_text
from lexspan.readers.joining import joined
from lexspan.readers.tables import Table
from lexspan.readers.xml.lines import Lines, Provision, Stretch
from lexspan.readers.xml.links import Links, names_of
from lexspan.readers.xml.notes import Notes
from lexspan.readers.xml.schema import AFTER, BEFORE, GAP, Schema, opening_of, whole_number
from lexspan.text.block import Opens

UNITS: dict[str, Opens] = {
    "unit": "unit",
    "entry": "unit",
    "uncited": "unit",
    "addition": "addition",
    "paragraph": "paragraph",
}
HEADS = ("number", "label", "heading")
WITHIN_A_LINE = ("inline", "spaced", "super", "sub", "quoted", "lead")
NOTES = ("note", "stored note", "reference")
DASHES = ("—", "–")


class Place(NamedTuple):
    """An element, with what the elements around it mean for it."""

    element: Element
    role: str
    unit: Provision | None = None  # whose number or heading it could be
    is_aside: bool = False
    head: str = ""  # the role of the number or heading that it lies in
    shift: str = ""
    table: Table | None = None


class Writer:
    def __init__(self, root: Element, schema: Schema) -> None:
        self._root, self._schema = root, schema
        self._lines, self._notes = Lines(), Notes(root, schema)
        self._links = Links(root)
        self._waiting: list[
            tuple[Element, Element]
        ] = []  # references and their notes, until a number or heading is written
        self._columns: dict[str | None, int] = {}  # by their names, in a CALS table
        self.provisions: list[Provision] = []
        self.missing_parts = 0

    def drafts(self) -> list[Draft]:
        walk(Place(self._root, self._schema.role_of(self._root) or "block"), self._visit)
        self._lines.end_block()
        while self._notes.unwritten:
            self._write_note(self._notes.unwritten.popleft())
        return self._lines.drafts

    def _visit(self, place: Place) -> Iterator[Place]:
        element, role, lines = place.element, place.role, self._lines
        if role == "skip":
            return
        if role == "elsewhere":
            self.missing_parts += 1
        elif role == "math":
            lines.add(f" {equation_text(element)} ")
            return
        if element.attrib and role not in NOTES:
            lines.waiting_anchors += [name for name in names_of(element) if name in self._links.names]
        if role in NOTES:
            self._refer(place)
        elif role in WITHIN_A_LINE or place.head:
            yield from self._inline(place)
        elif role == "break":
            lines.part(LINE)
            yield from self._inside(place)
        elif role in UNITS:
            yield from self._unit(place)
        elif role in HEADS:
            yield from self._head(place)
        elif role == "table" or (role in ("row", "cell") and place.table):
            yield from self._table_part(place)
        else:
            yield from self._block(place)

    def _inside(self, place: Place, unit: Provision | None = None) -> Iterator[Place]:
        """Writes an element's own text, and yields its children.

        An unknown child is inline within running text, and a block elsewhere. Its words never join a sibling's.
        """
        element, lines = place.element, self._lines
        has_text = any(text and not text.isspace() for text in (element.text, *(own.tail for own in element)))
        is_running = has_text or bool(place.head) or place.role in ("text", "inline", "spaced", "super", "sub", "lead")
        lines.open_with(element.get(BEFORE, ""))
        lines.add(element.text, place.shift)
        touches_known = touches_unknown = has_lead = False  # of the child before
        for child in element:
            known = self._schema.role_of(child, element.tag)
            role = known or ("inline" if is_running else self._unknown_block(child))
            is_empty = not (child.text or len(child))
            if not is_running or touches_unknown or (not known and (touches_known or is_empty)):
                lines.keep_words_apart()
            yield place._replace(element=child, role=role, unit=unit)
            lines.add(child.tail, place.shift)
            touches_known, touches_unknown = bool(known and not child.tail), not (known or child.tail)
            has_lead |= role == "lead"
        lines.is_held &= not has_lead
        if after := element.get(AFTER):
            lines.attach(after)

    def _unknown_block(self, element: Element) -> str:
        has_number = any(self._schema.role_of(own, element.tag) in ("number", "label") for own in element)
        return "unit" if has_number else "block"

    def _inline(self, place: Place) -> Iterator[Place]:
        role, lines = place.role, self._lines
        gap = "" if role in ("inline", "super", "sub", "quoted") else SPACE
        if role in ("super", "sub") and place.head in ("", "heading"):
            place = place._replace(shift=role)
        if role == "lead" and not (place.head or lines.is_held):
            lines.is_ending = True
        lines.part(gap)
        start = lines.position()
        yield from self._inside(place._replace(is_aside=place.is_aside or role == "quoted"))
        if link := self._links.of(place.element):
            lines.link(start, link)
        lines.part(gap)
        if role == "lead":
            lines.is_held = True
        elif role == "quoted" and lines.is_ending:
            lines.takes_punctuation = True

    def _block(self, place: Place) -> Iterator[Place]:
        lines, was_in_contents = self._lines, self._lines.in_contents
        lines.in_contents |= place.role == "contents"
        lines.is_ending = True
        inner = place._replace(is_aside=place.is_aside or place.role in ("aside", "contents"))
        yield from self._inside(inner, place.unit if place.role == "wrapper" else None)
        lines.is_ending = True
        lines.takes_punctuation |= place.role == "aside"
        lines.in_contents = was_in_contents

    def _unit(self, place: Place) -> Iterator[Place]:
        lines, outer = self._lines, self._lines.provision
        lines.provision = unit = Provision(outer, "nothing" if place.is_aside else UNITS[place.role])
        unit.role = place.role
        self.provisions.append(unit)
        lines.is_ending = True
        yield from self._inside(place, unit)
        self._write_marks()
        lines.provision, lines.is_ending, lines.is_held = outer, True, False
        lines.takes_punctuation |= place.is_aside

    def _head(self, place: Place) -> Iterator[Place]:
        """A number or a heading. One that is no unit's, such as a table's title, is set in the same way."""
        lines, is_heading = self._lines, place.role == "heading"
        unit = place.unit if place.unit and not (place.unit.heading if is_heading else place.unit.number) else None
        follows_number = is_heading and unit and unit.number and unit.number.draft is lines.block
        if follows_number:
            lines.is_ending = False
            lines.part(LINE if unit and unit.has_label and lines.opens_with_word() else SPACE)
        elif opening_of(place.element):
            lines.is_ending = True
            lines.is_held &= place.is_aside or not unit
        before = lines.block, lines.length
        yield from self._inside(place._replace(head=place.role))
        has_text = lines.length and (lines.block is not before[0] or lines.length > before[1])
        if unit and has_text:
            stretch = Stretch(lines.block, before[1] if lines.block is before[0] else 0, lines.length)
            if is_heading:
                unit.heading = stretch
            else:
                unit.number, unit.gap = stretch, place.element.get(GAP, SPACE)
                unit.has_label = place.role == "label"
        runs_on = lines.last_character() in DASHES and lines.length > 1
        self._write_marks()
        if has_text:
            lines.is_ending, lines.is_held = True, place.role == "number" or (runs_on and is_heading)
            if runs_on:
                lines.touch()
        elif follows_number:
            lines.is_ending = True

    def _refer(self, place: Place) -> None:
        element = place.element
        note = self._notes.target_of(element) if place.role == "reference" else element
        if place.role == "stored note":
            self._notes.keep(element)
        elif note is None:
            self._lines.add(opening_of(element) or element.get("marker"), "super")
        else:
            self._waiting.append((element, note))
            if not (place.head or (place.unit and not place.unit.number and not (element.tail or "").strip())):
                self._write_marks()

    def _write_marks(self) -> None:
        lines = self._lines
        for reference, note in self._waiting:
            mark = self._notes.mark_for(note, reference)
            opens_block = lines.block.item is not lines.provision or bool((reference.tail or "").strip())
            if lines.is_ending and not lines.is_held and opens_block:
                lines.begin()
            lines.attach(reference.get(BEFORE, "") + mark)
            lines.mark(len(mark), note)
            lines.attach(reference.get(AFTER, ""))
            lines.keep_words_apart()
        self._waiting.clear()

    def _write_note(self, note: Element) -> None:
        mark = self._notes.marks[note]
        content = Element("@note")
        content.text, content[:] = note.text, list(note)
        with self._lines.apart() as drafts:
            walk(Place(content, "block", is_aside=True), self._visit)
        if mark and drafts:
            if not drafts[0].text.startswith(mark):
                drafts[0] = joined([Draft(mark), drafts[0]], SPACE)
            drafts[0].number = mark
        for draft in drafts:
            draft.kind, draft.note = "footnote", note
        self._lines.drafts += drafts

    def _table_part(self, place: Place) -> Iterator[Place]:
        element, lines = place.element, self._lines
        table = Table() if place.role == "table" or not place.table else place.table
        inner = place._replace(table=table, is_aside=True)
        if place.role == "table":
            specs = [*element.findall("colspec"), *element.findall("tgroup/colspec")]
            self._columns = {spec.get("colname"): index for index, spec in enumerate(specs)}
            yield from self._block(inner)
            lines.end_block()
            for draft in table.drafts():
                draft.kind = "contents" if lines.in_contents else draft.kind
                lines.drafts.append(draft)
        elif place.role == "row":
            table.add_row()
            yield from self._block(inner)
        else:
            with lines.apart() as cell:
                yield from self._inside(inner._replace(table=None, role="text"))
            table.add_cell(cell, *self._span_of(element))

    def _span_of(self, cell: Element) -> tuple[int, int]:
        """In columns and rows, as HTML, Formex or CALS gives it."""
        named = self._columns.get(cell.get("nameend", ""), 0) - self._columns.get(cell.get("namest", ""), 0) + 1
        columns = whole_number(cell.get("colspan") or cell.get("COLSPAN"), named)
        rows = whole_number(cell.get("rowspan") or cell.get("ROWSPAN"), whole_number(cell.get("morerows"), 0) + 1)
        return max(columns, 1), rows
