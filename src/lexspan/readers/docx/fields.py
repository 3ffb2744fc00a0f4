"""Follows Word's fields. Most store their result as text; a form's box or list and a symbol do not."""

import re
from dataclasses import dataclass, field

from lexspan.readers.docx.elements import Element, attribute, child, is_on, value, whole
from lexspan.readers.flow import Flow, Position
from lexspan.readers.fonts import symbol
from lexspan.readers.links import LinkTo

SYMBOL = re.compile(r'(?i)\s*SYMBOL\s+(0x[0-9a-f]{1,4}|\d{1,5})(?:.*?\\f\s*"?([^"\\]+))?')
BUTTON = re.compile(r"(?i)\s*(?:MACROBUTTON|GOTOBUTTON)\s+\S+\s(.*)")

LINK = re.compile(r'(?i)\s*(?:REF\s+"?|HYPERLINK\s+\\l\s+"?|(?=_Ref))([^\s"\\]+)')  # the word REF may be left out
NUMBER_SWITCH = re.compile(r"(?i)\\[nrw]\b")  # the field shows a paragraph's number


@dataclass
class Field:
    form: Element
    start: Position
    is_in_contents: bool
    is_in_code: bool  # of another field, which does not show it
    code: list[str] = field(default_factory=list)
    is_code_open: bool = True
    has_result: bool = False

    @property
    def name(self) -> str:
        return "".join("".join(self.code).upper().split()[:1])

    def shown(self) -> str:
        if (box := child(self.form, "checkBox")) is not None:
            state = child(box, "checked")
            return "☒" if is_on(child(box, "default") if state is None else state) else "☐"
        if (choices := child(self.form, "ddList")) is not None:
            entries = [attribute(entry) or "" for entry in choices.iterchildren("{*}listEntry")]
            chosen = whole(value(choices, "result") or value(choices, "default"), 0)
            return entries[chosen] if chosen < len(entries) else ""
        code = "".join(self.code)
        if found := SYMBOL.match(code):
            number = int(found[1], 16 if "x" in found[1].lower() else 10)
            return symbol((found[2] or "text").strip(), f"{number:04x}")
        return found[1].strip() if (found := BUTTON.match(code)) else ""


class Fields:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._open: list[Field] = []

    @property
    def is_in_contents(self) -> bool:
        return bool(self._open) and self._open[-1].is_in_contents

    def begin(self, form: Element = None) -> None:
        is_in_code = bool(self._open) and (self._open[-1].is_code_open or self._open[-1].is_in_code)
        self._open.append(Field(form, self._flow.position(), self.is_in_contents, is_in_code))

    def add_code(self, code: str) -> None:
        if self._open:
            self._open[-1].code.append(code)

    def end_code(self) -> None:
        if self._open and self._open[-1].is_code_open:
            self._open[-1].is_code_open = False
            self._open[-1].is_in_contents |= self._open[-1].name == "TOC"

    def end_paragraph(self) -> None:
        """A field that is never closed must not hide the rest of the document."""
        self.end_code()
        if self._open:
            self._open[-1].is_in_code = False

    def shows(self, text: str) -> bool:
        if not self._open:
            return True
        self._open[-1].has_result |= bool(text.strip())
        return not self._open[-1].is_in_code

    def end(self) -> Field | None:
        """Marks a link, if the field is one. Gives the field, if it is shown and has no stored result."""
        own = self._open.pop() if self._open else None
        if own and own.has_result and (link := LINK.match(code := "".join(own.code))):
            self._flow.link(own.start, LinkTo(link[1].lower(), bool(NUMBER_SWITCH.search(code))))
        return None if own is None or own.has_result or own.is_in_code else own
