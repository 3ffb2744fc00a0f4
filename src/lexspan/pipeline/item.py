"""A document of a batch or a request, with what passes through to its results."""

from typing import Any, NamedTuple

from lexspan.text.document import Document


class Item(NamedTuple):
    document: Document
    fields: dict[str, Any]
    text_key: str = "text"  # under which they hold the text
    columns: dict[str, Any] | None = None  # of a row or a record: its fields as they came, with no id added
    default_id: str = ""
    repeat: int = 0  # how many earlier documents of the run have its name

    @property
    def name(self) -> str:
        own = self.fields.get("id")
        return self.default_id if own in (None, "") else str(own)
