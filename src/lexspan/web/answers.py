"""The work behind each route. It runs in a worker, and gives the body of the response."""

import logging
from collections.abc import Callable, Sequence
from logging.handlers import BufferingHandler
from sys import maxsize
from typing import Any

from msgspec import Struct

from lexspan.batch.formats import json_of
from lexspan.batch.worker_main import working_on
from lexspan.files.limits import LIMITS
from lexspan.pipeline.item import Item
from lexspan.pipeline.jobs import Highlight, Outline, Split
from lexspan.readers.reading import read_document
from lexspan.render import pages
from lexspan.text.errors import InputError
from lexspan.web import schemas


def results(job: Split | Outline | Highlight, item: Item, report: bool) -> bytes:
    if isinstance(job, Highlight) and (unknown := [x for x in job.labels if x not in job.highlighter.labels]):
        raise InputError(f"the model has no label {unknown[0]!r:.60}; /v1/labels lists those that it has")
    if isinstance(job, Highlight) and not job.labels and job.highlighter.label_threshold is None:
        raise InputError("this model cannot suggest a label; name one under 'label'")
    found: Sequence[Any] = job.find(item.document)
    result: schemas.Result
    if isinstance(job, Highlight):
        result = schemas.Highlights(
            results=job.rows(item.document, found) if found else [], needs_person=job.needs_person(found)
        )
    elif isinstance(job, Outline):
        result = schemas.Units(units=job.rows(item.document, found)[0].units)
    else:
        result = schemas.Spans(spans=job.rows(item.document, found)[0].spans)
        for row, span in zip(result.spans, found, strict=True):
            row.text = span.text
    if item.document.warnings:
        result.warnings = list(map(str, item.document.warnings))
        result.warning_codes = [warning.code for warning in item.document.warnings]
    if report:
        result.report = pages.report(job.title, [job.section(item, found)])
    return json_of(result)


def labels(job: Highlight) -> bytes:
    model = job.highlighter
    return json_of(schemas.Labels(list(model.labels), model.threshold, model.label_threshold is not None))


def of_file(read: Callable[[bytes, str], Struct], data: bytes, name: str) -> bytes:
    """What a reader logs, such as a guess at the encoding, goes to the client and not into the server's log."""
    log, logged = logging.getLogger("lexspan"), BufferingHandler(maxsize)
    log.handlers, log.propagate = [logged], False
    with working_on(name):
        result = read(data, name)
    for record in logged.buffer:
        if isinstance(result, schemas.Extracted | schemas.SheetTexts):
            result.warnings.append(record.getMessage().removeprefix(f"{name}: "))
        if isinstance(result, schemas.Extracted):
            result.warning_codes.append(schemas.NO_CODE)
    return json_of(result)


def extracted(data: bytes, name: str, ocr: bool) -> schemas.Extracted:
    document = read_document(data, name, LIMITS, ocr)
    starts = [schemas.PageStart(start, page) for start, page in document.page_starts]
    blocks = [schemas.BlockRow(*block) for block in document.given_blocks or ()]
    warnings, codes = list(map(str, document.warnings)), [warning.code for warning in document.warnings]
    return schemas.Extracted(document.text, starts, blocks, warnings, codes)
