"""Finds the blocks of plain text and Markdown.

Headings and table rows are marked by "#", tabs and pipes. So they are found without a look at other lines.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

from lexspan.text.block import Block, BlockKind
from lexspan.text.lines import lines_with_marks
from lexspan.text.markers import BULLETS, STOP, ends_in_pause, is_heading, marker_at, only_marker
from lexspan.text.offsets import Offsets
from lexspan.text.parents import Parents

RowForm = Literal["tabs", "outer pipes", "inner pipes"]
LINE = re.compile(r"\S(?:[^\r\n\f]*\S)?")
MARKDOWN_HEADING = re.compile(r"(#{1,6}) +")
WRAPPED_NUMBER = re.compile(r"(?:(?<=\w\n)|(?<=\w\r\n))# \d+(?:[.,]\s*\n|,? [a-z])")  # as in "Exhibit\n# 5 shows"
FENCED_CODE = re.compile(r"(?ms)^```.*?(?:^```|\Z)")
NEXT_LINE = re.compile(r"[ \t]*+(?:\r\n?|\n)[ \t]*+(\S)")
DASHES_BELOW = re.compile(r"\s++[|: ]*+-[-|: ]*+(?![^\r\n])")
CELL_BEFORE_PIPE = re.compile(r"(?!\Z)\s*+((?:\\.|[^|])*+)\|?")
CONTENTS_LINE = re.compile(r"(?:\.{4}|(?:\. ){4}|…{2})[. ]{0,3}\s*+(?:\d{1,4}|[ivx]{1,5})\Z")
SHORTEST_WRAPPED = 40  # characters of a line that may go on in the next
LONGEST_LABEL = 30  # characters of an item's markers, as in "1.<tab>(a)"
FEWEST_WORDS = 6  # of a line of prose


def blocks_in(text: str) -> list[Block]:
    blocks: list[Block] = []
    passed = 0
    for marked in marked_blocks_in(text):
        blocks += [*paragraphs_in(text, passed, marked.start), marked]
        passed = marked.end
    return with_parents([*blocks, *paragraphs_in(text, passed, len(text))])


def marked_blocks_in(text: str) -> list[Block]:
    """Only the headings and table rows. Their parents count in this list."""
    headings, tables = headings_and_tables(text, lines_with_marks(text))
    blocks = [heading_at(text, *line) for line in headings]
    for rows in tables:
        blocks += [row_at(text, *row, opens_table=at == 0 or is_header(text, row)) for at, row in enumerate(rows)]
    return with_parents(sorted(blocks))


def with_parents(blocks: Iterable[Block]) -> list[Block]:
    parents = Parents()
    return [block._replace(parent=parents.of_next(block)) for block in blocks]


def headings_and_tables(text: str, lines: list[Offsets]) -> tuple[list[Offsets], list[list[Offsets]]]:
    """Markdown's headings, and the rows of each table. `lines` are those that `lines_with_marks` gives."""
    if lines and "`" in text:
        lines = lines_with_marks(FENCED_CODE.sub(lambda code: "`" * len(code[0]), text))
    headings: list[Offsets] = []
    runs: list[tuple[RowForm, list[Offsets]]] = []  # of lines with cells that follow one another
    for start, end in lines:
        if MARKDOWN_HEADING.match(text, start, end) and not WRAPPED_NUMBER.match(text, start):
            headings.append((start, end))
        elif form := row_form(text[start:end]):
            if not runs or runs[-1][0] != form or LINE.search(text, runs[-1][1][-1][1], start):
                runs.append((form, []))
            runs[-1][1].append((start, end))
    return headings, [rows for form, run in runs if (rows := rows_among(text, run, form))]


def row_form(line: str) -> RowForm | None:
    if len(line) > 1 and line[0] == line[-1] == "|":
        return "outer pipes"
    if "\t" in line:
        return None if is_tabbed_item(line) else "tabs"
    return "inner pipes" if "|" in line[1:-1] else None


def is_tabbed_item(line: str) -> bool:
    """Whether its tabs only part markers from their text."""
    label, _, rest = line.rpartition("\t")
    return len(label) <= LONGEST_LABEL and any(map(str.isalpha, rest)) and are_markers(label)


@lru_cache(maxsize=1024)
def are_markers(label: str) -> bool:
    return all(is_marker_cell(cell) for cell in label.split("\t") if cell)


def is_marker_cell(cell: str) -> bool:
    """A bare figure is no marker, as it may be data. The commonest cells are told before the grammar is compiled."""
    if re.fullmatch(rf"\d{{1,4}}(\.\d{{1,4}}){{0,8}}\.?|\(?[a-z]\)|[{BULLETS}]", cell):
        return not cell.isdigit()
    marker = only_marker(f"{cell} ")
    return bool(marker and (marker.frame or marker.division or not marker.numeral.isdigit()))


