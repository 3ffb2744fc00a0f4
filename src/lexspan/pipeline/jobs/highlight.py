"""The job that suggests labels and marks their evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from msgspec import UNSET, UnsetType

from lexspan.evidence.descriptions import Descriptions
from lexspan.evidence.highlighter import Highlighter
from lexspan.pipeline.item import Item
from lexspan.pipeline.jobs.job import SLOW_SHARD, Job, with_pages
from lexspan.pipeline.loading import encoder_folders, highlighter_named
from lexspan.pipeline.model import cited
from lexspan.pipeline.rows import Row, SpanRow
from lexspan.render import sheets, terminal, views
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.highlight import SAFETY, Suggestion, needs_person, reason_for_person


@dataclass(frozen=True, kw_only=True)
class Highlight(Job):
    descriptions: Descriptions | None = None
    labels: tuple[str, ...] = ()  # with none, they are suggested
    top: int | None = None
    threshold: float | None = None
    label_threshold: float | None = None
    urgent: tuple[str, ...] = ()
    encoder: str | None = None

    title, span_fields = "Evidence", ("start", "end", "text", "score", "pages", "citation")
    row_fields: ClassVar[tuple[str, ...]] = ("label", "score", "needs_person")

    @property
    def shard_size(self) -> int:
        return SLOW_SHARD

    def model_files(self) -> list[Path]:
        return super().model_files() or encoder_folders(self.descriptions, self.encoder)

    @property
    def highlighter(self) -> Highlighter:
        return self._loaded(highlighter_named, self.model, self.descriptions, self.device, self.encoder)

    def find(self, document: Document) -> Sequence[Suggestion]:
        if self.labels and (self.urgent or self.label_threshold is not None):
            raise InputError("urgent labels and the labels' threshold are for suggesting, not for labels that you name")
        if self.labels:
            return cited(self.highlighter, self.highlighter.evidence(document, self.labels, self.threshold), document)
        found = self.highlighter.suggest(
            document, top=self.top, threshold=self.threshold, label_threshold=self.label_threshold, urgent=self.urgent
        )
        return cited(self.highlighter, found, document)

    def needs_person(self, found: Sequence[Suggestion]) -> bool | UnsetType:
        """Nothing is said of labels that the user named."""
        return UNSET if self.labels else needs_person(found, self.urgent)

    def _reason_for_person(self, found: Sequence[Suggestion]) -> str | None:
        return None if self.labels else reason_for_person(found, self.urgent)

    @property
    def _scores_labels(self) -> bool:
        return self.highlighter.label_threshold is not None

    def rows(self, document: Document, found: Sequence[Suggestion]) -> list[Row]:
        rows, flag = [], self.needs_person(found)
        for label, score, marked in found:
            spans = [SpanRow(x.start, x.end, x.text, x.score, citation=x.citation) for x in marked]
            spans = with_pages(spans, marked, document)
            rows.append(Row(label=label, score=score if self._scores_labels else UNSET, needs_person=flag, spans=spans))
        return rows or [Row(label=None, needs_person=flag, spans=[])]

    def own_cells(self, item: Item) -> dict[str, Any]:
        return item.columns or {"id": item.name}

    def cells(self, item: Item, found: Sequence[Suggestion]) -> list[dict[str, Any]]:
        cells = sheets.triage(found, self._scores_labels)
        if not self.labels:
            reason = self._reason_for_person(found)
            caveat = "" if self.urgent or SAFETY in self.highlighter.labels else "danger was not looked for"
            cells |= {"Needs a person": "yes" if reason else "no", "Why": reason or caveat}
        return [cells]

    def lines(self, item: Item, found: Sequence[Suggestion], coloured: bool) -> list[str]:
        lines = terminal.evidence(item.name, item.document.text, found, self._scores_labels, coloured)
        reason = self._reason_for_person(found)
        return [*lines, terminal.printable(f"  Needs a person ({reason})")] if reason else lines

    def html(self, document: Document, found: Sequence[Suggestion]) -> str:
        html = views.evidence(document.text, found, self._scores_labels)
        return html if self.labels else views.triage(html, self._reason_for_person(found))
