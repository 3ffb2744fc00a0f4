"""Find spans in legal text."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Unpack, cast, overload

# Python binds a subpackage's name on its first import. That must come before the function `outline` takes the name.
import lexspan.outline as _  # noqa: F401
from lexspan.models import Choices, EvidenceModel, Model, bundled_model, load, results_of
from lexspan.pipeline.loading import untrained_highlighter
from lexspan.render.notebook import ContractClauses, of_text
from lexspan.sentences.splitter import Convention
from lexspan.text.block import Block
from lexspan.text.chunk import Chunk
from lexspan.text.definition import Definition
from lexspan.text.document import Document, document_of
from lexspan.text.errors import LexspanError
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.reference import Reference
from lexspan.text.review import Review
from lexspan.text.span import Span
from lexspan.text.triage import Reason, Triage, needs_person
from lexspan.text.unit import Unit

__all__ = [
    "Block",
    "Chunk",
    "Definition",
    "Document",
    "Highlight",
    "LexspanError",
    "Reason",
    "Reference",
    "Span",
    "Suggestion",
    "Unit",
    "chunk",
    "clauses",
    "definitions",
    "find",
    "highlight",
    "load",
    "needs_person",
    "outline",
    "read",
    "references",
    "split",
    "suggest",
]
__version__ = "0.3.0"


def read(source: str | PathLike[str] | bytes, *, ocr: bool = False) -> Document:
    """Read a PDF, DOCX, HTML, e-mail or text file, from its path or its bytes.

    Args:
        ocr: Whether Tesseract reads the pages of a PDF that have no text.
    """
    from lexspan.readers.reading import read_source  # slow to import, and splitting never needs it

    return read_source(source, ocr)


def split(text: str | Document, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()) -> list[Span]:
    """Split a text into sentences with the bundled model.

    Args:
        text: In any of the EU's 24 official languages, and in any layout.
        convention: "reading" keeps a list marker with its sentence and never cuts at a colon or
            semicolon within a line. "corpus" cuts as the training corpora do.
        abbreviations: Words such as "Bekl." after which only a blank line ends a sentence.
    """
    return bundled_model().split(text, convention=convention, abbreviations=abbreviations)


def outline(text: str | Document) -> list[Unit]:
    """The chapters, articles, clauses, list items and headed passages of a text, in reading order.

    The list is empty if the text has no structure.
    """
    from lexspan.pipeline.jobs.outline import Outline  # slow to import, and splitting never needs it

    return list(results_of(Outline(), text))


def find(text: str | Document, citation: str) -> Unit | None:
    """The unit that a citation such as "Art. 17(3)(b)" names, or None. It may be typed in any of our languages.

    Raises:
        LexspanError: If it could mean several units. The message lists them.
    """
    from lexspan.outline.links.lookup import find_unit  # slow to import, and splitting never needs it

    return find_unit(document_of(text), citation)


def references(text: str | Document) -> list[Reference]:
    """The cross-references in reading order, each with its `target`. A list or a range gives one for each unit."""
    from lexspan.outline.links.references import references_of  # slow to import, and splitting never needs it

    return list(references_of(document_of(text)))


def definitions(text: str | Document) -> list[Definition]:
    """The passages that define terms, each with its `term`, in the order of the terms."""
    from lexspan.outline.links.terms.definitions import definitions_of  # slow to import, and splitting never needs it

    return list(definitions_of(document_of(text)))


def chunk(
    text: str | Document,
    max_size: int = 512,
    *,
    size: Callable[[str], int] = len,
    overlap: int = 0,
    abbreviations: Iterable[str] = (),
    count_context: bool = False,
    links: bool = False,
) -> list[Chunk]:
    """Pack a text into chunks for retrieval that follow its outline, each with its citation and context.

    Args:
        max_size: No chunk is larger. A sentence that is larger is cut at a clause, or else at a word.
        size: Measures a text, such as by counting its tokens.
        overlap: How many sentences a chunk repeats from the one before, as far as they fit.
        abbreviations: As for `split`.
        count_context: Whether a chunk's context, a line break and its text must fit `max_size` together.
        links: Whether a chunk has the units that it refers to, and the definitions of the terms that it uses.
    """
    return bundled_model().chunk(
        text,
        max_size,
        size=size,
        overlap=overlap,
        abbreviations=abbreviations,
        count_context=count_context,
        links=links,
    )


def clauses(text: str | Document, *, threshold: float | None = None) -> Review:
    """The kinds of clause that an English contract has, likeliest first, each with its whole clauses and their values.

    The list is empty, with a logged warning, for a text of another kind. `threshold` is the least score of a clause.
    """
    from lexspan.pipeline.jobs.clauses import Clauses  # slow to import, and splitting never needs it

    review = cast(Review, results_of(Clauses(threshold=threshold), text))
    return of_text(ContractClauses(review, review.not_found), text)


def highlight(
    text: str | Document,
    label: str,
    *,
    labels: Mapping[str, str] | None = None,
    threshold: float | None = None,
    encoder: str | None = None,
) -> list[Highlight]:
    """Mark the clauses of a text that support a label, with no training.

    Args:
        label: One of `labels`. Any other is judged by its name alone, with a warning.
        labels: Each label with a plain description. By default, the 32 bundled areas of law.
        threshold: The least score of a highlight, from 0 to 1. A lower one marks more.
        encoder: A sentence-transformers id or folder, to compare the text with the descriptions.
    """
    return _untrained(labels, encoder).highlight(text, label, threshold=threshold)


@overload
def suggest(  # type: ignore[overload-overlap]
    text: str | Document,
    *,
    labels: Mapping[str, str] | None = None,
    encoder: str | None = None,
    **options: Unpack[Choices],
) -> Triage: ...


@overload
def suggest(
    text: Iterable[str | Document],
    *,
    labels: Mapping[str, str] | None = None,
    encoder: str | None = None,
    **options: Unpack[Choices],
) -> list[Triage]: ...


def suggest(
    text: str | Document | Iterable[str | Document],
    *,
    labels: Mapping[str, str] | None = None,
    encoder: str | None = None,
    **options: Unpack[Choices],
) -> Triage | list[Triage]:
    """The labels that apply to a text, likeliest first and each with its evidence, with no training.

    The list is empty if none applies, and its `reasons` say why the request needs a person. Many texts give a list for
    each. It can miss danger, and replaces no reading by a person. `labels`, `encoder` and `threshold` are as for
    `highlight`.

    Args:
        top: Give so many labels, whether they apply or not. An urgent one that applies is always among them.
        label_threshold: The least score of a label that applies, from 0 to 1.
        urgent: Labels that need a person. They are judged on every sentence, and from faint signs.
    """
    return _untrained(labels, encoder).suggest(text, **options)


def _untrained(labels: Mapping[str, str] | None, encoder: str | None) -> Model:
    from lexspan.evidence.descriptions import given_descriptions  # slow to import, and splitting never needs it

    return EvidenceModel(untrained_highlighter(None if labels is None else given_descriptions(labels), None, encoder))
