"""Lists of results that a notebook shows as a report does. The views are imported only then."""

from typing import TypeVar

from lexspan.core.highlight import Highlight, Suggestion
from lexspan.core.span import Span

Item = TypeVar("Item")


class Shown(list[Item]):
    __slots__ = ("source",)
    source: str

    def _html(self) -> str:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        from lexspan.core.outputs import without_surrogates
        from lexspan.render.pages import notebook_cell

        return without_surrogates(notebook_cell(self._html()))


Results = TypeVar("Results", bound=Shown)  # type: ignore[type-arg]


def of_text(results: Results, text: str) -> Results:
    results.source = text
    return results


class Sentences(Shown[Span]):
    __slots__ = ()

    def _html(self) -> str:
        from lexspan.render import views

        return views.sentences(self.source, self)


class Chunks(Shown[Span]):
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


class Suggestions(Shown[Suggestion]):
    __slots__ = ()

    def _html(self) -> str:
        from lexspan.render import views

        return views.evidence(self.source, self, scored=True)
