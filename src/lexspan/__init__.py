"""Find spans in legal text."""

from collections.abc import Iterable

from lexspan.core.errors import LexspanError
from lexspan.core.highlight import Highlight
from lexspan.core.model import Convention
from lexspan.core.span import Span
from lexspan.loading import bundled_splitter, load

__all__ = ["Highlight", "LexspanError", "Span", "load", "split"]
__version__ = "0.1.0"


def split(text: str, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()) -> list[Span]:
    """Split a text into sentences with the bundled model.

    Args:
        text: German, English, Spanish, French, Italian or Portuguese, in any layout.
        convention: "reading" keeps a list marker with its sentence and never cuts at a colon or
            semicolon within a line. "corpus" cuts as the training corpora do.
        abbreviations: Words such as "Bekl." after which only a blank line ends a sentence.
    """
    return bundled_splitter().split(text, convention=convention, abbreviations=abbreviations)
