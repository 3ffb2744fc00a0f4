"""Parts the footnotes from the body, and ties each to its mark."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import chain

from lexspan.readers.drafts import Draft, NoteMark
from lexspan.readers.pdf.line import Line, usual_size
from lexspan.readers.pdf.pages import Page
from lexspan.text.markers import STOP

Rule = tuple[float, float, float]  # its left end, its right end and its height

DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LOWERED = str.maketrans(DIGITS, "0123456789")
# A note's label: "¹" or "*", which can be nothing else; a bare "1"; or "1.", "(1)" and the like.
LABEL = re.compile(
    rf"(?P<sure>[{DIGITS}]{{1,4}}|[*†‡]{{1,3}}(?! \*))|(?P<bare>\d{{1,4}})(?= )|[(\[]?\d{{1,3}}[.)\]](?= )"
)
MARK = re.compile(rf"[{DIGITS}*†‡](?:(?<=[*†‡])[*†‡]*|[{DIGITS}]*)")
TYPED_RULE = re.compile(r"[-–—_]{3,}")
SMALLER = 0.93  # times the body's size of type
SHORT_RULE = 0.6  # of a column's width, at most


class Notes:
    """Takes the footnotes off each page in turn, and collects them in `notes`."""

    def __init__(self, body_size: float) -> None:
        self.notes: list[list[Line]] = []
        self._body_size = body_size
        self._last: Line | None = None  # of the body so far
        self._separator: Rule | None = None  # the rule above the latest notes
        self._rules: list[Rule] = []  # of the current page, from the top down
        self._marks: set[str] = set()  # on the current page

    def body_of(self, page: Page, columns: list[list[Line]]) -> list[Line]:
        self._rules = sorted(page.rules, key=lambda rule: rule[2])
        self._marks = marks_on(chain.from_iterable(columns))
        body = []
        for column in columns:
            start = self._start_in(column)
            body += column[:start]
            self._last = body[-1] if body else self._last
            if start < len(column):
                self._separator = self._rule_above(column, start)
                self._add([line for line in column[start:] if not TYPED_RULE.fullmatch(line.text)])
        return body

    def _add(self, lines: list[Line]) -> None:
        for line in lines:
            line.text = line.text.replace("\t", " ").strip() or line.text
            line.is_row = False
            if not self.notes or self._opens_note(line, is_first=line is lines[0]):
                self.notes.append([])
            self.notes[-1].append(line)

    def _opens_note(self, line: Line, is_first: bool) -> bool:
        """Whether a line opens a new note. It may also start with a figure that is no label, as in "49 U.S.C."."""
        label, first, last = LABEL.match(line.text), self.notes[-1][0], self.notes[-1][-1]
        before, own = label_of(first.text), label_of(line.text)
        if not label:
            return is_first and (line.page > last.page + 1 or not before)
        if first.text[0] in DIGITS and not line.numbered:
            return bool(label["sure"])
        if label["sure"] or (is_first and own == "1") or self._is_next(line):
            return True
        is_set_off = line.numbered or bool(STOP.search(last.text))
        if before.isdigit():
            return is_first and is_set_off
        return is_set_off or not label["bare"] or own in self._marks

    def _start_in(self, column: list[Line]) -> int:
        """Where a column's notes start: at smaller type, or under a short rule. Its length, if it has none."""
        size = max(self._body_size, usual_size(column[: len(column) // 3 + 1]) if len(column) > 8 else 0)
        if column[-1].size > 1.02 * size or column[-1].is_aside:
            return len(column)
        small = len(column)
        while small and column[small - 1].size < SMALLER * size:
            small -= 1
        under_rules = sorted({bisect(column, y, key=lambda line: line.y) for *_, y in self._rules})
        if small == len(column) and not under_rules:
            return small
        labelled = (at for at in reversed(range(len(column))) if self._is_labelled(column[at]))
        last_labelled = next(labelled, -1) if self._marks else -1
        for at in under_rules:
            if at < small and self._is_under_separator(column, at, is_followed=at <= last_labelled):
                return at
        for at in range(small, len(column)):
            if self._starts_small_notes(column, at, is_first_small=at == small, is_followed=at <= last_labelled):
                return at
        return len(column)

    def _is_under_separator(self, column: list[Line], at: int, is_followed: bool) -> bool:
        """Whether notes in the body's own size start here. A short rule may also be a line to sign on."""
        line, rule = column[at], self._rule_above(column, at)
        if not rule or rule[1] - rule[0] >= SHORT_RULE * (line.edge - rule[0]):
            return False
        if self._is_labelled(line) or ((label := LABEL.match(line.text)) and label["sure"]):
            return True
        if not self.notes or self.notes[-1][-1].page < line.page - 1:
            return False
        is_same_rule = self._separator and abs(self._separator[0] - rule[0]) + abs(self._separator[1] - rule[1]) < 1
        return bool(is_same_rule) or (at > 0 and (is_followed or self._is_unfinished(line.page)))

    def _starts_small_notes(self, column: list[Line], at: int, is_first_small: bool, is_followed: bool) -> bool:
        """`is_followed` says whether a note with a mark on this page starts here or below."""
        line, above = column[at], column[at - 1] if at else self._last
        if above and (above.page != line.page or above.y > line.y):
            above = None
        if TYPED_RULE.fullmatch(line.text) or (above and TYPED_RULE.fullmatch(above.text)):
            return at + 1 < len(column)
        label = LABEL.match(line.text)
        is_apart = above is None or line.y - above.y > 1.5 * line.size
        if not (is_apart or (label and is_first_small)):
            return False
        rule = self._rule_above(column, at) if above else None
        if rule and (label or rule[1] - rule[0] < SHORT_RULE * (line.edge - rule[0])):
            return not line.is_row or bool(label)
        if self._is_labelled(line):
            return True
        if not above and at == 0 and self.notes and self.notes[-1][-1].page == line.page - 1:
            return self._is_unfinished(line.page) or self._is_next(line)  # notes may fill a page
        if not (above and is_first_small) or above.text.endswith(":") or line.is_row:
            return False  # a quotation
        if label:
            return bool(label["sure"] or label["bare"])
        return self._is_unfinished(line.page) or (is_followed and line.y - above.y > 2.2 * line.size)

    def _rule_above(self, column: list[Line], at: int) -> Rule | None:
        """A rule just above a line, which starts at the left and neither underlines nor closes a table."""
        line, above = column[at], column[at - 1] if at else self._last
        top = line.y - 3 * line.size
        if above and above.page == line.page and above.y < line.y:
            if above.is_row:
                return None
            top = max(top, above.y + 0.35 * above.size)
        first, end = (bisect(self._rules, y, key=lambda rule: rule[2]) for y in (top, line.y - line.size / 2))
        return next((x for x in self._rules[first:end] if -2 * line.size < line.left - x[0] < 6 * line.size), None)

    def _is_labelled(self, line: Line) -> bool:
        """Whether it starts with a label that is marked on its page."""
        return label_of(line.text) in self._marks

    def _is_next(self, line: Line) -> bool:
        """Whether it starts with the number after that of the latest note."""
        before = label_of(self.notes[-1][0].text)
        return before.isdigit() and label_of(line.text) == str(int(before) + 1)

    def _is_unfinished(self, page: int) -> bool:
        last = self.notes[-1][-1] if self.notes else None
        return bool(last and last.page >= page - 1 and not STOP.search(last.text) and len(last.text) > 30)


def label_of(text: str) -> str:
    label = LABEL.match(text)
    return label[0].translate(LOWERED).strip(".()[]") if label else ""


def marks_on(lines: Iterable[Line]) -> set[str]:
    """The labels that their marks stand for. One that opens a line is rather a note's label."""
    return {
        mark.translate(LOWERED) for mark in MARK.findall(" ".join([line.text.lstrip(DIGITS + "*†‡") for line in lines]))
    }


def tie(notes: list[Draft], body: list[Draft]) -> None:
    """Tie each note to its mark, which is on the note's page or else on the page before."""
    marks: dict[tuple[str, int], list[tuple[Draft, re.Match[str]]]] = {}
    pages = {note.page_starts[0][1] - before for note in notes for before in (0, 1)}
    for draft in body:
        if any(page in pages for _, page in draft.page_starts):
            for mark, page in marks_in(draft):
                marks.setdefault((mark[0].translate(LOWERED), page), []).append((draft, mark))
    for name, note in enumerate(notes):
        label, page = label_of(note.text), note.page_starts[0][1]
        note.note, note.number = name, label if note.text.startswith(label) and label else None
        if found := marks.get((label, page)) or marks.get((label, page - 1)):
            draft, mark = found.pop(0)
            draft.marks.append(NoteMark(*mark.span(), name))


def marks_in(draft: Draft) -> Iterator[tuple[re.Match[str], int]]:
    for mark in MARK.finditer(draft.text, 1):
        yield mark, draft.page_starts[bisect(draft.page_starts, mark.start(), key=lambda start: start[0]) - 1][1]
