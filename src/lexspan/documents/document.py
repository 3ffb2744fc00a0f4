"""A text, and where it came from."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from lexspan.core.span import Span


@dataclass
class Document:
    text: str
    fields: dict[str, Any] = field(default_factory=dict)  # what passes through to the output, the text among it
    page_starts: Sequence[tuple[int, int]] = ()  # each offset at which the page changes, with the new page
    warning: str | None = None

    @property
    def name(self) -> str:
        return str(self.fields.get("id", ""))

    def pages_of(self, span: Span) -> list[int]:
        first, last = (bisect_right(self.page_starts, at, key=lambda x: x[0]) for at in (span.start, span.end - 1))
        return sorted({page for _, page in self.page_starts[first - 1 : last]})
