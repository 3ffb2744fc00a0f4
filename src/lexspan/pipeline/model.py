"""What `lexspan.load` returns."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, TypedDict, Unpack, overload

from lexspan.render.notebook import Chunks, Highlights, Sentences, Suggestions, of_text
from lexspan.sentences.splitter import Convention, Splitter
from lexspan.text.chunk import Chunk
from lexspan.text.document import Document, document_of
from lexspan.text.errors import ModelError
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.span import Span

if TYPE_CHECKING:
    from lexspan.evidence.highlighter import Highlighter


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
        raise ModelError("this model highlights evidence; it cannot split sentences")

    def chunk(
        self,
        text: str | Document,
        max_size: int = 512,
        *,
        size: Callable[[str], int] = len,
        overlap: int = 0,
        abbreviations: Iterable[str] = (),
        count_context: bool = False,
    ) -> list[Chunk]:
        """Pack this model's sentences into chunks. The options are those of `lexspan.chunk`."""
        from lexspan.outline.chunks import Sizing, chunks_of  # slow to import, and splitting never needs it

        sizing = Sizing(max_size, size, overlap, count_context)
        sentences = self.split(text, abbreviations=abbreviations)
        return of_text(Chunks(chunks_of(document_of(text), sentences, sizing)), text)

    def highlight(self, text: str | Document, label: str, *, threshold: float | None = None) -> list[Highlight]:
        """Mark the spans that support a label. A lower threshold marks more; by default it is the model's own."""
        raise ModelError("this model splits sentences; it cannot highlight evidence")

    @overload
    def suggest(self, text: str | Document, **options: Unpack[Choices]) -> list[Suggestion]: ...  # type: ignore[overload-overlap]

    @overload
    def suggest(self, text: Iterable[str | Document], **options: Unpack[Choices]) -> list[list[Suggestion]]: ...

    def suggest(
        self, text: str | Document | Iterable[str | Document], **options: Unpack[Choices]
    ) -> list[Suggestion] | list[list[Suggestion]]:
        """The labels that apply, likeliest first, or a list of them for each of many texts. See `lexspan.suggest`."""
        if isinstance(text, str | Document | bytes | Mapping) or not isinstance(text, Iterable):
            return self._suggest(text, options)  # type: ignore[arg-type]  # it refuses what is no text
        return [self._suggest(one, options) for one in text]

    def _suggest(self, text: str | Document, options: Choices) -> list[Suggestion]:
        raise ModelError("this model splits sentences; it cannot suggest labels")


class SentenceModel(Model):
    def __init__(self, splitter: Splitter) -> None:
        self._splitter = splitter

    def split(
        self, text: str | Document, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()
    ) -> list[Span]:
        return of_text(Sentences(self._splitter.split(text, convention, abbreviations)), text)


class EvidenceModel(Model):
    def __init__(self, highlighter: "Highlighter") -> None:
        self._highlighter = highlighter
        self.labels, self.threshold = highlighter.labels, highlighter.threshold
        self.label_threshold = highlighter.label_threshold

    def highlight(self, text: str | Document, label: str, *, threshold: float | None = None) -> list[Highlight]:
        (found,) = cited(self._highlighter, self._highlighter.evidence(text, [label], threshold), text)
        return of_text(Highlights(found.highlights), text)

    def _suggest(self, text: str | Document, options: Choices) -> list[Suggestion]:
        found = Suggestions(cited(self._highlighter, self._highlighter.suggest(text, **options), text))
        found.urgent = options.get("urgent", ())
        return of_text(found, text)


def cited(highlighter: "Highlighter", found: list[Suggestion], text: str | Document) -> list[Suggestion]:
    """Gives each highlight its citation and pages."""
    from lexspan.outline.places import Places  # slow to import, and splitting never needs it
    from lexspan.outline.tree.units import outline_of

    highlights = [highlight for suggestion in found for highlight in suggestion.highlights]
    if highlights and not highlighter.cites:
        document = document_of(text)
        places = Places(outline_of(document))
        for highlight in highlights:
            highlight.citation = places.of(highlight.start, highlight.end).citation
            highlight.pages = document.pages_of(highlight)
    return found
