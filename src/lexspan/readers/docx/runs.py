"""Writes what a run holds: text, symbols, breaks, fields and the marks of notes."""

from lexspan.readers.docx.elements import Element, Properties, attribute, child
from lexspan.readers.docx.fields import Fields
from lexspan.readers.docx.notes import Note, Notes
from lexspan.readers.docx.number_fields import NUMBER_FIELDS
from lexspan.readers.docx.paragraphs import Paragraphs
from lexspan.readers.docx.styles import font_in, is_seen
from lexspan.readers.flow import LINE, SPACE, Flow
from lexspan.readers.fonts import shown_in, symbol, warn_of_unknown
from lexspan.text.warnings import DocumentWarning

CHARACTERS = {"noBreakHyphen": "-", "tab": SPACE, "ptab": SPACE}
SHIFTS = {"superscript": "super", "subscript": "sub"}
REFERENCES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
LONGEST_TYPED_MARK = 10
TAGS = {"t", "sym", "br", "cr", "instrText", "fldChar", *CHARACTERS, *REFERENCES}


class Runs:
    def __init__(
        self, flow: Flow, paragraphs: Paragraphs, fields: Fields, notes: Notes, warnings: list[DocumentWarning]
    ) -> None:
        self._flow, self._paragraphs, self._fields, self._notes = flow, paragraphs, fields, notes
        self._warnings = warnings
        self._awaits_mark: Note | None = None  # a note whose mark the author typed

    def add(self, element: Element, tag: str, run: Properties) -> None:
        """`tag` is one of TAGS."""
        if tag == "t":
            self.write(shown_in(font_in(run), element.text or ""), run)
        elif tag == "sym":
            self.write(symbol(attribute(element, "font"), attribute(element, "char")), run)
        elif tag in CHARACTERS:
            self.write(CHARACTERS[tag], run)
        elif tag in REFERENCES:
            self._refer(element, Note(REFERENCES[tag], attribute(element, "id")), run)
        elif tag == "instrText":
            self._fields.add_code(element.text or "")
        elif tag == "fldChar":
            self._follow_field(element, run)
        elif is_seen(run):
            self._flow.part(LINE)

    def write(self, text: str, run: Properties) -> None:
        if not self._fields.shows(text):
            return
        if not is_seen(run):
            self._paragraphs.lost_text = True
            return
        if stripped := text.strip():
            self._paragraphs.before_text()
        warn_of_unknown(text, self._warnings)
        if shift := SHIFTS.get(attribute(run.get("vertAlign")) or ""):
            self._flow.write_shifted(text, shift)
        else:
            self._flow.write(text)
        if stripped and self._awaits_mark:
            self._notes.marks[self._awaits_mark] = stripped if len(stripped) <= LONGEST_TYPED_MARK else ""
            self._flow.mark(len(stripped), self._awaits_mark)
            self._awaits_mark = None

    def write_equation(self, text: str, run: Properties) -> None:
        self._flow.keep_words_apart()
        self.write(text, run)
        self._flow.keep_words_apart()

    def end_field(self, run: Properties) -> None:
        """Writes what a field shows, if the file does not store that."""
        if (field := self._fields.end()) is None:
            return
        if field.name in NUMBER_FIELDS:
            self._paragraphs.count_field("".join(field.code), is_seen(run))
        elif field.name == "EQ":
            self._warnings.append(DocumentWarning("the equations of its EQ fields are left out", "unread_part"))
        elif shown := field.shown():
            self.write(shown, run)

    def _refer(self, reference: Element, note: Note, run: Properties) -> None:
        if attribute(reference, "customMarkFollows") in ("1", "true", "on"):
            if is_seen(run):
                self._awaits_mark, self._notes.marks[note] = note, ""
            return
        mark = self._notes.marks.get(note) or self._notes.next_mark(note.kind)
        if is_seen(run):
            self._notes.marks[note] = mark
            self._paragraphs.before_text()
            self._flow.write(mark)
            self._flow.mark(len(mark), note)

    def _follow_field(self, element: Element, run: Properties) -> None:
        match attribute(element, "fldCharType"):
            case "begin":
                self._fields.begin(child(element, "ffData"))
            case "separate":
                self._fields.end_code()
            case "end":
                self.end_field(run)
