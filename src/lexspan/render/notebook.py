"""Lists of results that a notebook shows as a report does. The views are imported only then."""

from typing import TypeVar

from lexspan.text.chunk import Chunk
from lexspan.text.document import Document, text_of
from lexspan.text.highlight import Highlight, Suggestion
from lexspan.text.review import Review
from lexspan.text.span import Span
from lexspan.text.triage import Triage

Item = TypeVar("Item")


class Shown(list[Item]):
    __slots__ = ("source",)
    source: str

    def _html(self) -> str:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        from lexspan.files.outputs import without_surrogates
        from lexspan.render.pages import notebook_cell

        return without_surrogates(notebook_cell(self._html()))


Results = TypeVar("Results", bound=Shown)  # type: ignore[type-arg]


def of_text(results: Results, text: str | Document) -> Results:
    results.source = text_of(text)
    return results


class Sentences(Shown[Span]):
    __slots__ = ()

    def _html(self) -> str:
        from lexspan.render import views

        return views.sentences(self.source, self)


class Chunks(Shown[Chunk]):
    __slots__ = ()

    def _html(self) -> str:
        from lexspan.render import views

        return views.chunks(self.source, self)


class Highlights(Shown[Highlight]):
    __slots__ = ()

    def _html(self) -> str:
        from lexspan.render import pages, views

        if not self:
            return pages.note("Nothing marked.")
        return views.evidence(self.source, [Suggestion(self[0].label, 1, self)], scored=False)


class Suggestions(Triage, Shown[Suggestion]):
    def _html(self) -> str:
        from lexspan.render import views

        return views.triage(self.source, self, self.reasons, scored=True)


class ContractClauses(Review, Shown[Suggestion]):
    def _html(self) -> str:
        from lexspan.render import grid

        return grid.contract(self.source, grid.key_of("", self.source), self)
