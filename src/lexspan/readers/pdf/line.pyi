from collections.abc import Iterable, Iterator

class Line:
    text: str
    page: int
    left: float
    right: float
    y: float  # of its baseline, down from the top
    size: float
    bold: bool
    order: int  # in which the page draws it, or -1 where that says nothing
    column: int  # the number of its column on the page
    edge: float  # the right edge of that column
    in_columns: bool  # whether that column stands beside another
    numbered: bool  # whether it starts with a marker that stands apart
    is_row: bool  # of a table, with tabs between its cells
    opens_table: bool  # whether it is the first row of a table on its page
    is_aside: bool  # a stamp, or a note in the margin
    def __init__(
        self, text: str, page: int, left: float, right: float, y: float, size: float, bold: bool = ..., order: int = ...
    ) -> None: ...

def joined(pieces: list[Line]) -> Line: ...
def rows_of(lines: Iterable[Line]) -> list[list[Line]]: ...
def without(lines: list[Line], others: Iterable[Line]) -> list[Line]: ...
def clear_run(rows: list[list[Line]], at: int, left: float, right: float) -> range: ...
def gaps_in(rows: list[list[Line]], least: float) -> Iterator[tuple[int, Line, Line]]: ...
def usual_size(lines: Iterable[Line]) -> float: ...
