"""The places in a contract that a value may be looked up in: its opening, cover page, definitions and units."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from lexspan.evidence.values.passage import Passage, Value, one_spaced, pattern, words
from lexspan.outline.links.lookup import find_unit
from lexspan.outline.links.terms.definitions import definitions_of
from lexspan.outline.tree.units import outline_of
from lexspan.text.definition import Definition
from lexspan.text.document import Document
from lexspan.text.errors import InputError

LONGEST_OPENING, USUAL_OPENING = 30_000, 5_000  # characters, with a cover page and a table of contents
LONGEST_READ = 3_000  # characters of a clause, definition or unit in which a value is sought
LONGEST_TERSE = 120  # characters after a heading that are read as a cover page's row would be
MOST_MEANINGS = 10  # of one term or label
MOST_STEPS = 40  # definitions and units that are read for one contract
LABEL_LINE = re.compile(
    r"(?:^|(?<=\s\s)|(?<=\.\ ))(?P<label>[A-Z][\w ()-]{1,34}+):"
    r"(?![ \t\r]*+\n\s*+[A-Z][\w ()-]{1,34}+:)"  # a label that was left empty, before the next
    r"\s*+(?P<value>[^\n]{1,400})",
    re.MULTILINE,
)
NEXT_LABEL = r"\s{2,} (?-i:[A-Z][\w\ -]{1,34}:) | \t"
TERM = r"(?-i: [A-Z][\w-]*+ (?:\s+[A-Z][\w-]*+){0,4} )"
REFERENCE = r"<given_in> (?P<citation> <divisions> (?-i:[\dA-Z]{1,4}\b) (?:\.\d+)* (?:\(\w{1,4}\))* ) (?!\s+of\s+the\b)"
BEFORE_MEANING = r"""[\s"'”’):.*|–—-]* <meaning>? [:\s]*"""
MEANING_FOLLOWS = r"""["”']?\)?\s* (?:is|means)\b (?!\s+(?:by|between|made|entered))"""
ATTACHED_TITLE = r"[^.]{0,60}? <attached_documents>"
VERB = r"\b (?:is|are|shall|will|may|must) \b"
TICKED = r"(?: [\[(]\s*x\s*[\])] | [☒☑] ) \s*"
BOX = r"[\[(]\s*x?\s*[\])] | [☐☒☑]"


class Meaning(NamedTuple):
    """A definition or a cover page's row, and its words that give the value."""

    source: Passage
    body: Passage
    precedes: bool = False  # whether they stand before the term, as in: on 1 May 2024 (the "Start Date")

    @property
    def label(self) -> Passage:
        """Of a row or a section, without its number."""
        return self.source.until(self.body.start).past(r"[\W\d]*")


class Contract:
    def __init__(self, document: Document) -> None:
        self.document, self.all = document, Passage(document.text, 0, len(document.text))
        self._open: set[Passage] = set()  # what is being read, as definitions may go round in a circle
        self._steps = 0

    def passage(self, start: int, end: int) -> Passage:
        return Passage(self.document.text, start, end).first(LONGEST_READ)

    @cached_property
    def opening(self) -> list[Passage]:
        """The text before the recitals, in parts that leave out the tables of contents."""
        head = self.document.text[:LONGEST_OPENING].lower().replace(",", "")
        contents = [table for table in outline_of(self.document).contents if table[0] < LONGEST_OPENING]
        start = contents[0][1] if contents else 0
        ends = [at for phrase in words("recitals") if (at := head.find(phrase, start)) >= 0]
        end = min(ends, default=start + USUAL_OPENING)
        end += self.document.text.count(",", 0, end)
        parts = [(0, contents[0][0]), (start, end)] if contents else [(0, end)]
        return [self.all.since(start).until(end) for start, end in parts]

    def annex_at(self, passage: Passage) -> int:
        """How many annexes start before the passage."""
        return bisect_right(self._annexes, passage.start, key=lambda annex: annex.start)

    def is_own(self, passage: Passage) -> bool:
        """False in an annex that is a document of its own, such as a guarantee or a data processing addendum."""
        count = self.annex_at(passage)
        return not (count and self._annexes[count - 1].opens_with(ATTACHED_TITLE))

    @cached_property
    def _annexes(self) -> list[Passage]:
        """Each from its heading on. An "Exhibit 10.1" before the parties is the contract itself, as it was filed."""
        outline = outline_of(self.document)
        is_annex = pattern("<annexes>").match
        starts = [outline.starts[unit] for unit in outline.children(-1) if is_annex(outline.numbers[unit] or "")]
        first = self.all.first(USUAL_OPENING).short_of("<between>|<recitals>").end if starts else 0
        return [self.all.since(start) for start in starts if start >= first]

    def sections(self, template: str) -> list[Meaning]:
        """The units of the body whose heading the template matches. Only a terse one has words to read."""
        outline, is_wanted, found = outline_of(self.document), pattern(template).fullmatch, []
        for unit, heading in enumerate(outline.headings):
            if heading and is_wanted(heading):
                whole = self.passage(outline.starts[unit], outline.ends[unit])
                body = whole.since(outline.body_starts[unit])
                is_terse = len(body.text) <= LONGEST_TERSE and not body.search(VERB)
                found.append(Meaning(whole, body if is_terse else body.first(0)))
        return [section for section in found[:MOST_MEANINGS] if not self.annex_at(section.source)]

    @cached_property
    def _rows(self) -> dict[str, list[Meaning]]:
        """By label: the rows of two cells in any table, and lines such as "Start date: 1 May 2024" near the top."""
        text, rows = self.document.text, defaultdict(list)
        for block in self.document.marked_blocks:
            cells = [self.passage(*cell) for cell in block.cells if cell[0] < cell[1]]
            if len(cells) == 2:
                label = cells[0].text.partition("\n")[0].strip(' :*"“”')
                rows[key_of(label)].append(Meaning(self.passage(cells[0].start, cells[1].end), ticked(cells[1])))
        at = 0
        while line := LABEL_LINE.search(text, at, USUAL_OPENING):
            body = self.all.at(line, "value").short_of(NEXT_LABEL).trimmed()
            row = Meaning(self.passage(line.start(), body.end), ticked(body.past("<meaning>")))
            rows[key_of(line["label"])].append(row)
            at = body.start
        return rows

    def rows(self, template: str) -> list[Meaning]:
        """Those whose label the template matches."""
        labels = filter(pattern(template).fullmatch, self._rows)
        return sorted(row for label in labels for row in self._own(self._rows[label]))

    def _own(self, meanings: list[Meaning]) -> list[Meaning]:
        return [meaning for meaning in meanings[:MOST_MEANINGS] if self.is_own(meaning.source)]

    @cached_property
    def _definitions(self) -> dict[str, list[Meaning]]:
        meanings = defaultdict(list)
        for definition in definitions_of(self.document):
            meanings[key_of(definition.term.text)].append(self._meaning_of(definition))
        return meanings

    def _meaning_of(self, definition: Definition) -> Meaning:
        before = Passage(self.document.text, definition.start, definition.term.start).last(LONGEST_READ)
        after = self.passage(definition.term.end, definition.end)
        is_entry = len(before.text) < 30 and "(" not in before.text
        if is_entry or after.opens_with(MEANING_FOLLOWS):
            return Meaning(self.passage(definition.start, definition.end), ticked(after.past(BEFORE_MEANING)))
        return Meaning(self.passage(before.start, definition.end), before, precedes=True)

    def meanings(self, term: str) -> Iterator[Meaning]:
        """The cover page's come first. The definitions are slow to find, so they are sought only after those."""
        rows = self._own(self._rows.get(key_of(term), []))
        yield from rows
        starts = {row.source.start for row in rows}
        definitions = self._own(self._definitions.get(key_of(term), []))
        yield from (meaning for meaning in definitions if meaning.source.start not in starts)

    def follow(self, term: str, read: Callable[[Meaning], Value | None]) -> Value | None:
        """The first value that a meaning of the term gives."""
        return next(filter(None, (self.read(meaning, read) for meaning in self.meanings(term))), None)

    def follow_reference(self, passage: Passage, read: Callable[[Meaning], Value | None]) -> Value | None:
        """The value of the unit in "the amount set out in Schedule 2"."""
        if not (reference := passage.first(80).search(REFERENCE)):
            return None
        try:
            unit = find_unit(self.document, reference["citation"])
        except InputError:  # it could mean several units
            return None
        if unit is None or unit.end - unit.start > LONGEST_READ:
            return None
        whole = self.passage(unit.start, unit.end)
        return self.read(Meaning(whole, whole), read)

    def read(self, meaning: Meaning, read: Callable[[Meaning], Value | None]) -> Value | None:
        """The value, with the meaning among its sources."""
        if meaning.source in self._open or self._steps >= MOST_STEPS:
            return None
        self._steps += 1
        self._open.add(meaning.source)
        value = read(meaning)
        self._open.remove(meaning.source)
        return value and value.through(meaning.source)


def key_of(term: str) -> str:
    return one_spaced(term).lower().removesuffix("s")


def ticked(body: Passage) -> Passage:
    """Of a choice with boxes, the one option that is ticked. Nothing if the boxes may stand after their options."""
    if not body.opens_with(BOX):
        return body.first(0) if body.first(40).search("[☐☒☑]") else body
    ticks = list(body.each(TICKED))
    return body.since(ticks[0].end()).short_of(BOX) if len(ticks) == 1 else body.first(0)
