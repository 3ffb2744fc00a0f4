"""The job that finds a contract's clauses and their values."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lexspan.evidence.fast.model import BUNDLED
from lexspan.evidence.highlighter import Highlighter
from lexspan.evidence.values.kinds import with_values
from lexspan.files.model_folder import read_manifest
from lexspan.pipeline.jobs.evidence import EvidenceJob
from lexspan.pipeline.jobs.job import FAST_SHARD
from lexspan.pipeline.loading import clause_finder
from lexspan.pipeline.rows import Row, SourceRow, with_pages
from lexspan.text.document import Document
from lexspan.text.highlight import Suggestion
from lexspan.text.review import VALUE_TYPES, NotFound, Review
from lexspan.text.warnings import DocumentWarning


class Clauses(EvidenceJob):
    added_kinds: Sequence[str] = ()  # that a person has marked, and that need a column in the grid

    span_fields = (*EvidenceJob.span_fields, "value", "value_note", "value_sources")

    def find(self, document: Document) -> Review:
        """Only the bundled model gives values, and knows how often it misses each kind."""
        model = self.highlighter
        every_kind = 0 if self._is_bundled else None
        judged = self._cited(model.suggest(document, threshold=self.threshold, label_threshold=every_kind), document)
        found = [kind for kind in judged if kind.score >= (model.label_threshold or 0) or not self._is_bundled]
        if not found and not model.can_judge(document):
            return Review()
        if self._is_bundled:
            found = with_values(found, document, self.threshold or 0)
        absent = set(self.kinds) - {kind.label for kind in found}
        nearest = {kind.label: kind for kind in judged}
        return Review(found, [self._not_found(label, nearest.get(label)) for label in self.kinds if label in absent])

    def _not_found(self, label: str, nearest: Suggestion | None) -> NotFound:
        own = NotFound(label, bundled_recalls().get(label) if self._is_bundled else None)
        if not own.is_often_missed or nearest is None:
            return own
        return own._replace(likeliest=max(nearest.highlights, key=lambda clause: clause.score, default=None))

    @property
    def valued_kinds(self) -> list[str]:
        return list(VALUE_TYPES) if self._is_bundled else []

    @property
    def kinds(self) -> list[str]:
        """In the grid's order: those with values come first."""
        return list(dict.fromkeys([*self.valued_kinds, *self.highlighter.labels, *self.added_kinds]))

    def rows(self, document: Document, found: Sequence[Suggestion]) -> Sequence[Row]:
        rows = super().rows(document, found)
        for row, kind in zip(rows, found, strict=False):  # where nothing was found, there is one empty row
            for span, clause in zip(row.spans, kind.highlights, strict=True):
                span.value = clause.value
                if clause.value:
                    sources = [SourceRow(x.start, x.end, x.text, x.citation) for x in clause.value_sources]
                    span.value_note = clause.value_note
                    span.value_sources = with_pages(sources, clause.value_sources, document)
        return rows

    def warnings(self, document: Document, found: Sequence[Suggestion]) -> list[DocumentWarning]:
        """A text that the model cannot judge must not pass for a contract with no clause."""
        if found or self.highlighter.can_judge(document):
            return []
        cause = "this does not read as an English contract" if self._is_bundled else "the model cannot judge this text"
        return [DocumentWarning(f"{cause}, so its clauses were not checked", "not_checked")]

    @property
    def _is_bundled(self) -> bool:
        return self.model is None and self.descriptions is None

    @property
    def highlighter(self) -> Highlighter:
        return clause_finder() if self._is_bundled else super().highlighter

    @property
    def shard_size(self) -> int:
        return FAST_SHARD if self._is_bundled else super().shard_size

    def model_files(self) -> list[Path]:
        return [] if self._is_bundled else super().model_files()


@cache
def bundled_recalls() -> dict[str, float]:
    """For each kind, the share of the contracts with such a clause in which it was found, in cross-validation."""
    figures = read_manifest(BUNDLED)["development"]["labels"]
    return {label: round(own["presence"]["recall"] / 100, 2) for label, own in figures.items()}
