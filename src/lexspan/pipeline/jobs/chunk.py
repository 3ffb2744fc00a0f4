"""The job that packs sentences into chunks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from msgspec import UNSET

from lexspan.outline.chunks import Sizing, chunks_of
from lexspan.outline.token_counts import token_counter, tokenizer_file
from lexspan.outline.tree.units import outline_of
from lexspan.pipeline.jobs.job import SLOW_SHARD, Job
from lexspan.pipeline.jobs.options import options_in
from lexspan.pipeline.jobs.split import Split
from lexspan.pipeline.rows import Row, SpanRow, TargetRow, TermRow
from lexspan.text import chunk
from lexspan.text.document import Document
from lexspan.text.span import Span
from lexspan.text.warnings import DocumentWarning


class Chunk(Job):
    sizing: Sizing
    tokenizer: str | None = None  # whose count of tokens takes the place of the sizing's own measure
    abbreviations: Iterable[str] = ()
    links: bool = False
    sentences: Sequence[Span] = ()  # of one document, in place of the splitter's

    @property
    def span_fields(self) -> tuple[str, ...]:  # type: ignore[override]
        links = ("refers_to", "definitions") if self.links else ()
        return "start", "end", "text", "pages", "citation", "path", "context", "kind", *links

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        return super().of({**values, "sizing": Sizing(**options_in(values, Sizing))})

    def find(self, document: Document) -> Sequence[chunk.Chunk]:
        sizing = self.sizing
        if self.tokenizer is not None:
            sizing = replace(sizing, size=self._loaded(token_counter, self.tokenizer))
        split = Split(model=self.model, device=self.device, stamp=self.stamp, abbreviations=self.abbreviations)
        chunks = chunks_of(document, self.sentences or split.find(document), sizing)
        if self.links:
            from lexspan.outline.links.chunks import add_links  # slow to import

            add_links(document, chunks)
        return chunks

    def warnings(self, document: Document, found: Sequence[chunk.Chunk]) -> list[DocumentWarning]:
        return outline_of(document).warnings

    def rows(self, document: Document, found: Sequence[chunk.Chunk]) -> list[Row]:
        return [Row(spans=list(map(row_of, found)))]

    @property
    def shard_size(self) -> int:
        return super().shard_size if self.tokenizer is None else SLOW_SHARD

    def model_files(self) -> list[Path]:
        return super().model_files() + ([] if self.tokenizer is None else [tokenizer_file(self.tokenizer)])


def row_of(x: chunk.Chunk) -> SpanRow:
    pages = x.pages or UNSET
    row = SpanRow(x.start, x.end, x.text, UNSET, pages, x.citation, x.path, x.context, x.kind)
    if x.refers_to is not None and x.definitions is not None:
        row.refers_to = [TargetRow(unit.start, unit.end, unit.citation) for unit in x.refers_to]
        row.definitions = [TermRow(each.start, each.end, each.term.text) for each in x.definitions]
    return row
