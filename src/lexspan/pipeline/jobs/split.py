"""The job that splits a text into sentences. `import lexspan` loads it, so it imports nothing heavy."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.loading import splitter_named
from lexspan.sentences.splitter import Convention, Splitter
from lexspan.text.document import Document
from lexspan.text.span import Span

if TYPE_CHECKING:
    from lexspan.pipeline.rows import Row


class Split(Job):
    convention: Convention = "reading"
    abbreviations: Iterable[str] = ()

    def find(self, document: Document | str) -> Sequence[Span]:
        splitter = self.model
        if not isinstance(splitter, Splitter):
            splitter = self._loaded(splitter_named, self.model, self.device)
        return splitter.split(document, self.convention, self.abbreviations)

    def rows(self, document: Document, found: Sequence[Span]) -> "list[Row]":
        from lexspan.pipeline.rows import Row, SpanRow, with_pages

        return [Row(spans=with_pages([SpanRow(span.start, span.end) for span in found], found, document))]
