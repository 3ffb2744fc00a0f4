"""One document as it was read, with its fields checked as they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexspan.text.errors import InputError
from lexspan.text.offsets import Offsets
from lexspan.text.warnings import DocumentWarning


@dataclass(frozen=True)
class Record:
    fields: dict[str, Any]
    place: str  # file and line, for messages
    default_id: str
    warnings: Sequence[DocumentWarning] = ()  # about its file's encoding. They have been logged, once for the file

    @property
    def id(self) -> Any:
        return self.fields.get("id", self.default_id)

    @property
    def text(self) -> str:
        text = self.fields.get("text")
        if not isinstance(text, str):
            raise self.error(f"needs a string under 'text'; its keys are {list(self.fields)[:10]}")
        return text

    def spans_in(self, text: str) -> list[Offsets]:
        spans = self.fields.get("spans")
        if not isinstance(spans, list):
            raise self.error("needs a list under 'spans'")
        offsets = []
        for number, span in enumerate(spans, 1):
            start, end = (whole(span.get(key)) if isinstance(span, dict) else None for key in ("start", "end"))
            if start is None or end is None:
                raise self.error(f"span {number} needs whole numbers under 'start' and 'end'")
            if start > end:
                raise self.error(f"span {number} ({start} to {end}) ends before it starts")
            if start < 0 or end > len(text):
                raise self.error(f"span {number} ({start} to {end}) is outside its text of {len(text)} characters")
            offsets.append((start, end))
        return offsets

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")


def whole(value: Any) -> int | None:
    """Data frames write 25 as 25.0."""
    return int(value) if type(value) is int or (type(value) is float and value.is_integer()) else None
