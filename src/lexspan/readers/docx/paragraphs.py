"""Opens and ends paragraphs, of which Word may show several as one."""

from lexspan.readers.docx.elements import attribute
from lexspan.readers.docx.fields import Fields
from lexspan.readers.docx.numbering import BULLET, Number, Numbering
from lexspan.readers.docx.styles import Paragraph, is_hidden, is_struck
from lexspan.readers.flow import SPACE, Flow
from lexspan.text.markers import LONGEST_HEADING, PAUSE, STOP, is_heading


class Paragraphs:
    """A paragraph is counted only at its first text or its end, when it is known that it was not deleted."""

    def __init__(self, flow: Flow, numbering: Numbering, fields: Fields) -> None:
        self._flow, self._numbering, self._fields = flow, numbering, fields
        self._uncounted: Paragraph | None = None
        self._follows_deleted_end = self._follows_hidden_end = False
        self.lost_text = False  # whether text of the open one is deleted, hidden or struck

    def begin(self, paragraph: Paragraph) -> None:
        if not self._follows_deleted_end:
            self._uncounted, self.lost_text = paragraph, False

    def before_text(self) -> None:
        if (paragraph := self._uncounted) is not None:
            self._uncounted = None
            self._open(paragraph, self._numbering.next_for(paragraph))

    def end(self, paragraph: Paragraph) -> bool:
        """Gives whether the next one starts a block of its own."""
        is_drop_cap = attribute(paragraph.own.get("framePr"), "dropCap") in ("drop", "margin")
        is_deleted = "del" in paragraph.mark or "moveFrom" in paragraph.mark
        is_empty, self._uncounted = self._uncounted is not None, None
        self._follows_deleted_end = (is_deleted or is_drop_cap) and not is_empty
        if is_deleted or is_drop_cap:
            return False
        if is_empty and "sectPr" not in paragraph.own:
            number = self._numbering.next_for(paragraph)
            is_unseen = self.lost_text or is_hidden(paragraph.mark) or is_struck(paragraph.mark)
            if number and number.text != BULLET and not is_unseen:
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
        self._follows_deleted_end = self._follows_hidden_end = False

    def _open(self, paragraph: Paragraph, number: Number | None) -> None:
        kind, level = ("contents", 0) if self._fields.is_in_contents else paragraph.kind_and_level()
        if self._follows_hidden_end and not (number or kind):
            self._follows_hidden_end = False
            self._flow.part(SPACE)
            if self._flow.block.kind == "heading":  # it is run in
                self._flow.block.kind = "list_item" if self._flow.block.number else "paragraph"
            return
        self.end_block()
        if number and not kind:
            kind, level = "list_item", number.item.level
        block = self._flow.block
        block.kind, block.level, block.stated = kind, level, bool(kind)
        if number:
            block.item = number.item
            self._flow.write_number(number.text, counted=any(map(str.isalnum, number.text)))


def is_a_clause(text: str) -> bool:
    """Contracts number whole clauses by heading styles."""
    if len(text) > LONGEST_HEADING or PAUSE.search(text):
        return True
    return (bool(STOP.search(text)) or text.endswith(":")) and not text.endswith("?") and not is_heading(text)
