"""Goes through a DOCX's body or notes in the order in which they are read."""

from collections.abc import Callable, Iterable, Iterator

from lexspan.readers.docx import runs
from lexspan.readers.docx.drawings import Diagrams, equation_text
from lexspan.readers.docx.elements import Element, Properties, attribute, child, tag_of, value, whole
from lexspan.readers.docx.fields import Fields
from lexspan.readers.docx.lists import Lists
from lexspan.readers.docx.notes import Notes
from lexspan.readers.docx.paragraphs import Paragraphs
from lexspan.readers.docx.styles import Styles, is_hidden
from lexspan.readers.drafts import Draft
from lexspan.readers.flow import Flow, walk
from lexspan.readers.joining import with_loose_pieces_joined
from lexspan.readers.links import LinkTo
from lexspan.readers.tables import Table
from lexspan.text.warnings import DocumentWarning

SKIPPED = {"pPr", "rPr", "tblPr", "tblGrid", "trPr", "tcPr", "sdtPr", "sectPr", "rt"}  # properties, and ruby's glosses
TEXT_BOXES = ("txbxContent", "txBody")
FLOATING = {*TEXT_BOXES, "relIds", "textpath"}  # with SmartArt and WordArt
UNREAD = {"chart": "a chart", "OLEObject": "an embedded object", "subDoc": "a linked document"}


class Writer:
    def __init__(
        self, styles: Styles, lists: Lists, notes: Notes, diagrams: Diagrams, warnings: list[DocumentWarning]
    ) -> None:
        self._styles, self._notes, self._diagrams, self._warnings = styles, notes, diagrams, warnings
        self._flow = Flow()
        self._fields = Fields(self._flow)
        self._paragraphs = Paragraphs(self._flow, lists, self._fields, warnings)
        self._runs = runs.Runs(self._flow, self._paragraphs, self._fields, notes, warnings)
        self._style_id: str | None = None  # of the open paragraph
        self._run_properties: Properties = {}
        self._floating: list[Element] = []  # these wait for the end of their paragraph
        self._tables: list[Table] = []
        self._handlers: dict[str, Callable[[Element], Iterable[Element]]] = {
            "r": self._run,
            "p": self._paragraph,
            "tbl": self._table,
            "tr": self._row,
            "tc": self._cell,
            "body": self._blocks,
            "footnote": self._blocks,
            "endnote": self._blocks,
            "fldSimple": self._simple_field,
            "hyperlink": self._hyperlink,
            "bookmarkStart": self._bookmark,
            "AlternateContent": one_alternative,
        }

    def drafts_of(self, story: Element) -> list[Draft]:
        """Of the body or of a note."""
        with self._flow.apart() as drafts:
            walk(story, self._visit)
        return with_loose_pieces_joined(drafts)

    def _visit(self, element: Element) -> Iterable[Element] | None:
        tag = tag_of(element)
        if tag in self._handlers:
            return self._handlers[tag](element)
        if tag in runs.TAGS:
            self._runs.add(element, tag, self._run_properties)
        elif tag in ("del", "moveFrom"):
            self._paragraphs.lost_text = True
        elif tag in FLOATING:
            self._floating.append(element)
        elif tag in ("oMath", "oMathPara"):
            self._runs.write_equation(equation_text(element), self._styles.run(self._style_id, None))
        elif tag in UNREAD:
            self._warnings.append(DocumentWarning(f"it has {UNREAD[tag]}, whose text is left out", "unread_part"))
        elif tag not in SKIPPED:
            return list(element)
        return None

    def _blocks(self, parent: Element) -> Iterator[Element]:
        yield from parent
        self._paragraphs.end_block()
        yield from self._floating_text()

    def _paragraph(self, element: Element) -> Iterator[Element]:
        paragraph = self._styles.paragraph(element)
        self._style_id = paragraph.style_id
        self._paragraphs.begin(paragraph)
        yield from element
        self._fields.end_paragraph()
        if self._paragraphs.lost_text:
            self._flow.waiting_anchors.clear()  # they went with the deleted text
        if self._paragraphs.end(paragraph) and self._floating:
            yield from self._floating_text()
        if "sectPr" in paragraph.own:
            self._notes.end_section()

    def _run(self, element: Element) -> Iterator[Element]:
        run = self._run_properties = self._styles.run(self._style_id, child(element, "rPr"))
        return (own for own in element if not is_hidden(run) or tag_of(own) in runs.TAGS)

    def _simple_field(self, element: Element) -> Iterator[Element]:
        self._fields.begin()
        self._fields.add_code(attribute(element, "instr") or "")
        self._fields.end_code()
        yield from element
        self._runs.end_field(self._styles.run(self._style_id, None))

    def _hyperlink(self, element: Element) -> Iterator[Element]:
        start = self._flow.position()
        yield from element
        is_external = any(name.endswith("}id") for name in element.attrib)
        if (name := attribute(element, "anchor")) and not is_external:
            self._flow.link(start, LinkTo(name.lower()))

    def _bookmark(self, element: Element) -> Iterable[Element]:
        """One at the end of a paragraph belongs to that paragraph. Letter case does not matter in its name."""
        self._flow.waiting_anchors.append((attribute(element, "name") or "").lower())
        if self._flow.length:
            self._flow.place_anchors(self._flow.length)
        return ()

    def _floating_text(self) -> Iterator[Element]:
        floating, self._floating = self._floating, []
        for element in floating:
            if (tag := tag_of(element)) in TEXT_BOXES:
                yield from self._blocks(element)
                continue
            for line in self._diagrams.lines_of(element) if tag == "relIds" else [element.get("string", "")]:
                self._flow.write(line)
                self._flow.end_block()

    def _table(self, element: Iterable[Element]) -> Iterator[Element]:
        self._paragraphs.end_block()
        yield from self._floating_text()
        self._tables.append(Table())
        yield from element
        self._flow.drafts += self._tables.pop().drafts()

    def _row(self, element: Element) -> Iterator[Element]:
        if not self._tables:
            yield from self._table([element])
        elif child(element, "trPr", "del") is None:
            self._tables[-1].add_row(whole(value(element, "trPr", "gridBefore"), 0))
            yield from element

    def _cell(self, element: Element) -> Iterator[Element]:
        if not self._tables:
            yield from self._table([element])
        elif child(element, "tcPr", "cellDel") is None:
            merge = child(element, "tcPr", "vMerge")
            with self._flow.apart() as cell:
                if merge is None or attribute(merge) == "restart" or has_text(element):
                    yield from self._blocks(element)
            self._tables[-1].add_cell(cell, whole(value(element, "tcPr", "gridSpan"), 1))


def has_text(element: Element) -> bool:
    return next(element.iter("{*}t", "{*}sym", "{*}relIds"), None) is not None


def one_alternative(element: Element) -> Iterator[Element]:
    """Word stores a text box twice: as a choice, and as a fallback for older programs."""
    alternatives = [own for own in element if has_text(own)] or list(element)
    return iter(alternatives[:1])
