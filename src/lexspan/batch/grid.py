"""Writes the report of clauses: the grid of all contracts, and then each contract."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path

import msgspec

from lexspan.batch.formats import Format, data_of
from lexspan.batch.json_lines import json_of
from lexspan.batch.shards import Shard
from lexspan.files.outputs import encoded, without_surrogates
from lexspan.pipeline.item import Result
from lexspan.pipeline.jobs.job import Job
from lexspan.render import grid, pages
from lexspan.render.results import ClausesView


class Contract(msgspec.Struct):
    labels: Sequence[str]
    row: str
    section: str


@dataclass(frozen=True)
class GridReport(Format):
    """A part holds its contracts as JSON, since the grid needs all parts before any section is written."""

    suffix = ".html"

    def written(self, result: Result) -> Contract:
        view = ClausesView(result)
        return Contract(view.job.kinds, without_surrogates(view.grid_row()), without_surrogates(view.section()))

    def packed(self, results: list[Contract], job: Job, shard: Shard) -> list[bytes]:
        return [json_of(results)]

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        kept = list(parts)
        output.write(encoded(pages.opening(ClausesView.title, grid.script())))
        if first := next(contracts_in(kept), None):
            output.write(encoded(grid.table(first.labels, (contract.row for contract in contracts_in(kept)))))
        output.writelines(encoded(contract.section) for contract in contracts_in(kept))
        output.write(encoded(pages.CLOSING))


def contracts_in(parts: list[Path | bytes]) -> Iterator[Contract]:
    for part in parts:
        yield from msgspec.json.decode(data_of(part), type=list[Contract])
