"""What is done to each document. A job holds only settings, so it is cheap to send to a worker."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any, ClassVar, TypeVar, cast

from lexspan.core.highlight import Suggestion
from lexspan.core.model import Convention
from lexspan.core.span import Span
from lexspan.documents.document import Document
from lexspan.evidence.descriptions import Descriptions
from lexspan.evidence.highlighter import Highlighter
from lexspan.loading import highlighter_named, splitter_named
from lexspan.render import terminal, views
from lexspan.sentences.chunks import chunks_of
from lexspan.sentences.token_counts import token_counter

Row = dict[str, Any]
Tool = TypeVar("Tool")
FAST_SHARD, SLOW_SHARD = 4_000_000, 100_000  # bytes of input: a second's work at most, or some with a neural model
LOADING = Lock()


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    model: str | None = None
    device: str | None = None
    stamp: str = ""  # of the model's files, so that a new model under an old name is another job

    title: ClassVar[str]  # of a report
    span_fields: ClassVar[tuple[str, ...]] = ("start", "end")

    @property
    def shard_size(self) -> int:
        return FAST_SHARD if self.model is None else SLOW_SHARD

    def _loaded(self, load: Callable[..., Tool], *arguments: Hashable) -> Tool:
        """Once in a process, however many threads ask."""
        with LOADING:
            return cast(Tool, loaded(load, arguments, self.stamp))

    @abstractmethod
    def find(self, text: str) -> Sequence[Any]: ...

    @abstractmethod
    def rows(self, document: Document, found: Sequence[Any]) -> list[Row]:
        """The results, without what passes through."""

    @abstractmethod
    def lines(self, document: Document, found: Sequence[Any], coloured: bool) -> list[str]: ...

    @abstractmethod
    def html(self, document: Document, found: Sequence[Any]) -> str: ...


@lru_cache(maxsize=4)
def loaded(load: Callable[..., Any], arguments: tuple[Hashable, ...], stamp: str) -> Any:
    return load(*arguments)


def with_pages(rows: list[Row], spans: Sequence[Span], document: Document) -> list[Row]:
    if document.page_starts:
        for row, span in zip(rows, spans, strict=True):
            row["pages"] = document.pages_of(span)
    return rows


@dataclass(frozen=True, kw_only=True)
class Split(Job):
    convention: Convention = "reading"
    abbreviations: tuple[str, ...] = ()

    title = "Sentences"

    def find(self, text: str) -> Sequence[Span]:
        splitter = self._loaded(splitter_named, self.model, self.device)
        return splitter.split(text, convention=self.convention, abbreviations=self.abbreviations)

    def rows(self, document: Document, found: Sequence[Span]) -> list[Row]:
        return [{"spans": with_pages([{"start": span.start, "end": span.end} for span in found], found, document)}]

    def lines(self, document: Document, found: Sequence[Span], coloured: bool) -> list[str]:
        lines = [terminal.one_line(span.text) for span in found]
        return list(map(terminal.printable, lines)) if coloured else lines

    def html(self, document: Document, found: Sequence[Span]) -> str:
        return views.sentences(document.text, found, document.pages_of)


@dataclass(frozen=True, kw_only=True)
class Chunk(Split):
    max_size: int
    overlap: int = 0
    tokenizer: str | None = None

    title, span_fields = "Chunks", ("start", "end", "text")

    @property
    def shard_size(self) -> int:
        return super().shard_size if self.tokenizer is None else SLOW_SHARD

    def find(self, text: str) -> Sequence[Span]:
        size = len if self.tokenizer is None else self._loaded(token_counter, self.tokenizer)
        return chunks_of(text, super().find(text), self.max_size, size, self.overlap)

    def rows(self, document: Document, found: Sequence[Span]) -> list[Row]:
        spans = [{"start": span.start, "end": span.end, "text": span.text} for span in found]
        return [{"spans": with_pages(spans, found, document)}]

    def html(self, document: Document, found: Sequence[Span]) -> str:
        return views.chunks(document.text, found, document.pages_of)


@dataclass(frozen=True, kw_only=True)
class Highlight(Job):
    descriptions: Descriptions | None = None
    labels: tuple[str, ...] = ()  # with none, they are suggested
    top: int | None = None
    threshold: float | None = None

    title, span_fields = "Evidence", ("start", "end", "text", "score")

    @property
    def shard_size(self) -> int:
        return SLOW_SHARD

    @property
    def highlighter(self) -> Highlighter:
        return self._loaded(highlighter_named, self.model, self.descriptions, self.device)

    def find(self, text: str) -> Sequence[Suggestion]:
        if self.labels:
            return self.highlighter.evidence(text, self.labels, self.threshold)
        return self.highlighter.suggest(text, top=self.top, threshold=self.threshold)

    @property
    def _scores_labels(self) -> bool:
        return self.highlighter.label_threshold is not None

    def rows(self, document: Document, found: Sequence[Suggestion]) -> list[Row]:
        rows = []
        for label, score, marked in found:
            spans = [{"start": x.start, "end": x.end, "text": x.text, "score": x.score} for x in marked]
            scored = {"score": score} if self._scores_labels else {}
            rows.append({"label": label, **scored, "spans": with_pages(spans, marked, document)})
        return rows or [{"label": None, "spans": []}]

    def lines(self, document: Document, found: Sequence[Suggestion], coloured: bool) -> list[str]:
        return terminal.evidence(document.name, document.text, found, self._scores_labels, coloured)

    def html(self, document: Document, found: Sequence[Suggestion]) -> str:
        return views.evidence(document.text, found, self._scores_labels)
