"""Turns a document's record into one for each of its spans, as a vector store takes them."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any
from uuid import UUID, uuid5

from lexspan.pipeline.item import Item

NAMESPACE = UUID("6c657873-7061-6e00-8000-000000000001")  # never change it: stores hold the ids that it gives


def kept_names(keys: Collection[str], ours: Collection[str]) -> dict[str, str]:
    """The name under which each key of the input passes through. One of ours gets "document_" until it is free."""
    names, taken = {}, {*keys, *ours}
    for key in keys:
        names[key] = key
        while key in ours and names[key] in taken:
            names[key] = f"document_{names[key]}"
        taken.add(names[key])
    return names


def span_records(
    item: Item, passed: dict[str, Any], result: dict[str, Any], spans_key: str
) -> Iterator[dict[str, Any]]:
    """An id depends on no offset, so it outlasts an edit elsewhere in the document.

    A request that needs a person is never left out: if it has no span, it gets an empty one.
    """
    shared = {"label_score" if key == "score" else key: value for key, value in result.items() if key != spans_key}
    repeat = [item.repeat] if item.repeat else []
    seen: Counter[str] = Counter()
    for span in result[spans_key] or ([{"start": 0, "end": 0}] if result.get("needs_person") else []):
        text = item.document.text[span["start"] : span["end"]]
        seen[text] += 1
        name = json.dumps([item.name, spans_key, result.get("label"), text, seen[text], *repeat])
        yield {"id": str(uuid5(NAMESPACE, name))} | passed | shared | span | {"text": text}


def span_cells(span: dict[str, Any], text: str) -> dict[str, Any]:
    """As a sheet's row."""
    cells = {"start": span["start"], "end": span["end"], "text": text[span["start"] : span["end"]]} | span
    for key, separator in ("pages", ", "), ("path", " > "):
        if key in cells:
            cells[key] = separator.join(map(str, cells[key]))
    return cells
