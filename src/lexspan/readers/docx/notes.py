"""Counts the footnotes and endnotes."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from lexspan.readers.docx.elements import Element, tag_of, value, whole
from lexspan.readers.docx.formats import formatted
from lexspan.text.warnings import DocumentWarning

FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}


class Note(NamedTuple):
    kind: str  # a key of FORMATS
    id: str | None


class Notes:
    def __init__(self, body: Element, settings: Element, warnings: list[DocumentWarning]) -> None:
        self._settings, self._warnings = settings, warnings
        # A section's properties stand at its end.
        self._sections = (own for own in body.iter("{*}sectPr") if tag_of(own.getparent()) != "sectPrChange")
        self._section = next(self._sections, None)
        self._value = cache(value)
        self._counts: Counter[str] = Counter()
        self.marks: dict[Note, str] = {}  # of the notes that the text refers to, in its order

    def next_mark(self, kind: str) -> str:
        if self._setting(kind, "numRestart") == "eachPage":
            message = "its footnotes are numbered on through the text, where Word starts again on each page"
            self._warnings.append(DocumentWarning(message, "uncertain_numbers"))
        count = whole(self._setting(kind, "numStart"), 1) + self._counts[kind]
        self._counts[kind] += 1
        return f"[{formatted(count, self._setting(kind, 'numFmt') or FORMATS[kind], 'en', self._warnings)}]"

    def end_section(self) -> None:
        self._section = next(self._sections, None)
        for kind in FORMATS:
            if self._setting(kind, "numRestart") == "eachSect":
                self._counts[kind] = 0

    def _setting(self, kind: str, name: str) -> str | None:
        return self._value(self._section, f"{kind}Pr", name) or self._value(self._settings, f"{kind}Pr", name)
