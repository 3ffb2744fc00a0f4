"""What all jobs have in common."""

from _thread import allocate_lock
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from lexspan.pipeline.jobs.options import Options
from lexspan.pipeline.loading import folder_of
from lexspan.text.document import Document
from lexspan.text.warnings import DocumentWarning

if TYPE_CHECKING:
    from msgspec import Struct

    from lexspan.evidence.highlighter import Highlighter
    from lexspan.sentences.splitter import Splitter

Tool = TypeVar("Tool")
FAST_SHARD, SLOW_SHARD = 8_000_000, 100_000  # bytes of input: a few seconds' work at most, also with a neural model
LOADING = allocate_lock()  # what threading.Lock gives, without that module's slow import


class Job(Options, ABC):
    """A job is its options, `find`, and the `rows` that it makes of what was found. render/results.py shows them."""

    model: "str | Splitter | Highlighter | None" = None  # a name, which is cheap to send to a worker, or an open model
    device: str | None = None
    stamp: str = ""  # of the model's files, so that a new model under an old name is another job

    spans_key: ClassVar[str] = "spans"  # the field of a row that holds its spans
    span_fields: ClassVar[tuple[str, ...]] = ("start", "end", "pages")
    row_fields: ClassVar[tuple[str, ...]] = ()  # beside the spans
    document_fields: ClassVar[tuple[str, ...]] = ()  # the keys of `of_document`

    @abstractmethod
    def find(self, document: Document) -> Sequence[Any]: ...

    @abstractmethod
    def rows(self, document: Document, found: Sequence[Any]) -> "Sequence[Struct]": ...

    def of_document(self, document: Document) -> dict[str, Any]:
        """Fields about the whole document, which are too large to repeat in a record for each span."""
        return {}

    def warnings(self, document: Document, found: Sequence[Any]) -> list[DocumentWarning]:
        """The job's own, which follow the document's."""
        return []

    def check(self) -> None:
        """Raises any fault of the model or the options, before a document could be blamed for it."""
        self.find(Document(""))

    @property
    def shard_size(self) -> int:
        return FAST_SHARD if self.model is None else SLOW_SHARD

    def model_files(self) -> list[Path]:
        """The files and folders that it reads, beside lexspan's own."""
        return [folder_of(self.model)] if isinstance(self.model, str) else []

    def _loaded(self, load: Callable[..., Tool], *arguments: Hashable) -> Tool:
        """Loads it once in a process, however many threads ask."""
        with LOADING:
            return cast(Tool, loaded(load, arguments, self.stamp))


@lru_cache(maxsize=4)
def loaded(load: Callable[..., Any], arguments: tuple[Hashable, ...], stamp: str) -> Any:
    return load(*arguments)
