"""The job that finds a contract's clauses."""

from collections.abc import Sequence
from pathlib import Path

from lexspan.evidence.highlighter import Highlighter
from lexspan.pipeline.jobs.evidence import EvidenceJob
from lexspan.pipeline.jobs.job import FAST_SHARD
from lexspan.pipeline.loading import clause_finder
from lexspan.text.document import Document
from lexspan.text.highlight import Suggestion
from lexspan.text.warnings import DocumentWarning


class Clauses(EvidenceJob):
    def find(self, document: Document) -> list[Suggestion]:
        return self._cited(self.highlighter.suggest(document, threshold=self.threshold), document)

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
