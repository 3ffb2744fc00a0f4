"""The job that finds a document's outline."""

from collections.abc import Sequence

from lexspan.outline.tree.units import outline_of, units_of
from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.rows import OutlineRow, UnitRow, with_pages
from lexspan.text.document import Document
from lexspan.text.unit import Unit
from lexspan.text.warnings import DocumentWarning


class Outline(Job):
    spans_key, span_fields = "units", UnitRow.__struct_fields__

    def find(self, document: Document) -> list[Unit]:
        return units_of(document)

    def warnings(self, document: Document, found: Sequence[Unit]) -> list[DocumentWarning]:
        return outline_of(document).warnings

    def rows(self, document: Document, found: Sequence[Unit]) -> list[OutlineRow]:
        indexes = {id(unit): index for index, unit in enumerate(found)}
        units = [UnitRow(x.start, x.end, x.number, x.heading, indexes.get(id(x.parent)), x.citation) for x in found]
        return [OutlineRow(with_pages(units, found, document))]
