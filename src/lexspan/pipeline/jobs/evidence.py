"""What the jobs that mark evidence for labels have in common."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from msgspec import UNSET

from lexspan.evidence.descriptions import Descriptions
from lexspan.evidence.highlighter import Highlighter
from lexspan.outline.places import Places
from lexspan.outline.tree.units import outline_of
from lexspan.pipeline.jobs.job import SLOW_SHARD, Job
from lexspan.pipeline.loading import encoder_folders, highlighter_named
from lexspan.pipeline.rows import Row, highlight_rows
from lexspan.text.document import Document
from lexspan.text.highlight import Suggestion


class EvidenceJob(Job):
    descriptions: Descriptions | None = None  # of the labels, where there is no trained model
    encoder: str | None = None
    threshold: float | None = None

    span_fields: ClassVar[tuple[str, ...]] = "start", "end", "text", "score", "pages", "citation"
    row_fields: ClassVar[tuple[str, ...]] = "label", "score"

    @property
    def highlighter(self) -> Highlighter:
        if isinstance(self.model, Highlighter):
            return self.model
        return self._loaded(highlighter_named, self.model, self.descriptions, self.device, self.encoder)

    @property
    def scores_labels(self) -> bool:
        return self.highlighter.label_threshold is not None

    def _cited(self, found: list[Suggestion], document: Document) -> list[Suggestion]:
        """Gives each highlight its citation and pages."""
        highlights = [highlight for suggestion in found for highlight in suggestion.highlights]
        if highlights and not self.highlighter.cites:
            places = Places(outline_of(document))
            for highlight in highlights:
                highlight.citation = places.of(highlight.start, highlight.end).citation
                highlight.pages = document.pages_of(highlight)
        return found

    def rows(self, document: Document, found: Sequence[Suggestion]) -> Sequence[Row]:
        return [
            Row(label=label, score=score if self.scores_labels else UNSET, spans=highlight_rows(marked, document))
            for label, score, marked in found
        ] or [Row(label=None, spans=[])]

    @property
    def shard_size(self) -> int:
        return SLOW_SHARD

    def model_files(self) -> list[Path]:
        return super().model_files() or encoder_folders(self.descriptions, self.encoder)
