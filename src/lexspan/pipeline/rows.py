"""The one schema of results. JSON Lines, Parquet and the API are all written from it."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from lexspan.text.document import Document
from lexspan.text.highlight import Highlight
from lexspan.text.span import Span
from lexspan.text.triage import ReasonCode

OFFSET = "In Unicode code points, not UTF-16 units or bytes."
NeedsPerson = Annotated[bool, Meta(description="Whether there is any of the reasons.")] | UnsetType


class OffsetsRow(Struct, gc=False):
    start: Annotated[int, Meta(description=OFFSET)]
    end: Annotated[int, Meta(description=f"Exclusive. {OFFSET}")]


class TargetRow(OffsetsRow):
    """A unit that a chunk refers to."""

    citation: str | None


class TermRow(OffsetsRow):
    """The definition of a term that a chunk uses."""

    term: str


class SourceRow(OffsetsRow):
    """A passage that was followed to reach a value."""

    text: str
    citation: str | None
    pages: list[int] | UnsetType = UNSET


class SpanRow(OffsetsRow):
    text: str | UnsetType = UNSET
    score: float | UnsetType = UNSET
    pages: list[int] | UnsetType = UNSET
    citation: str | UnsetType | None = UNSET
    path: list[str] | UnsetType = UNSET
    context: str | UnsetType = UNSET
    kind: str | UnsetType = UNSET
    refers_to: list[TargetRow] | UnsetType = UNSET
    definitions: list[TermRow] | UnsetType = UNSET
    value: Annotated[str | None, Meta(description="An ISO date, a period, a name or a cap.")] | UnsetType = UNSET
    value_note: Annotated[str | None, Meta(description="How the value was worked out.")] | UnsetType = UNSET
    value_sources: list[SourceRow] | UnsetType = UNSET


class UnitRow(OffsetsRow):
    number: str | None
    heading: str | None
    parent: Annotated[int | None, Meta(description="An index into the units.")]
    citation: str | None
    pages: list[int] | UnsetType = UNSET


class OutlineRow(Struct):
    units: list[UnitRow]


class ReferenceRow(OffsetsRow):
    target: Annotated[int | None, Meta(description="An index into the units.")]
    is_broken: Annotated[bool, Meta(description="Whether it names no other instrument, and yet no unit fits.")]


class DefinitionRow(OffsetsRow):
    term: OffsetsRow
    uses: Annotated[list[OffsetsRow], Meta(description="Where the term is used with this meaning.")]


class LinksRow(Struct):
    """What an outline's record has beside its units."""

    references: list[ReferenceRow]
    definitions: list[DefinitionRow]


class Row(Struct, kw_only=True):
    """A document's spans, or those of one label."""

    label: str | UnsetType | None = UNSET
    score: float | UnsetType = UNSET
    needs_person: NeedsPerson = UNSET
    spans: list[SpanRow]


class ReasonRow(Struct):
    """Why a request needs a person."""

    code: ReasonCode
    message: str
    spans: Annotated[list[SpanRow], Meta(description="The words that show it.")]


class RequestRow(Row, kw_only=True):
    """One label of a request that was sorted."""

    reasons: Annotated[list[ReasonRow], Meta(description="The gravest first.")]


SPAN_SCHEMAS: dict[str, type[Struct]] = {"spans": SpanRow, "units": UnitRow}  # by a job's `spans_key`
Paged = TypeVar("Paged", SpanRow, UnitRow, SourceRow)


def with_pages(rows: list[Paged], spans: Sequence[Span], document: Document) -> list[Paged]:
    if document.page_starts:
        for row, span in zip(rows, spans, strict=True):
            row.pages = document.pages_of(span)
    return rows


def highlight_rows(highlights: Sequence[Highlight], document: Document) -> list[SpanRow]:
    rows = [SpanRow(x.start, x.end, x.text, x.score, citation=x.citation) for x in highlights]
    return with_pages(rows, highlights, document)
