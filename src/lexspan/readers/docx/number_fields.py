"""Counts the LISTNUM and AUTONUM fields, whose numbers Word does not store either."""

import re

from lexspan.readers.docx.elements import whole
from lexspan.readers.docx.formats import SERIES
from lexspan.readers.docx.lists import LEVELS, Level, List, Lists
from lexspan.readers.docx.numbering import Number, Numbering
from lexspan.readers.docx.styles import Paragraph
from lexspan.text.warnings import DocumentWarning

NUMBER_FIELDS = ("LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT")
LIST_NAME = re.compile(r'\s*\w+\s+(?:"([^"]*)"|([^\s\\]+))')  # as in LISTNUM "My list" \l 2
SWITCH = re.compile(r'\\([a-zA-Z*])\s*"?([^\s\\"]*)')
FORMS = {"alphabetic": "lowerLetter", "ALPHABETIC": "upperLetter", "roman": "lowerRoman", "ROMAN": "upperRoman"}


def levels_like(first_numbers: str) -> list[Level]:
    """The levels whose first numbers are those given, such as "1) a) i)"."""
    forms = {first: form for form, first in SERIES.items()}
    return [
        Level(forms[number.strip("().")], re.sub(r"\w", f"%{level}", number))
        for level, number in enumerate(first_numbers.split(), 1)
    ]


PLAIN = levels_like("1) a) i) (1) (a) (i) 1. a. i.")
OUTLINE = levels_like("I. A. 1. a) (1) (a) (i) (a) (i)")
LEGAL = [Level("decimal", "".join(f"%{at + 1}." for at in range(depth + 1))) for depth in range(LEVELS)]
BUILT_IN = {"numberdefault": PLAIN, "outlinedefault": OUTLINE, "legaldefault": LEGAL}


class NumberFields:
    def __init__(self, lists: Lists, numbering: Numbering, warnings: list[DocumentWarning]) -> None:
        self._lists, self._numbering, self._warnings = lists, numbering, warnings
        self._heading_level = 0  # of the last heading with an AUTONUM field

    def next_for(self, code: str, paragraph: Paragraph, before: Number | None) -> Number:
        """`before` is the last number in the same paragraph."""
        name = code.split()[0].upper()
        switches = {letter.lower(): setting for letter, setting in SWITCH.findall(code) if setting != "MERGEFORMAT"}
        if name != "LISTNUM":
            return self._autonum(name, switches, paragraph, before)
        level = whole(switches.get("l"), before.item.level + 1 if before else 1)
        start = whole(switches["s"], 1) if "s" in switches else None
        return self._numbering.next_in(self._list_of(code), min(max(level, 1), LEVELS) - 1, paragraph.mark, start)

    def _list_of(self, code: str) -> List:
        """A field that names no list goes on with the one before it."""
        found = LIST_NAME.match(code)
        name = (found[1] or found[2] or "").lower() if found else ""
        if not name:
            return self._numbering.last.list if self._numbering.last else List("", "numberdefault", PLAIN)
        if own := self._lists.named(name):
            return own
        if name not in BUILT_IN:
            message = "a LISTNUM field names a list that the file lacks, so its number may differ from Word's"
            self._warnings.append(DocumentWarning(message, "uncertain_numbers"))
        return List("", name, BUILT_IN.get(name, PLAIN))

    def _autonum(self, name: str, switches: dict[str, str], paragraph: Paragraph, before: Number | None) -> Number:
        """It counts paragraphs: a heading at its level, and body text one level below the last such heading."""
        if before and before.list.scheme == "AUTONUM":
            return before
        level = paragraph.kind_and_level()[1]
        self._heading_level = level or self._heading_level
        depth = min(level or self._heading_level + 1, LEVELS) - 1
        levels = list(OUTLINE if name == "AUTONUMOUT" else LEGAL)
        if name == "AUTONUM":
            levels[depth] = Level(FORMS.get(switches.get("*", ""), "decimal"), f"%{depth + 1}.")
        pattern = levels[depth].pattern.replace(".", switches.get("s", "")[:1] or ".")
        levels[depth] = levels[depth]._replace(pattern=pattern[:-1] if "e" in switches else pattern)
        return self._numbering.next_in(List("", "AUTONUM", levels), depth, paragraph.mark)
