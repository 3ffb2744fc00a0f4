"""What `lexspan.load` returns."""

from collections.abc import Iterable
from typing import Literal, get_args

from lexspan.core.errors import InputError, ModelError
from lexspan.core.highlight import Highlight, Suggestion
from lexspan.core.span import Span

Convention = Literal["reading", "corpus"]
CONVENTIONS = get_args(Convention)


class Model:
    """It does one of the two jobs, and refuses the other. It can be pickled, and shared between threads."""

    def split(self, text: str, *, convention: Convention = "reading", abbreviations: Iterable[str] = ()) -> list[Span]:
        """Split a text into sentences. The options are those of `lexspan.split`."""
        raise ModelError("this model highlights evidence; it cannot split sentences")

    def highlight(self, text: str, label: str, *, threshold: float | None = None) -> list[Highlight]:
        """Mark the spans that support a label. A lower threshold marks more; by default it is the model's own."""
        raise ModelError("this model splits sentences; it cannot highlight evidence")

    def suggest(self, text: str, *, top: int | None = None, threshold: float | None = None) -> list[Suggestion]:
        """The labels that apply, likeliest first, or else the `top` likeliest. `threshold` is for their highlights."""
        raise ModelError("this model splits sentences; it cannot suggest labels")


def checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"the text must be a str, not {type(text).__name__}")
    return str.__str__(text)  # the compiled code takes no subclass, such as NumPy's
