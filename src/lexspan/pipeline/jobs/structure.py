"""The jobs that divide a text: into sentences, chunks or units."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import UNSET

from lexspan.outline.chunks import Sizing, chunks_of
from lexspan.outline.token_counts import token_counter, tokenizer_file
from lexspan.outline.tree.units import units_of
from lexspan.pipeline.item import Item
from lexspan.pipeline.jobs.job import SLOW_SHARD, Job, with_pages
from lexspan.pipeline.loading import splitter_named
from lexspan.pipeline.rows import OutlineRow, Row, SpanRow, UnitRow
from lexspan.render import terminal, trees, views
from lexspan.sentences.splitter import Convention
from lexspan.text.document import Document
from lexspan.text.span import Span
from lexspan.text.unit import Unit


@dataclass(frozen=True, kw_only=True)
class Split(Job):
    convention: Convention = "reading"
    abbreviations: tuple[str, ...] = ()

    title = "Sentences"

    def find(self, document: Document) -> Sequence[Span]:
        splitter = self._loaded(splitter_named, self.model, self.device)
        return splitter.split(document, convention=self.convention, abbreviations=self.abbreviations)

    def rows(self, document: Document, found: Sequence[Span]) -> list[Row]:
        return [Row(spans=with_pages([SpanRow(span.start, span.end) for span in found], found, document))]

    def lines(self, item: Item, found: Sequence[Span], coloured: bool) -> Iterable[str]:
        lines = (terminal.one_line(item.document.text[x.start : x.end]) for x in found)  # x.text would keep a copy
        return map(terminal.printable, lines) if coloured else lines

    def html(self, document: Document, found: Sequence[Span]) -> str:
        return views.sentences(document.text, found, document.pages_of)


@dataclass(frozen=True, kw_only=True)
class Chunk(Split):
    max_size: int
    overlap: int = 0
    tokenizer: str | None = None
    count_context: bool = False

    title, span_fields = "Chunks", ("start", "end", "text", "pages", "citation", "path", "context", "kind")

    @property
    def shard_size(self) -> int:
        return super().shard_size if self.tokenizer is None else SLOW_SHARD

    def model_files(self) -> list[Path]:
        return super().model_files() + ([] if self.tokenizer is None else [tokenizer_file(self.tokenizer)])

    def find(self, document: Document) -> Sequence[Span]:
        size = len if self.tokenizer is None else self._loaded(token_counter, self.tokenizer)
        return chunks_of(
            document, super().find(document), Sizing(self.max_size, size, self.overlap, self.count_context)
        )

    def rows(self, document: Document, found: Sequence[Any]) -> list[Row]:
        spans = [
            SpanRow(
                x.start,
                x.end,
                x.text,
                pages=x.pages or UNSET,
                citation=x.citation,
                path=x.path,
                context=x.context,
                kind=x.kind,
            )
            for x in found
        ]
        return [Row(spans=spans)]

    def html(self, document: Document, found: Sequence[Any]) -> str:
        return views.chunks(document.text, found)


@dataclass(frozen=True, kw_only=True)
class Outline(Job):
    title, spans_key, span_schema, span_fields = "Outline", "units", UnitRow, UnitRow.__struct_fields__

    def find(self, document: Document) -> Sequence[Unit]:
        return units_of(document)

    def rows(self, document: Document, found: Sequence[Unit]) -> list[OutlineRow]:
        indexes = {id(unit): index for index, unit in enumerate(found)}
        units = [UnitRow(x.start, x.end, x.number, x.heading, indexes.get(id(x.parent)), x.citation) for x in found]
        return [OutlineRow(with_pages(units, found, document))]

    def cells(self, item: Item, found: Sequence[Unit]) -> list[dict[str, Any]]:
        """A parent goes by its citation, since an index would pass for the number of a clause."""
        rows = super().cells(item, found)
        for row, unit in zip(rows, found, strict=False):
            row["parent"] = None if unit.parent is None else unit.parent.citation
        return rows

    def lines(self, item: Item, found: Sequence[Unit], coloured: bool) -> list[str]:
        return [terminal.printable(item.name), *trees.indented(item.document.text, found)]

    def html(self, document: Document, found: Sequence[Unit]) -> str:
        return trees.linked(document.text, found, document.pages_of)
