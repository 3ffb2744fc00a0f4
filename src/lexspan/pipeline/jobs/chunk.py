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
from lexspan.pipeline.rows import Row, SpanRow
from lexspan.text import chunk
from lexspan.text.document import Document
from lexspan.text.warnings import DocumentWarning


class Chunk(Job):
    sizing: Sizing
    tokenizer: str | None = None  # whose count of tokens takes the place of the sizing's own measure
    abbreviations: Iterable[str] = ()

    span_fields = "start", "end", "text", "pages", "citation", "path", "context", "kind"

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        return super().of({**values, "sizing": Sizing(**options_in(values, Sizing))})

    def find(self, document: Document) -> Sequence[chunk.Chunk]:
        sizing = self.sizing
        if self.tokenizer is not None:
            sizing = replace(sizing, size=self._loaded(token_counter, self.tokenizer))
        split = Split(model=self.model, device=self.device, stamp=self.stamp, abbreviations=self.abbreviations)
        return chunks_of(document, split.find(document), sizing)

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
    return SpanRow(x.start, x.end, x.text, UNSET, pages, x.citation, x.path, x.context, x.kind)
