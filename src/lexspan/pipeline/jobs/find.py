"""The job that looks a unit up by its citation."""

from collections.abc import Sequence

from lexspan.outline.links.excerpts import excerpt_of
from lexspan.outline.tree.units import outline_of
from lexspan.pipeline.jobs.chunk import row_of
from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.rows import Row
from lexspan.text.chunk import Chunk
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning


class Find(Job):
    citation: str

    span_fields = "start", "end", "text", "pages", "citation", "path", "context", "kind"

    def find(self, document: Document) -> list[Chunk]:
        from lexspan.outline.links.lookup import index_of  # slow to import, and no other job needs it

        if (unit := index_of(document, self.citation)) is None:
            raise InputError(f"no unit has the citation {self.citation!r}; without --at, the command lists them")
        excerpt = excerpt_of(outline_of(document), unit)
        excerpt.pages = document.pages_of(excerpt)
        return [excerpt]

    def check(self) -> None:
        if not self.citation.strip():
            raise InputError("--at needs a citation, such as 'Article 6(1)'")

    def warnings(self, document: Document, found: Sequence[Chunk]) -> list[DocumentWarning]:
        return outline_of(document).warnings

    def rows(self, document: Document, found: Sequence[Chunk]) -> list[Row]:
        return [Row(spans=list(map(row_of, found)))]
