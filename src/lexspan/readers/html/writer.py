"""Goes through a page's elements in order.

Converters that draw tables would set the lines of neighbouring cells side by side, and EUR-Lex puts every list item in
a table.
"""

from collections.abc import Iterable, Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from lexspan.readers.drafts import Draft
from lexspan.readers.flow import LINE, SPACE, walk
from lexspan.readers.html.contexts import Context, context_in, shift_of
from lexspan.readers.html.counters import LISTS, Counters
from lexspan.readers.html.inserts import INSERTS
from lexspan.readers.html.lines import Lines, Opening
from lexspan.readers.html.notes import Notes
from lexspan.readers.html.pruning import GAP
from lexspan.readers.html.spacing import is_block, parted_children
from lexspan.readers.html.styles import Style, Styles
from lexspan.readers.html.tree import integer
from lexspan.readers.joining import with_loose_pieces_joined
from lexspan.readers.links import LinkTo
from lexspan.readers.tables import Table
from lexspan.text.warnings import DocumentWarning

TABLE_PARTS = ("table", "thead", "tbody", "tfoot", "tr", "td", "th")
MOST_ROWS = 65534  # that a cell spans, as in a browser


class Writer:
    def __init__(self, styles: Styles, notes: Notes, lines: Lines, warnings: list[DocumentWarning]) -> None:
        self._styles, self._notes, self._lines, self._flow = styles, notes, lines, lines.flow
        self._counters = Counters(warnings)
        self._contexts = [Context()]
        self._tables: list[Table] = []
        self._linked: set[str] = set()  # the ids that links lead to

    def drafts_of(self, root: Element) -> list[Draft]:
        self._linked = set(map(fragment_of, root.iter("a"))) - {""}
        with self._flow.apart() as drafts:
            walk(root, self._visit)
        return with_loose_pieces_joined(drafts)

    def _visit(self, element: Element) -> Iterable[Element] | None:
        tag = element.tag
        if self._linked:
            self._flow.waiting_anchors += self._linked & {element.get("id", ""), element.get("name", "")}
        if tag == "br":
            self._flow.part(LINE)
        elif tag in INSERTS:
            self._flow.keep_words_apart()
            self._lines.write(INSERTS[tag](element), self._contexts[-1])
            self._flow.keep_words_apart()
        elif tag in TABLE_PARTS:
            return self._table_part(element)
        elif tag not in (GAP, "col", "img"):
            return self._element(element)
        return None

    def _element(self, element: Element) -> Iterator[Element]:
        style, depth = self._styles.of(element), len(self._contexts)
        stands_alone = is_block(element, style)
        is_boxed = element.tag in ("textarea", "button") or style.get("display") == "table-cell"
        if stands_alone:
            self._flow.end_block()
        elif is_boxed:
            self._flow.keep_words_apart()
        context = context_in(element, style, stands_alone, self._contexts[-1])
        if (note := self._notes.starts.get(element)) and stands_alone:
            context = context._replace(note=note)
        elif note:
            self._lines.start_note(note)
        self._contexts.append(context)
        opens_item = self._count(element, style, depth, stands_alone)
        context = self._contexts[-1]
        if element in self._notes.marks or element in self._notes.labels:
            self._write_mark(element, context)
        else:
            start = self._flow.position() if element.tag == "a" else None
            if element.text:
                self._lines.write(element.text, context)
            parted = parted_children(element, self._styles) if len(element) else ()
            for child in element:
                yield child
                if child in parted:
                    self._flow.part(SPACE)
                if child.tail:
                    self._lines.write(child.tail, context)
            if start and (name := fragment_of(element)):
                self._flow.link(start, LinkTo(name))
        self._contexts.pop()
        self._counters.leave(depth)
        if element.tag in LISTS:
            self._counters.lists.pop()
        if opens_item:
            self._lines.opening = None
        if stands_alone:
            self._flow.end_block()
        elif is_boxed:
            self._flow.keep_words_apart()

    def _count(self, element: Element, style: Style, depth: int, stands_alone: bool) -> bool:
        """Gives whether a number now waits for the element's text."""
        tag, number = element.tag, ""
        if tag in LISTS:
            self._lines.write_waiting_number()
            self._counters.open_list(element, self._styles)
        elif tag == "li":
            number = self._counters.next_item(element, style)
        generated = self._counters.generated(element, style, depth)
        if generated and not stands_alone:
            self._lines.write(generated + SPACE, self._contexts[-1])
        elif tag == "li" or generated:
            if tag != "li":
                self._lines.write_waiting_number()
            item = self._counters.new_item(tag == "li", self._contexts[-1].item)
            self._contexts[-1] = self._contexts[-1]._replace(item=item)
            is_unsure = bool(number) and not generated and self._counters.lists[-1].is_unsure
            self._lines.opening = Opening(generated or number, item, is_unsure)
        elif tag == "dt":
            self._lines.write_waiting_number()
            self._lines.opening = Opening("", None)
        return stands_alone and (tag in ("li", "dt") or bool(generated))

    def _write_mark(self, link: Element, context: Context) -> None:
        """White space that only indents the page's source is left out. A mark is raised, lest it join a number."""
        start, is_mark = self._flow.length, link in self._notes.marks
        if is_mark or any(shift_of(own, self._styles.of(own)) == "super" for own in link):
            context = context._replace(shift="super")
        for text in link.itertext():
            if text.strip():
                self._lines.write(text, context)
        if is_mark:
            self._flow.mark(self._flow.length - start, self._notes.marks[link])
        self._flow.keep_words_apart()

    def _table_part(self, element: Element) -> Iterator[Element]:
        tag = element.tag
        if tag == "table" or not self._tables:
            self._flow.end_block()
            self._lines.write_waiting_number()
            element[:] = sorted(element, key=lambda part: part.tag == "tfoot")  # HTML 4 has it before the body
            self._tables.append(Table(is_layout=element.get("role") in ("presentation", "none")))
            yield from self._element(element) if tag == "table" else self._table_part(element)
            self._flow.drafts += self._tables.pop().drafts()
        elif tag in ("td", "th"):
            with self._flow.apart() as cell:
                yield from self._element(element)
            columns, rows = integer(element.get("colspan"), 1), integer(element.get("rowspan"), 1)
            self._tables[-1].add_cell(cell, columns, rows or MOST_ROWS)
        elif tag == "tr":
            self._tables[-1].add_row()
            yield from self._element(element)
        else:
            yield from self._element(element)
            self._tables[-1].end_merges()


def fragment_of(link: Element) -> str:
    """The id that it leads to on the same page, or nothing."""
    address = link.get("href", "")
    return unquote(address[1:]) if address.startswith("#") else ""
