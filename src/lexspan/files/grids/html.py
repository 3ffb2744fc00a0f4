"""Reads the tables of an HTML page, which many systems export under the name of a workbook."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lxml import etree

from lexspan.files.grids.grid import Grid, Merge


@dataclass
class OpenTable:
    grid: Grid
    row: int = 0
    column: int = 0  # of the open cell
    next_column: int = 0
    texts: list[str] | None = None  # of the open cell
    tall: dict[int, tuple[int, int]] = field(default_factory=dict)  # by its column, a tall cell's last row and width

    def open_cell(self, height: int, width: int) -> None:
        self.row, self.column, self.texts = max(self.row, 1), self.next_column, []
        while (above := self.tall.get(self.column)) and above[0] >= self.row:
            self.column += above[1]
        self.next_column = self.column + width
        if height > 1:
            self.tall[self.column] = self.row + height - 1, width
            self.grid.merges.append(Merge(self.column, self.row, self.row + height - 1))

    def close_cell(self) -> None:
        lines = (re.sub(" +", " ", line).strip() for line in "".join(self.texts or ()).split("\n"))
        self.grid.put(self.row, self.column, "\n".join(filter(None, lines)))
        self.texts = None


def grids(source: str, name: str) -> list[Grid]:
    parser = etree.HTMLParser(target=Tables(name), encoding="utf-8", huge_tree=True)
    parser.feed(source.encode())
    return list(parser.close())


class Tables:
    """A target for lxml's parser."""

    def __init__(self, name: str) -> None:
        self._name, self._grids, self._tables, self._in_code = name, list[Grid](), list[OpenTable](), False

    def close(self) -> list[Grid]:
        return self._grids

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._in_code = tag in ("script", "style")
        if tag == "table":
            self._grids.append(Grid(f"{self._name}: table {len(self._grids) + 1}"))
            self._tables.append(OpenTable(self._grids[-1]))
        elif tag in ("br", "p", "div", "li"):
            self._add("\n")
        elif self._tables and tag in ("tr", "td", "th"):
            table = self._tables[-1]
            table.close_cell()
            if tag == "tr":
                table.row, table.next_column = table.row + 1, 0
            else:
                table.open_cell(span_of(attributes.get("rowspan")), span_of(attributes.get("colspan")))

    def end(self, tag: str) -> None:
        self._in_code = False
        if self._tables and tag == "table":
            self._tables.pop().close_cell()

    def data(self, data: str) -> None:
        if not self._in_code:
            self._add(re.sub(r"[\t\r\n]", " ", data))

    def _add(self, text: str) -> None:
        """To the open cell, and to the cell that holds its table."""
        for table in self._tables[-2:]:
            if table.texts is not None:
                table.texts.append(text)


def span_of(value: str | None) -> int:
    return int(value) if value and re.fullmatch(r"[1-9]\d{0,5}", value) else 1
