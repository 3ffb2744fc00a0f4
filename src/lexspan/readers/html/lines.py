"""Writes a page's text into blocks, of the kind that the elements around it give."""

import re
from typing import NamedTuple

from lexspan.readers.drafts import Draft
from lexspan.readers.flow import LINE, SPACE, Flow
from lexspan.readers.fonts import shown_in, warn_of_unknown
from lexspan.readers.html.contexts import Context
from lexspan.readers.joining import lone_marker
from lexspan.text.markers import marker_at
from lexspan.text.parents import Item
from lexspan.text.warnings import DocumentWarning

SPACES = re.compile(r"[ \t\r\n\f]+")
LONGEST_LABEL = 6
AMENDMENT_MARK = re.compile(r"[▼►](?:B|[MCA]\d{1,3})\b")  # by which EUR-Lex shows where a passage comes from


class Opening(NamedTuple):
    """Of an `li`, a `dt` or a block that a style sheet numbers."""

    number: str
    item: Item | None  # a `dt` is none
    is_unsure: bool = False  # whether a linked style sheet may hide or change the number


class Lines:
    def __init__(self, is_consolidated: bool, warnings: list[DocumentWarning]) -> None:
        self.flow = Flow()
        self._is_consolidated, self._warnings = is_consolidated, warnings
        self.opening: Opening | None = None  # whose text is still to come
        self._note: str | None = None  # of which the next text is the start

    def write(self, text: str, context: Context) -> None:
        if text.isspace() and context.white_space == "normal":
            if self.flow.length:
                self.flow.part(SPACE)
            return
        if self._is_consolidated and not text.isascii():
            text = AMENDMENT_MARK.sub("", text).replace("◄", "")
        if context.symbol_font:
            text = shown_in(context.symbol_font, text)
        warn_of_unknown(text, self._warnings)
        if not self.flow.length and text.strip():
            text = self._open_block(text, context)
        self._write_words(text, context)

    def _write_words(self, text: str, context: Context) -> None:
        if context.white_space == "normal":
            self._write_line(text, context)
            return
        for number, line in enumerate(text.split(LINE)):
            if number:
                self.flow.part(LINE)
            if line.strip() and not self.flow.length:
                self._describe_block(context)
            if context.white_space == "pre" and line.strip() and not context.shift:
                self.flow.write_exactly(line.rstrip("\r") if self.flow.length else line.lstrip())
            else:
                self._write_line(line, context)

    def _write_line(self, text: str, context: Context) -> None:
        if "  " in text or "\n" in text or "\t" in text or "\r" in text or "\f" in text:  # far quicker than SPACES
            text = SPACES.sub(SPACE, text)
        if context.shift:
            self.flow.write_shifted(text, context.shift)
        else:
            self.flow.write(text)

    def _describe_block(self, context: Context) -> None:
        block, note = self.flow.block, self._note or context.note
        block.kind, block.level, block.item = context.kind, context.level, context.item
        block.stated = block.kind is not None
        if note:
            block.kind, block.level, block.note, self._note = "footnote", 0, note, None

    def _open_block(self, text: str, context: Context) -> str:
        """Gives what is left to write. An item that spells out its number has the browser's hidden."""
        self._describe_block(context)
        opening, self.opening = self.opening, None
        if opening is None:
            return text
        block, own = self.flow.block, lone_marker(Draft(text.strip()))
        if block.kind is None and opening.item:
            block.kind, block.level, block.stated = "list_item", opening.item.level, True
        elif block.kind is None and own:
            block.kind = "list_item"
        if own and own.frame and not own.division:
            self.flow.write_number(text.strip(), counted=text.strip() == opening.number)
            return ""
        if opening.is_unsure:
            if (typed := marker_at(text.lstrip())) and typed.frame:
                return text
            message = "its lists are numbered 1, 2, 3, but a linked style sheet may number them otherwise"
            self._warnings.append(DocumentWarning(message, "uncertain_numbers"))
        if opening.number and text.split()[0] != opening.number:
            self.flow.write_number(opening.number, counted=True)
        return text

    def start_note(self, note: str) -> None:
        """At an anchor, before which its block may have a bracket or the note's number."""
        if self.flow.length > LONGEST_LABEL:
            self.flow.end_block()
        self._note = note
        if self.flow.length:
            self._describe_block(Context())

    def write_waiting_number(self) -> None:
        """Before a list or table with which its item opens."""
        opening, self.opening = self.opening, None
        if opening and opening.number and opening.item:
            self._describe_block(Context("list_item", opening.item.level, item=opening.item))
            self.flow.write_number(opening.number, counted=True)
            self.flow.end_block()
