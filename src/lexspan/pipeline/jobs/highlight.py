"""The job that suggests labels, or takes those that are named, and marks their evidence."""

from collections.abc import Collection, Sequence

from msgspec import UNSET, UnsetType

from lexspan.languages.data import languages
from lexspan.pipeline.jobs.evidence import EvidenceJob
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.highlight import Suggestion, needs_person
from lexspan.text.warnings import DocumentWarning

TELLING_LENGTH = 80  # characters. The language of a shorter text is too often mistaken


class Highlight(EvidenceJob):
    labels: Sequence[str] = ()  # with none, they are suggested
    top: int | None = None
    label_threshold: float | None = None
    urgent: Collection[str] = ()

    row_fields = *EvidenceJob.row_fields, "needs_person"

    def find(self, document: Document) -> list[Suggestion]:
        model = self.highlighter
        if not self.labels:
            found = model.suggest(
                document,
                top=self.top,
                threshold=self.threshold,
                label_threshold=self.label_threshold,
                urgent=self.urgent,
            )
            return self._cited(found, document)
        if self.urgent or self.label_threshold is not None:
            raise InputError("urgent labels and the labels' threshold are for suggesting, not for labels that you name")
        if not model.reads_names and (unknown := [label for label in self.labels if label not in model.labels]):
            nearest = model.nearest_labels(str(unknown[0]))
            raise InputError(f"the model cannot judge the label {unknown[0]!r:.60}; the nearest it knows: {nearest}")
        return self._cited(model.evidence(document, self.labels, self.threshold), document)

    def warnings(self, document: Document, found: Sequence[Suggestion]) -> list[DocumentWarning]:
        known = self.highlighter.languages
        if not known or len(document.text) < TELLING_LENGTH or not document.language or document.language in known:
            return []
        message = f"this reads as {languages()[document.language].name}, in which areas and danger are often missed"
        return [DocumentWarning(message, "unknown_language")]

    def needs_person(self, found: Sequence[Suggestion]) -> bool | UnsetType:
        return UNSET if self.labels else needs_person(found, self.urgent)
