"""Reads CSV, whose cells may be separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Set
from itertools import islice
from typing import Any

from lexspan.files.grids.grid import Grid, is_filled, key_of
from lexspan.files.grids.headers import HEADER_WITHIN, is_sentence
from lexspan.text.errors import InputError

SEPARATORS = ",;\t|"
ONE_COLUMN = "\x1f"  # a separator that no text holds
SAMPLE = 1000  # rows from which the separator is told
FENCE = re.compile(r"\s*(```+|~~~+)\w*\s*")  # around a table that was copied from Markdown


def grid_of(text: str, name: str, titles: Set[str]) -> Grid:
    """`titles` are the keys of the columns that the header is expected to have."""
    grid, number = Grid(name, is_delimited=True), 0
    dialect = dialect_of(text, titles)
    try:
        for number, cells in enumerate(csv_rows(text, strict=True, **dialect), 1):
            if any(map(str.strip, cells)) and not (len(cells) == 1 and FENCE.fullmatch(cells[0])):
                grid.rows[number] = dict(enumerate(cells))
    except csv.Error as error:
        raise InputError(f"{name}: row {number + 1}: a quotation mark is unpaired or misplaced ({error})") from error
    return grid


def dialect_of(text: str, titles: Set[str]) -> dict[str, Any]:
    """Chooses the separator that reveals the expected titles, or else the one that cuts the rows most evenly."""
    samples = {separator: sample_of(text, delimiter=separator) for separator in ONE_COLUMN + SEPARATORS}

    def count_titles(row: list[str]) -> int:
        return len(titles & set(map(key_of, row)))

    def header_under(separator: str) -> list[str]:
        top = samples[separator][:HEADER_WITHIN]
        return max(top, key=lambda row: (count_titles(row), count_titles(row) and len(row) > 1), default=[])

    def fit(separator: str) -> tuple[float, ...]:
        header, sample = header_under(separator), samples[separator]
        if count_titles(header):
            return count_titles(header), len(header), -sum(len(row) > len(header) for row in sample)
        return 0, evenness(sample)

    separator = max(samples, key=fit)
    if separator == "\t" and '"' in text and needs_no_quotes(text, len(header_under(separator))):
        return {"delimiter": separator, "quoting": csv.QUOTE_NONE}
    is_spaced = all(title.startswith(" ") for title in header_under(separator)[1:])  # as in "id, text"
    return {"delimiter": separator, "skipinitialspace": is_spaced}


def evenness(rows: list[list[str]]) -> float:
    """The share of rows that have the usual number of cells, or 0 if the separator is only the texts' punctuation."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    for width, count in widths.most_common(1):
        first = next(row for row in rows if len(row) == width)
        is_prose = all(cell.startswith(" ") for cell in first[1:]) and is_sentence("".join(first), most_words=99)
        if count >= len(rows) / 2 and not is_prose:
            return count / len(rows)
    return 0


def needs_no_quotes(text: str, width: int) -> bool:
    """Whether each line is a whole row whose quotation marks are text, as databases write tab-separated values."""
    lines = [row for row in csv_rows(text, delimiter="\t", quoting=csv.QUOTE_NONE) if any(map(str.strip, row))]
    first = next((at for at, row in enumerate(lines) if len(row) == width), 0)
    if width < 2 or any(len(row) != width for row in lines[first:] if not FENCE.fullmatch(row[0])):
        return False
    return any(cell.startswith('"') and not re.fullmatch(r'"(?:[^"]|"")*+"', cell) for row in lines for cell in row)


def sample_of(text: str, **dialect: Any) -> list[list[str]]:
    return list(islice((row for row in csv_rows(text, **dialect) if any(map(is_filled, row))), SAMPLE))


def csv_rows(text: str, **dialect: Any) -> Iterator[list[str]]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # a cell may be as long as the text
    return csv.reader(io.StringIO(text, newline=""), **dialect)
