"""Turns a document's record into one for each of its spans, as a vector store takes them."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any
from uuid import UUID, uuid5

from lexspan.pipeline.item import Item

NAMESPACE = UUID("6c657873-7061-6e00-8000-000000000001")  # never change it: stores hold the ids that it gives


def span_records(item: Item, result: dict[str, Any], spans_key: str, own_keys: set[str]) -> Iterator[dict[str, Any]]:
    """An id depends on no offset, so it outlasts an edit elsewhere in the document.

    A key of the input that a span could have too, such as "id", gets "document_" before it. A request that needs a
    person is never left out: if it has no span, it gets an empty one.
    """
    passed = {
        f"document_{key}" if key in own_keys else key: value
        for key, value in item.fields.items()
        if key != item.text_key
    }
    shared = {"label_score" if key == "score" else key: value for key, value in result.items() if key != spans_key}
    seen: Counter[str] = Counter()
    for span in result[spans_key] or ([{"start": 0, "end": 0}] if result.get("needs_person") else []):
        text = item.document.text[span["start"] : span["end"]]
        seen[text] += 1
        name = json.dumps([item.name, spans_key, result.get("label"), text, seen[text]])
        yield {"id": str(uuid5(NAMESPACE, name))} | passed | shared | span | {"text": text}


def span_cells(span: dict[str, Any], text: str) -> dict[str, Any]:
    """As a sheet's row."""
    cells = {"start": span["start"], "end": span["end"], "text": text[span["start"] : span["end"]]} | span
    for key, separator in ("pages", ", "), ("path", " > "):
        if key in cells:
            cells[key] = separator.join(map(str, cells[key]))
    return cells
