"""Writes sorted requests, with a person's corrections, into the sheets that they came from."""

import logging
from collections.abc import Iterator
from io import BytesIO
from math import nan

from lexspan.batch.excel import Excel
from lexspan.batch.json_lines import json_of
from lexspan.batch.sheets import Cells, Delimited
from lexspan.files.grids.grid import is_filled
from lexspan.files.sheets import sheet_rows
from lexspan.render import sheets
from lexspan.text.errors import InputError
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.triage import Reason, reasons_for
from lexspan.web.schemas import Quote, SortedReason, SortedRequest, SortedSheet, SourceSheet, SourceText


def sheet_of(body: SortedSheet) -> bytes:
    """It has the columns that `lexspan highlight` writes, and one for the corrections."""
    log = logging.getLogger("lexspan")
    log.handlers, log.propagate = [logging.NullHandler()], False  # the client had the warnings with the texts
    writer, rows, file = Excel(in_memory=True) if body.format == "xlsx" else Delimited(), [], BytesIO()
    for source in body.sources:
        for own, request in rows_of(source):
            rows += writer.rows(own, [cells_of(request)], request.warnings)
    writer.join([json_of(rows)], file)
    return file.getvalue()


def rows_of(source: SourceSheet | SourceText) -> Iterator[tuple[Cells, SortedRequest]]:
    """Every row of a sheet stays, in its order, even one that has no text or cannot be read."""
    if isinstance(source, SourceText):
        yield {"Source": source.name, "Request": source.text}, source.request
        return
    sheet = sheet_rows(source.data, source.name, source.column)
    has_text = [not isinstance(row, InputError) and is_filled(row.fields[sheet.text_key]) for row in sheet.rows]
    if sum(has_text) != len(source.requests):
        raise InputError(f"{source.name}: it has {sum(has_text):,} texts, and not {len(source.requests):,}")
    requests = iter(source.requests)
    for row, is_request in zip(sheet.rows, has_text, strict=True):
        if isinstance(row, InputError):
            yield {}, SortedRequest(reasons=[SortedReason("not_checked", "not read")], warnings=[str(row)])
        elif is_request:
            yield row.fields, next(requests)
        else:
            yield row.fields, SortedRequest(reasons=[SortedReason(x.code, x.message) for x in reasons_for([], ())])


def cells_of(request: SortedRequest) -> Cells:
    areas = [
        Suggestion(area.label, nan if area.score is None else area.score, highlights_of(area.spans))
        for area in request.results
    ]
    reasons = [Reason(reason.code, reason.message, highlights_of(reason.spans)) for reason in request.reasons]
    return sheets.triage(areas, scored=True) | sheets.reasons(reasons) | {"Corrections": "\n".join(request.corrections)}


def highlights_of(quotes: list[Quote]) -> list[Highlight]:
    highlights = []
    for quote in quotes:
        highlights.append(highlight := Highlight(0, len(quote.text), quote.text, label="", score=nan))
        highlight.citation = quote.citation
    return highlights
