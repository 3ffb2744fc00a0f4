"""The table of Kurniawan et al. (2024), with one highlight a row."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexspan.annotations.exports.entries import Entry, Mark, first_name
from lexspan.annotations.exports.sheets import rows_of
from lexspan.core.errors import InputError

COLUMNS = ("Sample_Text", "Area_of_Law", "User_ID", "Tagged_Text", "Tagged_Text_Start")
NUMBER = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3})+|\d{1,12})(?:[.,]0{1,2})?")  # an offset is whole, so 1.234 is 1234


def entries(path: Path) -> Iterator[Entry]:
    for place, row in rows_of(path, COLUMNS):
        text, user = written(row["sampletext"]), first_name(written(row["userid"]))
        entry = Entry(text, user, group=first_name(written(row.get("group"))))
        if not text.strip() or user is None:
            column = "User_ID" if text.strip() else "Sample_Text"
            raise InputError(f"{place}: its {column} is empty; fill it in or delete the row")
        if written(row.get("type", "highlight")).strip().casefold() == "highlight":
            start = NUMBER.fullmatch(written(row["taggedtextstart"]).strip())
            pieces = [(start and int(re.sub(r"\D", "", start[1])), None)]
            entry.marks.append(Mark(place, written(row["areaoflaw"]), pieces, written(row["taggedtext"])))
        else:
            entry.left_out["row that is not a highlight"] += 1
        yield entry


def written(cell: Any) -> str:
    """A spreadsheet holds 7 as 7.0, and a data frame holds nothing as NaN."""
    if cell is None or cell != cell:
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
