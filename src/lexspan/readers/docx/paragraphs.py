"""Opens and ends paragraphs, of which Word may show several as one."""

from lexspan.readers.docx.elements import attribute
from lexspan.readers.docx.fields import Fields
from lexspan.readers.docx.lists import Lists
from lexspan.readers.docx.number_fields import NumberFields
from lexspan.readers.docx.numbering import BULLET, Number, Numbering
from lexspan.readers.docx.styles import Paragraph, is_hidden, is_seen
from lexspan.readers.flow import SPACE, Flow
from lexspan.text.markers import LONGEST_HEADING, STOP, ends_in_pause, is_heading, marker_at
from lexspan.text.warnings import DocumentWarning


class Paragraphs:
    """A paragraph is counted only at its first text or its end, when it is known that it was not deleted."""

    def __init__(self, flow: Flow, lists: Lists, fields: Fields, warnings: list[DocumentWarning]) -> None:
        self._flow, self._lists, self._fields = flow, lists, fields
        self._numbering = Numbering(warnings)
        self._number_fields = NumberFields(lists, self._numbering, warnings)
        self._current: Paragraph | None = None
        self._is_counted = True
        self._number: Number | None = None  # the last in the current paragraph
        self._follows_deleted_end = self._follows_hidden_end = False
        self.lost_text = False  # whether text of the current one is deleted, hidden or struck

    def begin(self, paragraph: Paragraph) -> None:
        if not self._follows_deleted_end:
            self._current, self._is_counted, self.lost_text = paragraph, False, False

    def before_text(self) -> None:
        if self._current and not self._is_counted:
            self._open(self._current, self._count(self._current))

    def count_field(self, code: str, is_shown: bool) -> None:
        """A field that opens its paragraph gives the paragraph's number. Any other is part of the text."""
        if self._current is None:
            return
        self.before_text()
        number = self._number = self._number_fields.next_for(code, self._current, self._number)
        if is_shown and number.text and self._flow.length:
            self._flow.write(number.text)
        elif is_shown and number.text:
            self._write_number(number)

    def end(self, paragraph: Paragraph) -> bool:
        """Gives whether the next one starts a block of its own."""
        is_drop_cap = attribute(paragraph.own.get("framePr"), "dropCap") in ("drop", "margin")
        is_deleted = "del" in paragraph.mark or "moveFrom" in paragraph.mark
        is_empty, self._is_counted = not self._is_counted, True
        self._follows_deleted_end = (is_deleted or is_drop_cap) and not is_empty
        if is_deleted or is_drop_cap:
            return False
        if is_empty and "sectPr" not in paragraph.own:
            number = self._count(paragraph)
            if number and number.text != BULLET and is_seen(paragraph.mark) and not self.lost_text:
                self._open(paragraph, number)
        if is_hidden(paragraph.mark) and self._flow.length:
            self._follows_hidden_end = True
            return False
        self.end_block()
        return True

    def end_block(self) -> None:
        block = self._flow.block
        self._flow.end_block()
        if block.kind == "heading" and block.number and is_a_clause(block.text):
            block.kind = "list_item"
        if block.text and not block.number:
            typed = marker_at(block.text)
            self._numbering.is_interrupted |= block.kind == "heading" or bool(typed and typed.numeral)
        self._follows_deleted_end = self._follows_hidden_end = False

    def _count(self, paragraph: Paragraph) -> Number | None:
        """Gives the paragraph's number, if it shows one."""
        own, self._is_counted = self._lists.of(paragraph), True
        self._number = self._numbering.next_in(own, own.depth_of(paragraph), paragraph.mark) if own else None
        return self._number if self._number and self._number.text else None

    def _open(self, paragraph: Paragraph, number: Number | None) -> None:
        kind, level = ("contents", 0) if self._fields.is_in_contents else paragraph.kind_and_level()
        if self._follows_hidden_end and not (number or kind):
            self._follows_hidden_end = False
            self._flow.part(SPACE)
            if self._flow.block.kind == "heading":  # it is run in
                self._flow.block.kind = "list_item" if self._flow.block.number else "paragraph"
            return
        self.end_block()
        block = self._flow.block
        block.kind, block.level, block.stated = kind, level, bool(kind)
        if number:
            self._write_number(number)

    def _write_number(self, number: Number) -> None:
        block = self._flow.block
        if not block.kind:
            block.kind, block.level, block.stated = "list_item", number.item.level, True
        block.item = number.item
        self._flow.write_number(number.text, counted=any(map(str.isalnum, number.text)))


def is_a_clause(text: str) -> bool:
    """Contracts number whole clauses by heading styles."""
    if len(text) > LONGEST_HEADING or ends_in_pause(text):
        return True
    return (bool(STOP.search(text)) or text.endswith(":")) and not text.endswith("?") and not is_heading(text)
