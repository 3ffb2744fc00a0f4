"""What every sentence model offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal, get_args

from lexspan.core.errors import InputError
from lexspan.core.span import Span
from lexspan.sentences.abbreviations import checked_abbreviations, spare_abbreviations
from lexspan.sentences.assembly import assemble

Convention = Literal["reading", "corpus"]
CONVENTIONS = get_args(Convention)


class Splitter(ABC):
    """A sentence model. It can be pickled, and shared between threads."""

    def split(self, text: str, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()) -> list[Span]:
        """Split a text into sentences. The options are those of `lexspan.split`."""
        if not isinstance(text, str):
            raise InputError(f"the text must be a str, not {type(text).__name__}")
        if convention not in CONVENTIONS:
            raise InputError(f"the convention must be 'reading' or 'corpus', not {convention!r}")
        text = str.__str__(text)  # the compiled code takes no subclass, such as NumPy's
        cuts = self._find_cuts(text)
        if abbreviations := checked_abbreviations(abbreviations):
            cuts = spare_abbreviations(text, cuts, abbreviations)
        return assemble(text, cuts, convention == "reading")

    @abstractmethod
    def _find_cuts(self, text: str) -> list[int]:
        """The rising offsets at which one sentence ends and another follows, by the corpus convention."""