def rows_among(text: str, run: list[Offsets], form: RowForm) -> list[Offsets]:
    """The lines of a run that make a table. Wrapped prose with stray tabs or pipes gives none."""
    lines = [text[start:end] for start, end in run]
    if form == "outer pipes":
        return run
    if form == "inner pipes":
        return run if len(run) > 1 and len({line.count("|") for line in lines}) == 1 else []
    if has_tabs_for_spaces(lines):
        return []
    following = NEXT_LINE.match(text, run[-1][1])
    if len(run) == 1:
        return run if lines[0].count("\t") > 1 and not following else []
    is_wrapped = following and following[1].islower() and len(lines[-1]) >= SHORTEST_WRAPPED
    return run[:-1] if is_wrapped else run


def has_tabs_for_spaces(lines: list[str]) -> bool:
    """Whether tabs only part words, as in some PDFs. Such lines are mostly small letters, and vary in their tabs."""
    if any(" " in line for line in lines):
        return False
    counts, words = {line.count("\t") + 1 for line in lines}, "\t".join(lines).split()
    is_ragged = len(counts) > 1 or len(lines) == 1
    return is_ragged and max(counts) >= FEWEST_WORDS and 2 * sum(map(str.islower, words)) > len(words)


def heading_at(text: str, start: int, end: int) -> Block:
    hashes, _, title = text[start:end].partition(" ")
    return Block(start, end, "heading", len(hashes), kind_and_number(title.lstrip())[1], stated=True)


def is_header(text: str, row: Offsets) -> bool:
    """Whether it follows a blank line and stands over Markdown's line of dashes, as in "|---|---|"."""
    return bool(DASHES_BELOW.match(text, row[1])) and text.endswith(("\n\n", "\n\r\n"), 0, row[0])


def row_at(text: str, start: int, end: int, opens_table: bool) -> Block:
    row = text[start:end]
    cells = cells_between_tabs if row_form(row) == "tabs" else cells_between_pipes
    return Block(start, end, "table_row", cells=cells(row, start), opens_table=opens_table)


def cells_between_tabs(row: str, start: int) -> tuple[Offsets, ...]:
    """`start` is the row's offset."""
    cells = []
    for cell in row.split("\t"):
        cells.append((start, start + len(cell)))
        start += len(cell) + 1
    return tuple(cells)


def cells_between_pipes(row: str, start: int) -> tuple[Offsets, ...]:
    cells = CELL_BEFORE_PIPE.finditer(row, row.startswith("|"))
    return tuple((start + cell.start(1), start + cell.start(1) + len(cell[1].rstrip())) for cell in cells)


def paragraphs_in(text: str, start: int, end: int) -> Iterator[Block]:
    """The blocks of running text. Lines that were wrapped are one."""
    first = last = None
    for line in LINE.finditer(text, start, end):
        if first and last and not goes_on(last[0], text[last.end() : line.start()], line[0]):
            yield paragraph_at(text, first.start(), last.end())
            first = None
        first, last = first or line, line
    if first and last:
        yield paragraph_at(text, first.start(), last.end())


def goes_on(line: str, gap: str, following: str) -> bool:
    if (gap.count("\n") or gap.count("\r")) > 1 or is_contents(line) or is_contents(following):
        return False
    is_closed = bool(STOP.search(line) or ends_in_pause(line)) or line.endswith((":", "—"))
    if marker_at(following):
        return not is_closed and len(line) >= SHORTEST_WRAPPED and not is_heading(following)
    return following[0].islower() or (len(line) >= SHORTEST_WRAPPED and not STOP.search(line))


def is_contents(line: str) -> bool:
    return bool(CONTENTS_LINE.search(line[-30:]))


def paragraph_at(text: str, start: int, end: int) -> Block:
    own = text[start:end]
    kind, number = kind_and_number(own)
    return Block(start, end, "contents" if is_contents(own) else kind, 0, number)


def kind_and_number(paragraph: str) -> tuple[BlockKind, str | None]:
    """For a paragraph of which nothing is known but its text."""
    marker = marker_at(paragraph)
    is_plain_figure = marker and not (marker.division or marker.frame) and marker.numeral.isdigit()
    if marker and is_plain_figure and not paragraph[marker.text_start :][:1].isupper():
        marker = None  # as in "30 days later"
    number = paragraph[: marker.end] if marker else None
    if paragraph and is_heading(paragraph) and (marker or paragraph.isupper()):
        return "heading", number
    return ("list_item" if marker and not marker.division else "paragraph"), number
