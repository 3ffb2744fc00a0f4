"""Writes the review grid as `lexspan clauses` does, with a person's corrections."""

from io import BytesIO

from lexspan.batch.excel import Excel
from lexspan.batch.grid import GridReport
from lexspan.batch.shards import Shard
from lexspan.batch.sheets import Delimited
from lexspan.outline.places import Places
from lexspan.outline.tree.units import outline_of
from lexspan.pipeline.item import Item, Result, result_of
from lexspan.pipeline.jobs.clauses import Clauses
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.review import NotFound, Review
from lexspan.text.warnings import DocumentWarning
from lexspan.web.schemas import CorrectedKind, GridContract, GridRequest

CORRECTED = DocumentWarning("a person has corrected its clauses")


def file_of(body: GridRequest) -> bytes:
    writer, file = {"xlsx": Excel(in_memory=True), "csv": Delimited(), "html": GridReport()}[body.format], BytesIO()
    job = Clauses(added_kinds=[kind.label for contract in body.contracts for kind in contract.corrected or ()])
    rows = [writer.written(reviewed(contract)._replace(job=job)) for contract in body.contracts]
    writer.join(writer.packed(rows, job, Shard()), file)
    return file.getvalue()


def reviewed(contract: GridContract) -> Result:
    result = result_of(Clauses(), Item(contract.document(), {"id": contract.name}))
    if contract.corrected is None or not isinstance(result.found, Review):
        return result
    found = corrected(result.found, contract.corrected, result.item.document)
    return result._replace(found=found, warnings=[*result.warnings, CORRECTED])


def corrected(review: Review, kinds: list[CorrectedKind], document: Document) -> Review:
    """A clause that the person left as it was keeps its value."""
    known = {(kind.label, x.start, x.end): x for kind in review for x in kind.highlights}
    places = Places(outline_of(document))

    def clause(label: str, start: int, end: int) -> Highlight:
        if not start < end <= len(document.text):
            raise InputError(f"the corrected clause from {start} to {end} is empty or outside its text")
        own = Highlight(start, end, document.text[start:end], label, 1.0)
        own.citation, own.pages = places.of(start, end).citation, document.pages_of(own)
        return known.get((label, start, end), own)

    kept = [Suggestion(x.label, 1.0, [clause(x.label, span.start, span.end) for span in x.spans]) for x in kinds]
    labels = {kind.label for kind in kept}
    absent = [*review.not_found, *(NotFound(kind.label) for kind in review)]
    return Review(kept, [kind for kind in absent if kind.label not in labels])
