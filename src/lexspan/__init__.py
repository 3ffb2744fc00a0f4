"""Find spans in legal text."""

from collections.abc import Callable, Iterable, Mapping

from lexspan.core.errors import LexspanError
from lexspan.core.highlight import Highlight, Suggestion
from lexspan.core.model import Convention, Model
from lexspan.core.span import Span
from lexspan.loading import bundled_splitter, load, untrained_highlighter

__all__ = ["Highlight", "LexspanError", "Span", "Suggestion", "chunk", "highlight", "load", "split", "suggest"]
__version__ = "0.1.0"


def split(text: str, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()) -> list[Span]:
    """Split a text into sentences with the bundled model.

    Args:
        text: German, English, Spanish, French, Italian or Portuguese, in any layout.
        convention: "reading" keeps a list marker with its sentence and never cuts at a colon or
            semicolon within a line. "corpus" cuts as the training corpora do.
        abbreviations: Words such as "Bekl." after which only a blank line ends a sentence.
    """
    return bundled_splitter().split(text, convention=convention, abbreviations=abbreviations)


def chunk(
    text: str,
    max_size: int = 512,
    *,
    size: Callable[[str], int] = len,
    overlap: int = 0,
    abbreviations: Iterable[str] = (),
) -> list[Span]:
    """Pack a text's sentences into chunks for retrieval, cutting at a new section where it can.

    Args:
        max_size: No chunk is larger. A sentence that is larger is cut at a clause, or else at a word.
        size: Measures a text, such as by counting its tokens.
        overlap: How many sentences a chunk repeats from the one before, as far as they fit.
        abbreviations: As for `split`.
    """
    from lexspan.sentences.chunks import chunks_of  # slow to import, and splitting never needs it

    return chunks_of(text, split(text, abbreviations=abbreviations), max_size, size, overlap)


def highlight(
    text: str, label: str, *, labels: Mapping[str, str] | None = None, threshold: float | None = None
) -> list[Highlight]:
    """Mark the clauses of an English text that support a label, with no training.

    Args:
        label: One of `labels`. Any other is judged by its name alone, with a warning.
        labels: Each label with a plain description. By default, the 32 bundled areas of law.
        threshold: The least score of a highlight, from 0 to 1. A lower one marks more.
    """
    return _untrained(labels).highlight(text, label, threshold=threshold)


def suggest(
    text: str, *, labels: Mapping[str, str] | None = None, top: int | None = None, threshold: float | None = None
) -> list[Suggestion]:
    """The labels that apply to an English text, likeliest first and each with its evidence, with no training.

    The list is empty if none applies. With `top`, it holds that many, whether they apply or not.
    The other options are those of `highlight`.
    """
    return _untrained(labels).suggest(text, top=top, threshold=threshold)


def _untrained(labels: Mapping[str, str] | None) -> Model:
    from lexspan.evidence.descriptions import given_descriptions  # slow to import, and splitting never needs it

    return untrained_highlighter(None if labels is None else given_descriptions(labels))
