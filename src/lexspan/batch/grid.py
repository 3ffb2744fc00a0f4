"""Writes the report of clauses: the grid of all contracts, and then each contract."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import Any, cast

import msgspec

from lexspan.batch.formats import Format, data_of, json_of
from lexspan.batch.shards import Shard
from lexspan.files.outputs import encoded, without_surrogates
from lexspan.pipeline.item import Item
from lexspan.pipeline.jobs import Clauses, Job
from lexspan.render import grid, pages


class Contract(msgspec.Struct):
    labels: Sequence[str]
    row: str
    section: str


@dataclass(frozen=True)
class GridReport(Format):
    """A part holds its contracts as JSON, since the grid needs all parts before any section is written."""

    suffix = ".html"

    def result(self, job: Job, item: Item, found: Sequence[Any]) -> Contract:
        clauses = cast(Clauses, job)
        row, section = clauses.grid_row(item, found), clauses.section(item, found)
        return Contract(clauses.highlighter.labels, without_surrogates(row), without_surrogates(section))

    def packed(self, results: list[Contract], job: Job, shard: Shard) -> bytes:
        return json_of(results)

    def join(self, parts: Iterable[Path | bytes], output: BufferedIOBase) -> None:
        kept = list(parts)
        output.write(encoded(pages.opening(Clauses.title)))
        if first := next(contracts_in(kept), None):
            output.write(encoded(grid.table(first.labels, (contract.row for contract in contracts_in(kept)))))
        output.writelines(encoded(contract.section) for contract in contracts_in(kept))
        output.write(encoded(pages.CLOSING))


def contracts_in(parts: list[Path | bytes]) -> Iterator[Contract]:
    for part in parts:
        yield from msgspec.json.decode(data_of(part), type=list[Contract])
