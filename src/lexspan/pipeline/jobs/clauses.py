"""The job that finds a contract's clauses, and lays them out as a row of the review grid."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import UNSET, UnsetType

from lexspan.evidence.highlighter import Highlighter
from lexspan.pipeline.item import Item
from lexspan.pipeline.jobs.highlight import Highlight
from lexspan.pipeline.jobs.job import FAST_SHARD, SLOW_SHARD, Job
from lexspan.pipeline.loading import clause_finder
from lexspan.pipeline.model import EvidenceModel
from lexspan.render import grid, pages, terminal
from lexspan.text.document import Document, document_of
from lexspan.text.highlight import Suggestion
from lexspan.text.warnings import DocumentWarning

NOT_A_CONTRACT = "this does not read as an English contract, so its clauses were not checked"
NOT_JUDGED = "the model cannot judge this text, so its clauses were not checked"

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Clauses(Highlight):
    title, row_fields = "Clauses", ("label", "score")

    @property
    def _is_bundled(self) -> bool:
        return self.model is None and self.descriptions is None

    @property
    def shard_size(self) -> int:
        return FAST_SHARD if self._is_bundled else SLOW_SHARD

    def model_files(self) -> list[Path]:
        return [] if self._is_bundled else super().model_files()

    @property
    def highlighter(self) -> Highlighter:
        return self._loaded(clause_finder) if self._is_bundled else super().highlighter

    def find(self, document: Document) -> Sequence[Suggestion]:
        """A text that the model cannot judge gets a warning, or it would pass for a contract with no clause."""
        found = super().find(document)
        if not found and not self.highlighter.can_judge(document):
            document.warnings.append(DocumentWarning(NOT_A_CONTRACT if self._is_bundled else NOT_JUDGED))
        return found

    def needs_person(self, found: Sequence[Suggestion]) -> UnsetType:
        return UNSET

    def _reason_for_person(self, found: Sequence[Suggestion]) -> None:
        return None

    def own_cells(self, item: Item) -> dict[str, Any]:
        """Without the whole text, which a cell could seldom hold."""
        return Job.own_cells(self, item)

    def cells(self, item: Item, found: Sequence[Suggestion]) -> list[dict[str, Any]]:
        return [grid.cells(self.highlighter.labels, found, absent(item.document))]

    def lines(self, item: Item, found: Sequence[Suggestion], coloured: bool) -> list[str]:
        if absent(item.document) == grid.NOT_CHECKED:
            return [terminal.printable(item.name), f"  ({grid.NOT_CHECKED})"]
        return super().lines(item, found, coloured)

    def grid_row(self, item: Item, found: Sequence[Suggestion]) -> str:
        key = grid.key_of(item.name, item.document.text)
        return grid.row(item.name, key, self.highlighter.labels, found, absent(item.document))

    def section(self, item: Item, found: Sequence[Suggestion]) -> str:
        document, key = item.document, grid.key_of(item.name, item.document.text)
        checked = self.highlighter.labels if absent(document) == grid.NOT_FOUND else ()
        html = pages.warnings(document.warnings) + grid.contract(document.text, key, checked, found)
        return f'<div id="{key}">{pages.section(item.name, html)}</div>'


def absent(document: Document) -> str:
    """What the grid says of a kind of clause that was not found."""
    return grid.NOT_CHECKED if {NOT_A_CONTRACT, NOT_JUDGED} & set(document.warnings) else grid.NOT_FOUND


def clauses_in(text: str | Document, threshold: float | None) -> list[Suggestion]:
    """For Python, which leaves the caller's document as it is and logs the warning."""
    found = EvidenceModel(clause_finder()).suggest(text, threshold=threshold)
    document = document_of(text)
    if not found and document.text.strip() and not clause_finder().can_judge(document):
        log.warning(NOT_A_CONTRACT)
    return found
