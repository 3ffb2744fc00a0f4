"""A text whose references and defined terms are links, and the lists of them. Every function escapes the text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from html import escape
from operator import attrgetter
from typing import NamedTuple

from lexspan.pipeline.rows import LinksRow, OffsetsRow
from lexspan.render.pages import counted
from lexspan.render.terminal import one_line
from lexspan.text.unit import Unit

PREVIEW = 200  # characters of a definition that show when the reader points at a term
START = attrgetter("start")


class Tag(NamedTuple):
    start: int
    end: int
    name: str
    attributes: str


class LinkedText:
    def __init__(self, text: str, key: str, units: Sequence[Unit], anchors: list[str], links: LinksRow) -> None:
        """`key` sets the document's ids apart from those of others. `anchors` are the ids of its units."""
        self.text, self.key, self.units, self.anchors, self.links = text, key, units, anchors, links
        self.tags: list[Tag] = []
        for tag in sorted(self.all_tags(), key=attrgetter("start", "end")):
            if not self.tags or self.tags[-1].end <= tag.start:  # the units of a range share its words
                self.tags.append(tag)

    def all_tags(self) -> Iterator[Tag]:
        for number, definition in enumerate(self.links.definitions):
            yield Tag(definition.term.start, definition.term.end, "dfn", f'id="term-{self.key}-{number}"')
            link = f'class="term" href="#term-{self.key}-{number}" title="{self.words(definition)}"'
            yield from (Tag(use.start, use.end, "a", link) for use in definition.uses)
        for reference in self.links.references:
            if reference.target is not None:
                citation = escape(self.units[reference.target].citation or "")
                link = f'href="#{self.anchors[reference.target]}" title="{citation}"'
                yield Tag(reference.start, reference.end, "a", link)
            elif reference.is_broken:
                mark = f'class="broken" id="broken-{self.key}-{reference.start}" title="No such unit"'
                yield Tag(reference.start, reference.end, "span", mark)

    def html(self, start: int, end: int) -> str:
        """That of a passage, without white space at its edges."""
        pieces = []
        for tag in self.tags[bisect_left(self.tags, start, key=START) : bisect_left(self.tags, end, key=START)]:
            inside = escape(self.text[tag.start : min(tag.end, end)])
            pieces.append(f"{escape(self.text[start : tag.start])}<{tag.name} {tag.attributes}>{inside}</{tag.name}>")
            start = tag.end
        return ("".join(pieces) + escape(self.text[start:end])).strip()

    def broken_references(self) -> str:
        items = [
            f'<a href="#broken-{self.key}-{reference.start}">{self.words(reference)}</a>{self.place(reference.start)}'
            for reference in self.links.references
            if reference.is_broken
        ]
        return listed(counted(len(items), "broken reference"), items, is_open=True)

    def glossary(self) -> str:
        items = [
            f'<a href="#term-{self.key}-{number}">{self.words(each.term)}</a>{self.place(each.term.start)}'
            for number, each in enumerate(self.links.definitions)
        ]
        return listed(counted(len(items), "defined term"), items, is_open=False)

    def words(self, span: OffsetsRow) -> str:
        words = one_line(self.text[span.start : min(span.end, span.start + PREVIEW)])
        return escape(words if span.end - span.start <= PREVIEW else f"{words} …")

    def place(self, at: int) -> str:
        last = bisect_right(self.units, at, key=START) - 1
        unit = self.units[last] if last >= 0 else None
        while unit is not None and unit.end <= at:
            unit = unit.parent
        return f", in {escape(unit.citation)}" if unit is not None and unit.citation else ""


def listed(summary: str, items: list[str], is_open: bool) -> str:
    if not items:
        return ""
    entries = "".join(f"<li>{item}</li>" for item in items)
    return f'<details class="links"{" open" * is_open}><summary>{summary}</summary><ul>{entries}</ul></details>'
