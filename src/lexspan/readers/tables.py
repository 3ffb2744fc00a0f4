"""Lays out a table: as rows of cells if it holds data, and as running text if it only places text on the page."""

import re

from lexspan.readers.drafts import Draft
from lexspan.readers.flow import LINE, SPACE, TAB
from lexspan.readers.joining import is_clause_number, item_of, joined, lone_marker, with_loose_pieces_joined

Cell = list[Draft]
Row = dict[int, Cell]  # by the column in which each starts
WIDEST_PADDING = 256  # columns
MOST_BLOCKS_IN_A_CELL = 20  # with more, it is a column of the page
FEWEST_WORDS_OF_PROSE = 6
WORD = re.compile(r"[^\W\d]{2,}")


class Table:
    def __init__(self, is_layout: bool = False) -> None:
        self._is_layout = is_layout
        self._rows: list[Row] = []
        self._column = 0
        self._free_from: dict[int, int] = {}  # for each column, the row that follows its merged cell

    def add_row(self, first_column: int = 0) -> None:
        self._rows.append({})
        self._column = min(first_column, WIDEST_PADDING)

    def add_cell(self, cell: Cell, columns: int = 1, rows: int = 1) -> None:
        if not self._rows:
            self.add_row()
        row = len(self._rows) - 1
        while self._free_from.get(self._column, 0) > row:
            self._column += 1
        self._rows[row][self._column] = cell
        end = min(self._column + columns, WIDEST_PADDING)
        if rows > 1:
            self._free_from |= dict.fromkeys(range(self._column, end), row + rows)
        self._column = max(end, self._column + 1)

    def end_merges(self) -> None:
        self._free_from.clear()

    def drafts(self) -> list[Draft]:
        width = max((max(row) + 1 for row in self._rows if row), default=0)
        filled = [[cell for cell in row.values() if cell] for row in self._rows]
        is_box = [len(cells) for cells in filled] == [1] and len(filled[0][0]) > 1  # around a few paragraphs
        side_by_side = [cells for cells in filled if len(cells) > 1]
        is_column = width == 1 or (len(filled) > 2 and not side_by_side)  # the empty cells only indent it
        is_list = bool(side_by_side) and all(map(is_item, side_by_side))
        drafts: list[Draft] = []
        is_first = True
        for row, cells in zip(self._rows, filled, strict=True):
            if is_list and len(cells) == 2:
                (marker,), text = cells
                drafts += [item_of(marker, text[0]), *text[1:]]
            elif self._is_layout or is_box or is_list or is_column or any(map(is_layout, cells)):
                for cell in cells:
                    drafts += cell
            elif cells:
                drafts.append(row_of(row, width))
                drafts[-1].opens_table, is_first = is_first, False
        return drafts


def is_item(cells: list[Cell]) -> bool:
    """Whether they are just a marker and its text. A bare figure may be data, unless prose follows."""
    if len(cells) != 2 or len(cells[0]) != 1:
        return False
    first, text = cells[0][0], cells[1][0]
    if text.kind == "table_row":
        return False
    if first.kind == "footnote":
        return bool(WORD.search(text.text))
    if not (marker := lone_marker(first)) or marker.division:
        return False
    if marker.frame or not marker.numeral:
        return bool(WORD.search(text.text))
    is_prose = len(WORD.findall(text.text[:200])) >= FEWEST_WORDS_OF_PROSE
    return is_prose and (len(marker.numeral) < 4 or is_clause_number(marker))


def is_layout(cell: Cell) -> bool:
    if len(cell) > MOST_BLOCKS_IN_A_CELL:
        return True
    kinds = {draft.kind for draft in cell}
    return "table_row" in kinds or "footnote" in kinds or ("heading" in kinds and len(cell) > 2)


def row_of(row: Row, width: int) -> Draft:
    cells = []
    for column in range(max(max(row) + 1, min(width, WIDEST_PADDING))):
        cell = joined(with_loose_pieces_joined(row[column]), LINE) if row.get(column) else Draft("")
        cell.text = cell.text.replace(TAB, SPACE)
        cells.append(cell)
    whole = joined(cells, TAB)
    return Draft(whole.text, "table_row", marks=whole.marks, item=next(cell.item for cell in cells if cell.text))
