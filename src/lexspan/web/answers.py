"""The work behind each route. It runs off the server's loop, and gives the body of the response."""

from lexspan.batch.formats import json_of
from lexspan.batch.jobs import Highlight, Job
from lexspan.core.errors import InputError
from lexspan.core.limits import Limits
from lexspan.documents.document import Document
from lexspan.documents.reading import read_document
from lexspan.render import pages


def results(job: Job, document: Document, report: bool) -> bytes:
    if isinstance(job, Highlight) and (unknown := [x for x in job.labels if x not in job.highlighter.labels]):
        raise InputError(f"the model has no label {unknown[0]!r:.60}; /v1/labels lists those that it has")
    if isinstance(job, Highlight) and not job.labels and job.highlighter.label_threshold is None:
        raise InputError("this model cannot suggest a label; name one under 'label'")
    found = job.find(document.text)
    rows = job.rows(document, found)
    if isinstance(job, Highlight):
        body = {"results": rows if found else []}
    else:
        body = {"spans": [row | {"text": span.text} for row, span in zip(rows[0]["spans"], found, strict=True)]}
    page = (
        {"report": pages.report(job.title, [pages.section(document.name, job.html(document, found))])} if report else {}
    )
    return json_of(body | page)


def labels(job: Highlight) -> bytes:
    model = job.highlighter
    return json_of(
        {"labels": model.labels, "threshold": model.threshold, "suggests": model.label_threshold is not None}
    )


def extracted(data: bytes, name: str, limits: Limits) -> bytes:
    document = read_document(data, name, limits)
    starts = [{"start": start, "page": page} for start, page in document.page_starts]
    return json_of({"text": document.text, "page_starts": starts, "warning": document.warning})
