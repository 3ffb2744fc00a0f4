"""A result as records for JSON Lines and Parquet: one for each row, or one for each span."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any
from uuid import UUID, uuid5

from msgspec import UNSET, structs, to_builtins

from lexspan.pipeline.item import Item, Result
from lexspan.pipeline.jobs.job import Job

NAMESPACE = UUID("6c657873-7061-6e00-8000-000000000001")  # never change it: stores hold the ids that it gives

Record = dict[str, Any]


def records_of(result: Result, by_span: bool, seen: Counter[int] | None = None) -> list[Record]:
    """The job's rows, with the warnings and the input's own fields. A row's spans stay structs, which are smaller.

    If a row's spans come in several calls, `seen` counts their texts across the calls.
    """
    job, item, found, warnings = result
    notes = {"warnings": list(map(str, warnings))} if warnings else {}
    rows = map(structs.asdict, job.rows(item.document, found))
    records = [{key: value for key, value in row.items() if value is not UNSET} | notes for row in rows]
    for record in records:
        if "reasons" in record:
            record["reasons"] = to_builtins(record["reasons"])
    names = kept_names(job, item.fields, by_span)
    passed = {names[key]: value for key, value in item.fields.items() if not (by_span and key == item.text_key)}
    if by_span:
        return [each for row in to_builtins(records) for each in span_records(item, passed, row, job.spans_key, seen)]
    whole = to_builtins(job.of_document(item.document))
    return [passed | record | whole for record in records]


def kept_names(job: Job, keys: Collection[str], by_span: bool) -> dict[str, str]:
    """The name under which each key of the input passes through. One that we write too gets "document_" before it."""
    ours = {"id", "text", "label_score", *job.span_fields} if by_span else {job.spans_key, *job.document_fields}
    ours |= {*job.row_fields, "warnings"}
    names, taken = {}, {*keys, *ours}
    for key in keys:
        name = key
        while key in ours and name in taken:
            name = f"document_{name}"
        names[key] = name
    return names


def span_records(
    item: Item, passed: Record, row: Record, spans_key: str, seen: Counter[int] | None
) -> Iterator[Record]:
    """As a vector store takes them. An id depends on no offset, so it outlasts an edit elsewhere in the document.

    A request that needs a person is never left out: if it has no span, it gets an empty one.
    """
    shared = {"label_score" if key == "score" else key: value for key, value in row.items() if key != spans_key}
    repeat = [item.repeat] if item.repeat else []
    seen = Counter() if seen is None else seen  # by their hashes, so as not to hold the texts
    for span in row[spans_key] or ([{"start": 0, "end": 0}] if row.get("needs_person") else []):
        text = item.document.text[span["start"] : span["end"]]
        seen[hash(text)] += 1
        name = json.dumps([item.name, spans_key, row.get("label"), text, seen[hash(text)], *repeat])
        yield {"id": str(uuid5(NAMESPACE, name))} | passed | shared | span | {"text": text}
