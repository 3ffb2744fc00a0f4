"""The job that finds a document's outline."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from lexspan.outline.tree.units import outline_of, units_of
from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.rows import DefinitionRow, LinksRow, OffsetsRow, OutlineRow, ReferenceRow, UnitRow, with_pages
from lexspan.text.document import Document
from lexspan.text.unit import Unit
from lexspan.text.warnings import DocumentWarning


class Outline(Job):
    spans_key, span_fields = "units", UnitRow.__struct_fields__
    document_fields = LinksRow.__struct_fields__

    def find(self, document: Document) -> list[Unit]:
        return units_of(document)

    def warnings(self, document: Document, found: Sequence[Unit]) -> list[DocumentWarning]:
        return outline_of(document).warnings

    def rows(self, document: Document, found: Sequence[Unit]) -> list[OutlineRow]:
        indexes = {id(unit): index for index, unit in enumerate(found)}
        units = [UnitRow(x.start, x.end, x.number, x.heading, indexes.get(id(x.parent)), x.citation) for x in found]
        return [OutlineRow(with_pages(units, found, document))]

    def of_document(self, document: Document) -> dict[str, Any]:
        return asdict(links_of(document))


def links_of(document: Document) -> LinksRow:
    from lexspan.outline.links.references import references_of  # slow to import, and the tree alone never needs them
    from lexspan.outline.links.terms.definitions import definitions_of
    from lexspan.outline.links.terms.uses import uses_in

    indexes = {id(unit): index for index, unit in enumerate(units_of(document))}
    references = [ReferenceRow(x.start, x.end, indexes.get(id(x.target)), x.is_broken) for x in references_of(document)]
    definitions = [
        DefinitionRow(x.start, x.end, OffsetsRow(x.term.start, x.term.end), []) for x in definitions_of(document)
    ]
    for start, end, definition in uses_in(document):
        definitions[definition].uses.append(OffsetsRow(start, end))
    return LinksRow(references, definitions)
