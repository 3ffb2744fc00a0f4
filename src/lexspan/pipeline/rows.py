"""The one schema of results. JSON Lines, Parquet and the API are all written from it."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

OFFSET = "In Unicode code points, not UTF-16 units or bytes."
NeedsPerson = Annotated[bool, Meta(description="It has no label, only doubtful ones, or an urgent one.")] | UnsetType


class SpanRow(Struct, gc=False):
    start: Annotated[int, Meta(description=OFFSET)]
    end: Annotated[int, Meta(description=f"Exclusive. {OFFSET}")]
    text: str | UnsetType = UNSET
    score: float | UnsetType = UNSET
    pages: list[int] | UnsetType = UNSET
    citation: str | UnsetType | None = UNSET
    path: list[str] | UnsetType = UNSET
    context: str | UnsetType = UNSET
    kind: str | UnsetType = UNSET


class UnitRow(Struct, gc=False):
    start: Annotated[int, Meta(description=OFFSET)]
    end: Annotated[int, Meta(description=f"Exclusive. {OFFSET}")]
    number: str | None
    heading: str | None
    parent: Annotated[int | None, Meta(description="An index into the units.")]
    citation: str | None
    pages: list[int] | UnsetType = UNSET


class OutlineRow(Struct):
    units: list[UnitRow]


class Row(Struct, kw_only=True):
    """A document's spans, or those of one label."""

    label: str | UnsetType | None = UNSET
    score: float | UnsetType = UNSET
    needs_person: NeedsPerson = UNSET
    spans: list[SpanRow]
