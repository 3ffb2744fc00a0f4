"""Reads an ODS workbook, which stores the text that each cell shows beside its value."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.utils.cell import get_column_letter

from lexspan.files.grids.grid import Grid, Merge, is_filled
from lexspan.files.grids.numbers import as_typed, without_midnight
from lexspan.text.errors import InputError

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{x}:1.0}}" for x in ("office", "style", "table", "text")
)
MOST_REPEATS = 5_000_000  # cells and spaces that a file may ask for by a count alone
BREAKS = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


class Workbook:
    def __init__(self, content: bytes, name: str) -> None:
        self._content, self._name, self._repeats = content, name, 0

    def grids(self) -> Iterator[Grid]:
        hidden_styles, grid, row = set(), Grid(""), 1
        for _, element in iterparse(io.BytesIO(self._content)):
            if element.tag == f"{STYLE}style" and any(x.get(f"{TABLE}display") == "false" for x in element):
                hidden_styles.add(element.get(f"{STYLE}name"))
            elif element.tag == f"{TABLE}table-row":
                rows = range(row, row + int(element.get(f"{TABLE}number-rows-repeated", 1)))
                self._add_rows(grid, rows, element)
                row = rows.stop
                element.clear()
            elif element.tag == f"{TABLE}table":
                grid.name = f"{self._name}: sheet {element.get(f'{TABLE}name')}"
                grid.is_hidden = element.get(f"{TABLE}style-name") in hidden_styles
                yield grid
                grid, row = Grid(""), 1

    def _add_rows(self, grid: Grid, rows: range, cells: Element) -> None:
        columns = range(0)
        for cell in cells:
            columns = range(columns.stop, columns.stop + int(cell.get(f"{TABLE}number-columns-repeated", 1)))
            if cell.tag != f"{TABLE}table-cell":  # it is covered by a merged cell
                continue
            if (height := int(cell.get(f"{TABLE}number-rows-spanned", 1))) > 1:
                grid.merges.append(Merge(columns.start, rows.start, rows.start + height - 1))
            if is_filled(value := self._value_of(cell)):
                self._count_repeats(len(rows) * len(columns) - 1)
                for row in rows:
                    grid.rows.setdefault(row, {}).update(dict.fromkeys(columns, value))
            elif cell.get(f"{TABLE}formula") and not len(cell) and cell.get(f"{OFFICE}value-type") != "string":
                grid.uncalculated.append(f"{get_column_letter(columns.start + 1)}{rows.start}")

    def _value_of(self, cell: Element) -> Any:
        shown = "\n".join(map(self._text_of, cell.findall(f"{TEXT}p")))
        if moment := cell.get(f"{OFFICE}date-value"):
            return without_midnight(datetime.fromisoformat(moment)) if re.match(r"(?!0000)\d{4}-", moment) else shown
        if truth := cell.get(f"{OFFICE}boolean-value"):
            return truth == "true"
        if (saved := cell.get(f"{OFFICE}value")) and shown.replace(",", ".") in ("", saved):
            return as_typed(float(saved))
        return shown or cell.get(f"{OFFICE}string-value") or cell.get(f"{OFFICE}time-value")

    def _text_of(self, element: Element) -> str:
        if element.tag in BREAKS:
            self._count_repeats((count := int(element.get(f"{TEXT}c", 1))) - 1)
            return BREAKS[element.tag] * count
        return (element.text or "") + "".join(self._text_of(child) + (child.tail or "") for child in element)

    def _count_repeats(self, count: int) -> None:
        self._repeats += max(count, 0)
        if self._repeats > MOST_REPEATS:
            raise InputError(f"{self._name}: it repeats cells over {MOST_REPEATS:,} times; delete those past its table")
