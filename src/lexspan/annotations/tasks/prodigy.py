"""Prodigy's JSON Lines, with a line for each text and author. Only a person's line has an answer."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from lexspan.annotations.exports.entries import ID
from lexspan.annotations.tasks.task import LabelledSpan, Task


def lines_of(task: Task) -> Iterator[dict[str, Any]]:
    document = task.document
    meta = {ID: document.id} | ({"group": document.group} if document.group else {})
    for author in task.authors():
        marks = task.marks(author)
        tokens = tokens_of(task, marks.spans)
        firsts, lasts = ({token[edge]: token["id"] for token in tokens} for edge in ("start", "end"))
        spans = [
            span._asdict() | {"token_start": firsts[span.start], "token_end": lasts[span.end]} for span in marks.spans
        ]
        line = {"text": document.text, "spans": spans, "tokens": tokens, "meta": meta}
        if author is not None:
            line |= {"answer": "accept", "_annotator_id": author, "_session_id": author}
            if marks.choices:
                line["accept"] = marks.choices
        yield line


def tokens_of(task: Task, spans: Sequence[LabelledSpan]) -> list[dict[str, Any]]:
    """Tokens that also break at each span's edges, as Prodigy refuses a span that cuts a token."""
    text, words = task.document.text, task.document.words
    starts, ends = {span.start for span in spans}, {span.end for span in spans}
    tokens: list[dict[str, Any]] = []
    for start, end in pairwise(sorted({0, len(text), *words.starts, *words.ends, *starts, *ends})):
        if text[start:end] == " " and tokens and tokens[-1]["end"] == start and not (start in starts or end in ends):
            tokens[-1]["ws"] = True
        else:
            tokens.append({"text": text[start:end], "start": start, "end": end, "id": len(tokens), "ws": False})
    return tokens
