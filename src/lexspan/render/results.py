"""How each job's result is shown: as lines of text, as HTML, and as the cells of a spreadsheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import to_builtins

from lexspan.pipeline.item import Result
from lexspan.pipeline.jobs.chunk import Chunk
from lexspan.pipeline.jobs.clauses import Clauses
from lexspan.pipeline.jobs.find import Find
from lexspan.pipeline.jobs.highlight import Highlight
from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.jobs.outline import Outline, links_of
from lexspan.pipeline.jobs.split import Split
from lexspan.render import grid, grid_cells, pages, sheets, terminal, trees, views
from lexspan.text.escapes import printable
from lexspan.text.review import Review
from lexspan.text.triage import Triage, reasons_of

Cells = dict[str, Any]


class View(ABC):
    title: ClassVar[str]  # of a report

    def __init__(self, result: Result) -> None:
        self.job, self.item, self.found, self.warnings = result
        self.name, self.document, self.text = self.item.name, self.item.document, self.item.document.text

    @abstractmethod
    def lines(self, coloured: bool) -> Iterable[str]: ...

    @abstractmethod
    def html(self) -> str: ...

    def section(self) -> str:
        """Of a report."""
        return pages.section(self.name, pages.warnings(self.warnings) + self.html())

    def input_cells(self) -> Cells:
        """What a sheet repeats of the input in each row. The whole text is left out, as each span brings its own."""
        columns = self.item.columns or self.item.fields
        return {key: value for key, value in columns.items() if key != self.item.text_key} or {"id": self.name}

    def cells(self) -> list[Cells]:
        """A sheet's rows: one for each span, or an empty one for a document with no span."""
        rows = to_builtins(self.job.rows(self.document, self.found))
        return [sheets.span_cells(span, self.text) for row in rows for span in row[self.job.spans_key]] or [{}]


class SentencesView(View):
    title = "Sentences"

    def lines(self, coloured: bool) -> Iterable[str]:
        lines = (terminal.one_line(self.text[x.start : x.end]) for x in self.found)  # x.text would keep a copy
        return map(printable, lines) if coloured else lines

    def html(self) -> str:
        return views.sentences(self.text, self.found, self.document.pages_of)


class ChunksView(SentencesView):
    title = "Chunks"

    def html(self) -> str:
        return views.chunks(self.text, self.found)


class ExcerptView(ChunksView):
    title = "Unit"

    def lines(self, coloured: bool) -> list[str]:
        (unit,) = self.found
        place = ", ".join(filter(None, [unit.citation, views.place_of(unit, self.document.pages_of)]))
        lines = [f"{self.name}: {place}", *unit.context.splitlines(), *unit.text.splitlines()]
        return [printable(line.replace("\t", " ")) for line in lines if line.strip()]


class OutlineView(View):
    title = "Outline"

    def lines(self, coloured: bool) -> list[str]:
        return [printable(self.name), *trees.indented(self.text, self.found)]

    def html(self) -> str:
        return trees.linked(self.text, self.found, links_of(self.document), self.document.pages_of)

    def cells(self) -> list[Cells]:
        """A parent goes by its citation, since an index would pass for the number of a clause."""
        rows = super().cells()
        for row, unit in zip(rows, self.found, strict=False):
            row["parent"] = None if unit.parent is None else unit.parent.citation
        return rows


class EvidenceView(View):
    title = "Evidence"
    job: Highlight

    def lines(self, coloured: bool) -> list[str]:
        lines = terminal.evidence(self.name, self.text, self.found, self.job.scores_labels, coloured)
        return lines + terminal.reasons(self.text, reasons_of(self.found) or [], coloured)

    def html(self) -> str:
        if isinstance(self.found, Triage):
            return views.triage(self.text, self.found, self.found.reasons, self.job.scores_labels)
        return views.evidence(self.text, self.found, self.job.scores_labels)

    def input_cells(self) -> Cells:
        """With the whole text, as a request has just one row."""
        return self.item.columns or {"id": self.name}

    def cells(self) -> list[Cells]:
        cells = sheets.triage(self.found, self.job.scores_labels)
        return [cells | sheets.reasons(self.found.reasons) if isinstance(self.found, Triage) else cells]


class ClausesView(View):
    title = "Clauses"
    job: Clauses
    found: Review

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self._key = grid.key_of(self.name, self.text)

    def lines(self, coloured: bool) -> list[str]:
        if not self.found and not self.found.not_found:
            return [printable(self.name), f"  ({grid_cells.NOT_CHECKED})"]
        lines = terminal.evidence(self.name, self.text, self.found, self.job.scores_labels, coloured)
        return lines + terminal.often_missed(self.found.not_found, coloured)

    def html(self) -> str:
        return grid.contract(self.text, self._key, self.found)

    def section(self) -> str:
        return f'<div id="{self._key}">{super().section()}</div>'

    def grid_row(self) -> str:
        return grid.row(self.name, self._key, self.job.kinds, self.found)

    def cells(self) -> list[Cells]:
        return [grid_cells.cells(self.job.kinds, self.job.valued_kinds, self.found)]


VIEWS: dict[type[Job], type[View]] = {
    Split: SentencesView,
    Chunk: ChunksView,
    Outline: OutlineView,
    Find: ExcerptView,
    Highlight: EvidenceView,
    Clauses: ClausesView,
}


def view_of(result: Result) -> View:
    return VIEWS[type(result.job)](result)
