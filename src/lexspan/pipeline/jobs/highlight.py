"""The job that suggests labels, or takes those that are named, and marks their evidence."""

from collections.abc import Collection, Sequence

from lexspan.languages.data import languages
from lexspan.pipeline.alarms import ALARM_LANGUAGES, NOT_CHECKED, alarm_failure, alarms_in
from lexspan.pipeline.jobs.evidence import EvidenceJob
from lexspan.pipeline.rows import ReasonRow, RequestRow, Row, highlight_rows
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.highlight import Suggestion
from lexspan.text.triage import Triage, reasons_for
from lexspan.text.warnings import DocumentWarning

TELLING_LENGTH = 80  # characters. The language of a shorter text is too often mistaken


class Highlight(EvidenceJob):
    labels: Sequence[str] = ()  # with none, they are suggested
    top: int | None = None
    label_threshold: float | None = None
    urgent: Collection[str] = ()

    row_fields = *EvidenceJob.row_fields, "needs_person", "reasons"

    def find(self, document: Document) -> list[Suggestion]:
        model = self.highlighter
        if not self.labels:
            return self._triage(document)
        if self.urgent or self.label_threshold is not None:
            raise InputError("urgent labels and the labels' threshold are for suggesting, not for labels that you name")
        if not model.reads_names and (unknown := [label for label in self.labels if label not in model.labels]):
            nearest = model.nearest_labels(str(unknown[0]))
            raise InputError(f"the model cannot judge the label {unknown[0]!r:.60}; the nearest it knows: {nearest}")
        return self._cited(model.evidence(document, self.labels, self.threshold), document)

    def _triage(self, document: Document) -> Triage:
        model = self.highlighter
        alarms = alarms_in(document) if model.label_threshold is not None else []  # else `suggest` refuses
        found = model.suggest(
            document, top=self.top, threshold=self.threshold, label_threshold=self.label_threshold, urgent=self.urgent
        )
        return Triage(self._cited(found, document), reasons_for(found, self.urgent, alarms))

    def warnings(self, document: Document, found: Sequence[Suggestion]) -> list[DocumentWarning]:
        if not isinstance(found, Triage):
            return []
        if any(reason.code == "not_checked" for reason in found.reasons):
            return [DocumentWarning(f"{NOT_CHECKED}: {alarm_failure()}", "not_checked")]
        if len(document.text) < TELLING_LENGTH or not document.language or document.language in ALARM_LANGUAGES:
            return []
        message = f"this reads as {languages()[document.language].name}, in which areas and danger are often missed"
        return [DocumentWarning(message, "unknown_language")]

    def rows(self, document: Document, found: Sequence[Suggestion]) -> Sequence[Row]:
        rows = super().rows(document, found)
        if not isinstance(found, Triage):
            return rows
        reasons = [
            ReasonRow(code, message, highlight_rows(marked, document)) for code, message, marked in found.reasons
        ]
        return [
            RequestRow(label=row.label, score=row.score, needs_person=bool(reasons), spans=row.spans, reasons=reasons)
            for row in rows
        ]
