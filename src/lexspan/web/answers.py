"""The work behind each route. It runs in a worker, and gives the body of the response."""

import logging
from collections.abc import Callable, Sequence
from logging.handlers import BufferingHandler
from sys import maxsize
from typing import Any

from msgspec import Struct

from lexspan.batch.json_lines import json_of
from lexspan.batch.worker_main import working_on
from lexspan.files.limits import LIMITS
from lexspan.pipeline.item import Item, result_of
from lexspan.pipeline.jobs.clauses import Clauses
from lexspan.pipeline.jobs.evidence import EvidenceJob
from lexspan.pipeline.jobs.highlight import Highlight
from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.jobs.outline import Outline
from lexspan.pipeline.rows import RequestRow, highlight_rows
from lexspan.readers.reading import read_document
from lexspan.render import pages
from lexspan.render.results import view_of
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.highlight import SAFETY
from lexspan.text.review import VALUE_TYPES, NotFound, Review
from lexspan.web import schemas


def results(job: Job, item: Item, report: bool) -> bytes:
    if isinstance(job, Highlight) and (unknown := [x for x in job.labels if x not in job.highlighter.labels]):
        raise InputError(f"the model has no label {unknown[0]!r:.60}; /v1/labels lists those that it has")
    if isinstance(job, Highlight) and not job.labels and job.highlighter.label_threshold is None:
        raise InputError("this model cannot suggest a label; name one under 'label'")
    result = result_of(job, item)
    answer = answer_of(job, item.document, result.found)
    if result.warnings:
        answer.warnings = list(map(str, result.warnings))
        answer.warning_codes = [warning.code for warning in result.warnings]
    if report:
        view = view_of(result)
        answer.report = pages.report(view.title, [view.section()])
    return json_of(answer)


def answer_of(job: Job, document: Document, found: Sequence[Any]) -> schemas.Result:
    rows: Sequence[Any] = job.rows(document, found)
    if isinstance(job, Clauses) and isinstance(found, Review):
        kinds = [schemas.Kind(label, VALUE_TYPES.get(label)) for label in job.kinds]
        absent = [kind_not_found(kind, document) for kind in found.not_found]
        return schemas.ContractReview(results=list(rows) if found else [], not_found=absent, kinds=kinds)
    if isinstance(job, EvidenceJob):
        answer = schemas.Highlights(results=list(rows) if found else [])
        if isinstance(rows[0], RequestRow):
            answer.needs_person, answer.reasons = rows[0].needs_person, rows[0].reasons
        return answer
    if isinstance(job, Outline):
        return schemas.Units(units=rows[0].units, **job.of_document(document))
    for row, span in zip(rows[0].spans, found, strict=True):
        row.text = span.text
    return schemas.Spans(spans=rows[0].spans)


def kind_not_found(kind: NotFound, document: Document) -> schemas.KindNotFound:
    likeliest = highlight_rows([kind.likeliest], document)[0] if kind.likeliest else None
    return schemas.KindNotFound(kind.label, kind.recall, kind.is_often_missed, likeliest)


def cited(document: Document, citation: str) -> bytes:
    from lexspan.outline.links.lookup import indexes_of  # slow to import, and few requests need it

    return json_of(schemas.Cited(indexes_of(document, citation)))


def labels(job: Highlight) -> bytes:
    model = job.highlighter
    urgent = [label for label in model.labels if label in job.urgent or label.casefold() == SAFETY.casefold()]
    return json_of(schemas.Labels(list(model.labels), model.threshold, model.label_threshold is not None, urgent))


def of_file(read: Callable[[bytes, str], Struct], data: bytes, name: str) -> bytes:
    """What reading a sheet logs, such as a guess at the encoding, goes to the client and not into the server's log."""
    log, logged = logging.getLogger("lexspan"), BufferingHandler(maxsize)
    log.handlers, log.propagate = [logged], False
    with working_on(name):
        result = read(data, name)
    if isinstance(result, schemas.SheetTexts):
        result.warnings += [record.getMessage().removeprefix(f"{name}: ") for record in logged.buffer]
    return json_of(result)


def extracted(data: bytes, name: str, ocr: bool) -> schemas.Extracted:
    document = read_document(data, name, LIMITS, ocr)
    starts = [schemas.PageStart(start, page) for start, page in document.page_starts]
    blocks = [schemas.BlockRow(*block) for block in document.given_blocks or ()]
    warnings, codes = list(map(str, document.warnings)), [warning.code for warning in document.warnings]
    return schemas.Extracted(document.text, starts, blocks, warnings, codes)
