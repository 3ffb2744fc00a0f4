"""Parts the footnotes from the body, and ties each to its mark."""

import re
from bisect import bisect
from collections.abc import Iterator

from lexspan.readers.drafts import RAISED, Draft, NoteMark
from lexspan.readers.pdf.line import Line, usual_size
from lexspan.readers.pdf.pages import Page
from lexspan.text.markers import STOP

DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LOWERED = str.maketrans(DIGITS, "0123456789")
LABEL = re.compile(
    rf"(?P<sure>[{DIGITS}]{{1,4}}|[*†‡]{{1,3}}(?! \*))|(?P<bare>\d{{1,4}})(?= )|[(\[]?\d{{1,3}}[.)\]](?= )"
)
MARK = re.compile(rf"[{DIGITS}*†‡](?:(?<=[*†‡])[*†‡]*|[{DIGITS}]*)")
TYPED_RULE = re.compile(r"[-–—_]{3,}")
SMALLER = 0.93  # times the body's size of type
SHORT_RULE = 0.6  # of a column's width, at most


class Notes:
    """Takes the notes off each column in turn."""

    def __init__(self, body_size: float) -> None:
        self.notes: list[list[Line]] = []
        self._body_size = body_size
        self._last: Line | None = None  # of the body so far

    def body_of(self, column: list[Line], page: Page) -> list[Line]:
        start = self._start_in(column, page)
        is_first = True
        for line in column[start:]:
            if TYPED_RULE.fullmatch(line.text):
                continue
            line.text = line.text.replace("\t", " ").strip() or line.text
            line.is_row = False
            if not self.notes or self._opens_note(line, is_first):
                self.notes.append([])
            self.notes[-1].append(line)
            is_first = False
        self._last = column[start - 1] if start else self._last
        return column[:start]

    def _opens_note(self, line: Line, is_first: bool) -> bool:
        """A line may also start with a figure that is no label, as in "49 U.S.C."."""
        label, first, last = LABEL.match(line.text), self.notes[-1][0], self.notes[-1][-1]
        if not label:
            return is_first and (line.page > last.page + 1 or not label_of(first.text))
        before, own = label_of(first.text), label_of(line.text)
        if first.text[0] in DIGITS and not line.numbered:
            return bool(label["sure"])
        if label["sure"] or (is_first and own == "1") or (before.isdigit() and own == str(int(before) + 1)):
            return True
        return not before.isdigit() or (is_first and (line.numbered or bool(STOP.search(last.text))))

    def _start_in(self, column: list[Line], page: Page) -> int:
        """They close it, in smaller type or under a short rule."""
        size = max(self._body_size, usual_size(column[: len(column) // 3 + 1]) if len(column) > 8 else 0)
        if column[-1].size > 1.02 * size or column[-1].is_aside:
            return len(column)
        small = len(column)
        while small and column[small - 1].size < SMALLER * size:
            small -= 1
        for at in range(small, len(column)):
            if self._starts_notes(column, at, page, is_first_small=at == small):
                return at
        for left, right, y in page.rules:
            if column[0].y < y < column[-1].y and right - left < SHORT_RULE * (column[0].edge - left):
                at = next(at for at, line in enumerate(column) if line.y > y)
                label = LABEL.match(column[at].text)
                if is_under_rule(column[at], column[at - 1], page) and (
                    (label and label["sure"]) or self._is_unfinished(page)
                ):
                    return at
        return len(column)

    def _starts_notes(self, column: list[Line], at: int, page: Page, is_first_small: bool) -> bool:
        line, above = column[at], column[at - 1] if at else self._last
        if above and (above.page != line.page or above.y > line.y):
            above = None
        if TYPED_RULE.fullmatch(line.text) or (above and TYPED_RULE.fullmatch(above.text)):
            return at + 1 < len(column)
        label = LABEL.match(line.text)
        is_apart = above is None or line.y - above.y > 1.5 * line.size
        if not (is_apart or (label and is_first_small)):
            return False
        if above and is_under_rule(line, above, page):
            return not line.is_row or bool(label)
        if label and is_marked(label_of(line.text), page):
            return True
        if not (above and is_first_small) or above.text.endswith(":") or line.is_row:
            return False  # a quotation
        if label:
            return bool(label["sure"] or label["bare"])
        is_followed = any(is_marked(label_of(x.text), page) for x in column[at:] if LABEL.match(x.text))
        return self._is_unfinished(page) or (is_followed and line.y - above.y > 2.2 * line.size)

    def _is_unfinished(self, page: Page) -> bool:
        last = self.notes[-1][-1] if self.notes else None
        return bool(last and last.page >= page.number - 1 and not STOP.search(last.text) and len(last.text) > 30)


def is_under_rule(line: Line, above: Line, page: Page) -> bool:
    """One that starts at the left, and underlines nothing. A long one counts only above a label."""
    for left, right, y in page.rules:
        is_between = above.y + 0.35 * above.size < y < line.y - line.size / 2 and line.y - y < 3 * line.size
        if is_between and -2 * line.size < line.left - left < 6 * line.size and not above.is_row:
            return right - left < SHORT_RULE * (line.edge - left) or bool(LABEL.match(line.text))
    return False


def label_of(text: str) -> str:
    label = LABEL.match(text)
    return label[0].translate(LOWERED).strip(".()[]") if label else ""


def is_marked(label: str, page: Page) -> bool:
    mark = label.translate(RAISED)
    return bool(mark) and any(mark in line.text[1:] and mark in MARK.findall(line.text, 1) for line in page.lines)


def tie(notes: list[Draft], body: list[Draft]) -> None:
    """To a mark on the note's page, or else on the page before."""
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
