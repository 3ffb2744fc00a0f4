"""The models that Python gets. Each method runs a job, and returns a list that a notebook can show."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from lexspan.pipeline.jobs.split import Split
from lexspan.pipeline.loading import open_model, splitter_named
from lexspan.render.notebook import Chunks, Highlights, Sentences, Suggestions, of_text
from lexspan.sentences.splitter import Convention, Splitter
from lexspan.text.chunk import Chunk
from lexspan.text.document import Document, document_of
from lexspan.text.errors import ModelError
from lexspan.text.highlight import Highlight
from lexspan.text.span import Span
from lexspan.text.triage import Triage, reasons_of

if TYPE_CHECKING:
    from lexspan.evidence.highlighter import Highlighter
    from lexspan.pipeline.jobs.job import Job

SPLITS_NOTHING = "this model highlights evidence; it cannot split sentences"

# Modules that are slow to import, and that splitting never needs, are imported where they are used.


class Choices(TypedDict, total=False):
    """The options of `suggest`."""

    top: int | None
    threshold: float | None
    label_threshold: float | None
    urgent: Collection[str]


class Model:
    """It does one of the two jobs, and refuses the other. It can be pickled, and shared between threads."""

    def split(
        self, text: str | Document, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()
    ) -> list[Span]:
        """Split a text into sentences. The options are those of `lexspan.split`."""
        raise ModelError(SPLITS_NOTHING)

    def chunk(
        self,
        text: str | Document,
        max_size: int = 512,
        *,
        abbreviations: Iterable[str] = (),
        links: bool = False,
        **sizing: Any,
    ) -> list[Chunk]:
        """Pack this model's sentences into chunks. The options are those of `lexspan.chunk`."""
        raise ModelError(SPLITS_NOTHING)

    def highlight(self, text: str | Document, label: str, *, threshold: float | None = None) -> list[Highlight]:
        """Mark the spans that support a label. A lower threshold marks more; by default it is the model's own."""
        raise ModelError("this model splits sentences; it cannot highlight evidence")

    @overload
    def suggest(self, text: str | Document, **options: Unpack[Choices]) -> Triage: ...  # type: ignore[overload-overlap]

    @overload
    def suggest(self, text: Iterable[str | Document], **options: Unpack[Choices]) -> list[Triage]: ...

    def suggest(
        self, text: str | Document | Iterable[str | Document], **options: Unpack[Choices]
    ) -> Triage | list[Triage]:
        """The labels that apply, likeliest first, or a list of them for each of many texts. See `lexspan.suggest`."""
        if isinstance(text, str | Document | bytes | Mapping) or not isinstance(text, Iterable):
            return self._suggest(text, options)  # type: ignore[arg-type]  # it refuses what is no text
        return [self._suggest(one, options) for one in text]

    def _suggest(self, text: str | Document, options: Choices) -> Triage:
        raise ModelError("this model splits sentences; it cannot suggest labels")


class SentenceModel(Model):
    def __init__(self, splitter: Splitter) -> None:
        self._job = Split(model=splitter)

    def split(
        self, text: str | Document, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()
    ) -> list[Span]:
        job = self._job
        if convention != job.convention or abbreviations is not job.abbreviations:  # the defaults need no new job
            job = job.replace(convention=convention, abbreviations=abbreviations)
        return of_text(Sentences(job.find(text)), text)

    def chunk(
        self,
        text: str | Document,
        max_size: int = 512,
        *,
        abbreviations: Iterable[str] = (),
        links: bool = False,
        **sizing: Any,
    ) -> list[Chunk]:
        from lexspan.outline.chunks import Sizing
        from lexspan.pipeline.jobs import chunk

        job = chunk.Chunk(
            model=self._job.model, sizing=Sizing(max_size, **sizing), abbreviations=abbreviations, links=links
        )
        return of_text(Chunks(results_of(job, text)), text)


class EvidenceModel(Model):
    def __init__(self, highlighter: "Highlighter") -> None:
        from lexspan.pipeline.jobs import highlight

        self._job = highlight.Highlight(model=highlighter)
        self.labels, self.threshold = highlighter.labels, highlighter.threshold
        self.label_threshold = highlighter.label_threshold

    def highlight(self, text: str | Document, label: str, *, threshold: float | None = None) -> list[Highlight]:
        (found,) = results_of(self._job.replace(labels=[label], threshold=threshold), text)
        return of_text(Highlights(found.highlights), text)

    def _suggest(self, text: str | Document, options: Choices) -> Triage:
        if unknown := options.keys() - Choices.__annotations__.keys():
            raise TypeError(f"suggest() got an unexpected keyword argument {min(unknown)!r}")
        found = results_of(self._job.replace(**options), text)
        return of_text(Suggestions(found, reasons_of(found) or []), text)


def results_of(job: "Job", text: str | Document) -> Sequence[Any]:
    """The job's warnings are logged, as a list has no place for them."""
    import logging

    document = document_of(text)
    found = job.find(document)
    for warning in job.warnings(document, found):
        logging.getLogger(__name__).warning("%s", warning)
    return found


def load(model: str | PathLike[str], *, device: str | None = None) -> Model:
    """Open a saved model from a folder or, where there is no such folder, a Hugging Face id.

    A model runs on `device`, such as "cpu" or "cuda:1". By default, one that needs PyTorch takes any CUDA GPU.
    """
    opened = open_model(model, device)
    return SentenceModel(opened) if isinstance(opened, Splitter) else EvidenceModel(opened)


@cache
def bundled_model() -> Model:
    return SentenceModel(splitter_named(None))
