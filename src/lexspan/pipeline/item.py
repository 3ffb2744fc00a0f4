"""A document of a batch or a request, and what a job makes of it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lexspan.pipeline.jobs.job import Job
from lexspan.text.document import Document
from lexspan.text.warnings import DocumentWarning


class Item(NamedTuple):
    document: Document
    fields: dict[str, Any]  # which pass through to the results
    text_key: str = "text"  # under which they hold the text
    columns: dict[str, Any] | None = None  # of a row or a record: its fields as they came, with no id added
    default_id: str = ""
    repeat: int = 0  # how many earlier documents of the run have its name

    @property
    def name(self) -> str:
        own = self.fields.get("id")
        return self.default_id if own in (None, "") else str(own)


class Result(NamedTuple):
    job: Job
    item: Item
    found: Sequence[Any]
    warnings: list[DocumentWarning]  # the document's, and then the job's


def result_of(job: Job, item: Item) -> Result:
    found = job.find(item.document)
    return Result(job, item, found, [*item.document.warnings, *job.warnings(item.document, found)])
