"""Reads abbreviations/*.txt, the common legal abbreviations of each language. They are model-written."""

from enum import IntEnum
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("abbreviations")


class Role(IntEnum):
    """The headings in a list. A word under several takes the last."""

    LEADING = 1  # more of the sentence follows: Mr.
    CLOSING = 2  # it may end a sentence: Inc.
    AMBIGUOUS = 3  # it is also a word: No.


@cache
def abbreviations_of(lang: str | None) -> dict[Role, list[str]]:
    """From every list if the language is not given."""
    words: dict[Role, list[str]] = {role: [] for role in Role}
    for file in sorted(FOLDER.glob("*.txt")):
        if lang in (None, file.stem):
            for section in file.read_text(encoding="utf-8").split("[")[1:]:
                heading, _, listed = section.partition("]")
                words[Role[heading.upper()]] += listed.split()
    return words
