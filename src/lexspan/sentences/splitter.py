"""What every sentence model offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from lexspan.core.errors import InputError
from lexspan.core.model import CONVENTIONS, Convention, Model, checked_text
from lexspan.core.span import Span
from lexspan.render.notebook import Sentences, of_text
from lexspan.sentences.abbreviations import checked_abbreviations, spare_abbreviations
from lexspan.sentences.assembly import assemble


class Splitter(Model, ABC):
    def split(self, text: str, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()) -> list[Span]:
        text = checked_text(text)
        if convention not in CONVENTIONS:
            raise InputError(f"the convention must be 'reading' or 'corpus', not {convention!r}")
        cuts = self._find_cuts(text)
        if abbreviations := checked_abbreviations(abbreviations):
            cuts = spare_abbreviations(text, cuts, abbreviations)
        return of_text(Sentences(assemble(text, cuts, convention == "reading")), text)

    @abstractmethod
    def _find_cuts(self, text: str) -> list[int]:
        """The rising offsets at which one sentence ends and another follows, by the corpus convention."""
