"""Writes results as a spreadsheet: the input's own columns, and then the job's."""

import csv
import io
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from io import BufferedIOBase
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from lexspan.batch.formats import Format, data_of
from lexspan.batch.json_lines import json_of
from lexspan.batch.shards import Shard
from lexspan.files.grids.grid import FormattedNumber, as_shown
from lexspan.files.outputs import without_surrogates
from lexspan.pipeline.item import Result
from lexspan.pipeline.jobs.job import Job
from lexspan.render.results import view_of

TIMES: dict[str, type] = {"datetime": datetime, "date": date, "time": time, "duration": timedelta}
FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
NUMBER = re.compile(r"[+-]?[$£€]?[\d.,]*(?: ?[%$£€])?")
# A file that is opened with another separator is cut into cells at that separator, and at each line break.
INNER_FORMULA = re.compile(
    r"""[;,\t\r\n] (?=[ "]*+ (?:
        [=@]
        | [+-] (?! (?:[\d.]*+ | [ ][^=|!(&+*/^;,\t\r\n]*+) (?:[;,\t\r\n]|$) )  # but not "-5" or "- a list item"
    ))""",
    re.VERBOSE,
)

Cells = dict[str, Any]


class Sheet(Format):
    """A part holds its rows as JSON, since the columns are known only once all parts are."""

    def written(self, result: Result) -> list[tuple[Cells, Cells]]:
        view = view_of(result)
        return self.rows(view.input_cells(), view.cells(), result.warnings)

    def rows(self, own: Cells, found: list[Cells], warnings: Sequence[str]) -> list[tuple[Cells, Cells]]:
        """One document's rows, from the input's own cells and the job's."""
        kept, notes = stored(own), {"Warnings": "\n".join(warnings)} if warnings else {}
        return [(kept, stored(cells | notes)) for cells in found]

    def packed(self, results: list[list[tuple[Cells, Cells]]], job: Job, shard: Shard) -> list[bytes]:
        return [json_of([row for rows in results for row in rows])]

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        kept = list(parts)
        own_columns, job_columns = dict[str, None](), dict[str, None]()
        for own, cells in rows_in(kept):
            own_columns |= dict.fromkeys(own)
            job_columns |= dict.fromkeys(cells)
        header = list(own_columns)
        for name in job_columns:
            while name in header:
                name += " (lexspan)"
            header.append(name)
        rows = (
            list(map(restored, [*map(own.get, own_columns), *map(cells.get, job_columns)]))
            for own, cells in rows_in(kept)
        )
        self.write(header, rows, output)

    @abstractmethod
    def write(self, header: list[str], rows: Iterator[list[Any]], output: BufferedIOBase) -> None: ...


def rows_in(parts: list[Path | bytes]) -> Iterator[tuple[Cells, Cells]]:
    for part in parts:
        yield from msgspec.json.decode(data_of(part))


def stored(cells: Cells) -> Cells:
    return {without_surrogates(name): stored_cell(value) for name, value in cells.items()}


def stored_cell(value: Any) -> Any:
    """A date, time or formatted number goes with the name of its type. What a cell cannot hold becomes text."""
    if isinstance(value, FormattedNumber):
        return ["formatted", [str(value), value.number, value.number_format]]
    for name, kind in TIMES.items():
        if isinstance(value, kind):
            return str(value) if getattr(value, "tzinfo", None) else [name, value]
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15):
        return value
    return without_surrogates(json_of(value).decode() if isinstance(value, list | dict) else str(value))


def restored(cell: Any) -> Any:
    if not isinstance(cell, list):
        return cell
    kind, value = cell
    return FormattedNumber.of(*value) if kind == "formatted" else msgspec.convert(value, TIMES[kind])


@dataclass(frozen=True)
class Delimited(Sheet):
    separator: str = ","
    suffix: ClassVar[str] = ".csv"

    def write(self, header: list[str], rows: Iterator[list[Any]], output: BufferedIOBase) -> None:
        """Without the byte order mark, Excel would garble accents."""
        text = io.TextIOWrapper(output, "utf-8-sig", newline="")  # type: ignore[type-var]
        writer = csv.writer(text, delimiter=self.separator)
        writer.writerow(map(self._without_formulas, header))
        writer.writerows(map(self._without_formulas, map(as_shown, row)) for row in rows)
        text.detach()

    def _without_formulas(self, cell: Any) -> Any:
        """Puts an apostrophe before a text that a spreadsheet would run as a formula.

        CSV has no other way to mark text.
        """
        if not isinstance(cell, str) or NUMBER.fullmatch(cell):
            return cell
        cell = INNER_FORMULA.sub(lambda found: found[0] if found[0] == self.separator else f"{found[0]}'", cell)
        return f"'{cell}" if FORMULA.match(cell) else cell
