"""What all jobs have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, ClassVar, TypeVar, cast

from msgspec import UNSET, Struct, structs, to_builtins

from lexspan.pipeline.item import Item
from lexspan.pipeline.loading import folder_of
from lexspan.pipeline.rows import SpanRow, UnitRow
from lexspan.pipeline.span_records import kept_names, span_cells, span_records
from lexspan.render import pages
from lexspan.text.document import Document
from lexspan.text.span import Span

Tool = TypeVar("Tool")
Paged = TypeVar("Paged", SpanRow, UnitRow)
FAST_SHARD, SLOW_SHARD = 8_000_000, 100_000  # bytes of input: a few seconds' work at most, also with a neural model
LOADING = Lock()


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    model: str | None = None
    device: str | None = None
    stamp: str = ""  # of the model's files, so that a new model under an old name is another job

    title: ClassVar[str]  # of a report
    span_fields: ClassVar[tuple[str, ...]] = ("start", "end", "pages")
    spans_key: ClassVar[str] = "spans"
    span_schema: ClassVar[type[Struct]] = SpanRow
    row_fields: ClassVar[tuple[str, ...]] = ()  # beside the spans

    @property
    def shard_size(self) -> int:
        return FAST_SHARD if self.model is None else SLOW_SHARD

    def model_files(self) -> list[Path]:
        """The files and folders that it reads, beside lexspan's own."""
        return [] if self.model is None else [folder_of(self.model)]

    def _loaded(self, load: Callable[..., Tool], *arguments: Hashable) -> Tool:
        """Once in a process, however many threads ask."""
        with LOADING:
            return cast(Tool, loaded(load, arguments, self.stamp))

    @abstractmethod
    def find(self, document: Document) -> Sequence[Any]: ...

    def check(self) -> None:
        """Raises any fault of the model or the settings, which would be no document's."""
        self.find(Document(""))

    @abstractmethod
    def rows(self, document: Document, found: Sequence[Any]) -> Sequence[Struct]: ...

    def records(self, item: Item, found: Sequence[Any], by_span: bool = False) -> list[dict[str, Any]]:
        """The rows, with the warnings and what passes through. A row's spans stay structs, which are far smaller."""
        warnings = {"warnings": list(map(str, item.document.warnings))} if item.document.warnings else {}
        rows = map(structs.asdict, self.rows(item.document, found))
        results = [{key: value for key, value in row.items() if value is not UNSET} | warnings for row in rows]
        names = self.kept_names(item.fields, by_span)
        passed = {names[key]: value for key, value in item.fields.items() if not (by_span and key == item.text_key)}
        if not by_span:
            return [passed | result for result in results]
        return [
            record for result in to_builtins(results) for record in span_records(item, passed, result, self.spans_key)
        ]

    def kept_names(self, keys: Collection[str], by_span: bool) -> dict[str, str]:
        ours = ("id", "text", "label_score", *self.span_fields) if by_span else (self.spans_key,)
        return kept_names(keys, {*ours, *self.row_fields, "warnings"})

    def own_cells(self, item: Item) -> dict[str, Any]:
        """What a sheet repeats of the input in each row. A span's row has its own text in place of the whole."""
        columns = item.columns or item.fields
        beside_text = {key: value for key, value in columns.items() if key != item.text_key}
        return beside_text or {"id": item.name}

    def cells(self, item: Item, found: Sequence[Any]) -> list[dict[str, Any]]:
        """The results as a sheet's rows. A document with no span keeps one."""
        spans = [span for row in self.rows(item.document, found) for span in to_builtins(row)[self.spans_key]]
        return [span_cells(span, item.document.text) for span in spans] or [{}]

    def section(self, item: Item, found: Sequence[Any]) -> str:
        """Of a report."""
        return pages.section(item.name, pages.warnings(item.document.warnings) + self.html(item.document, found))

    @abstractmethod
    def lines(self, item: Item, found: Sequence[Any], coloured: bool) -> Iterable[str]: ...

    @abstractmethod
    def html(self, document: Document, found: Sequence[Any]) -> str: ...


@lru_cache(maxsize=4)
def loaded(load: Callable[..., Any], arguments: tuple[Hashable, ...], stamp: str) -> Any:
    return load(*arguments)


def with_pages(rows: list[Paged], spans: Sequence[Span], document: Document) -> list[Paged]:
    if document.page_starts:
        for row, span in zip(rows, spans, strict=True):
            row.pages = document.pages_of(span)
    return rows
