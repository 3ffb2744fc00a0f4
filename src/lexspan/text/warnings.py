"""What a document says of the parts that could not be read, or may have been read wrongly."""

from collections.abc import Sequence
from typing import Literal, Self

WarningCode = Literal[
    "damaged",
    "guessed_encoding",
    "hidden_text",
    "not_checked",
    "ocr",
    "uncertain_numbers",
    "unknown_characters",
    "unknown_language",
    "unread_part",
    "unread_picture",
    "other",
]


class DocumentWarning(str):
    """A message for people, with a `code` for programs. The wording may change between releases; the code stays."""

    code: WarningCode

    def __new__(cls, message: str, code: WarningCode = "other") -> Self:
        warning = super().__new__(cls, message)
        warning.code = code
        return warning


def short_list(items: Sequence[str], most: int) -> str:
    """For a warning, as in "A1, A2 and 30 more"."""
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")
