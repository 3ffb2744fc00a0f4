"""What the search knows of a marker: each style and value that it could have."""

import re
from typing import NamedTuple

from lexspan.languages.data import language_words
from lexspan.outline.tree.candidates import MOST_PARTS, MOST_READINGS, Kind
from lexspan.text.markers import Marker
from lexspan.text.numerals import INSERTIONS, Value, values_of
from lexspan.text.vocabulary import DIVISIONS

# A series goes by its first numeral.
KIND_OF_SERIES = {
    "1": Kind.FIGURE,
    "a": Kind.LETTER,
    "A": Kind.CAPITAL,
    "i": Kind.ROMAN,
    "I": Kind.CAPITAL_ROMAN,
    "aa": Kind.LETTER,
    "AA": Kind.CAPITAL,
    "first": Kind.WORD,
    "1°": Kind.FIGURE,
}
SERIES = list(KIND_OF_SERIES)
# Any other division is a group of articles.
KIND_OF_DIVISION = {
    "annex": Kind.ANNEX,
    "section": Kind.SECTION,
    "article": Kind.ARTICLE,
    "clause": Kind.ARTICLE,
    "§": Kind.ARTICLE,
    "provision": Kind.PROVISION,
    "paragraph": Kind.NAMED_ITEM,
    "item": Kind.NAMED_ITEM,
}
FRAMES = {"": "{}", ".": "{}.", ")": "{})", "()": "({})", "[]": "[{}]", "-": "{}-", ":": "{}:"}
# Siblings share a style. Each is named as its first number would be printed, with a role in place of a word.
STYLES = [
    *(f"{division} {number}" for division in DIVISIONS for number in ("1", "1.1", "1.1.1")),
    *("1" + ".1" * dots for dots in range(1, MOST_PARTS)),
    *(frame.format(series) for series in SERIES for frame in FRAMES.values()),
    *("other heading", "other item"),  # a file may count in a way that the grammar does not know
]
DATE = re.compile(r"\d+[.-]\d+[.-]\d{4}|\d{4}-\d+-\d+")


class Reading(NamedTuple):
    style: int  # its index in STYLES
    kind: Kind
    series: int  # its index in SERIES
    rank: int  # the place of its division in DIVISIONS, from 1; 0 if it names none
    parts: tuple[int, ...]  # as in a Value

    @property
    def division(self) -> str:
        return DIVISIONS[self.rank - 1] if self.rank else ""

    @property
    def starts_list(self) -> bool:
        """It ends in 1 or less, or it is a division such as "Section 201"."""
        last = self.parts[-1]
        return last <= INSERTIONS or (self.rank > 0 and last % (100 * INSERTIONS) == INSERTIONS)


def readings_of(marker: Marker, printed: str, language: str | None) -> list[Reading]:
    if DATE.fullmatch(marker.numeral) and not marker.division:
        return []
    if marker.division and "5.a" in language_words("insertions", language):
        marker = marker._replace(numeral=re.sub(r"\.(?=\D\Z)", "", marker.numeral))
    is_ordinal = marker.numeral.endswith((".a", ".o")) and marker.frame not in (".", ")")  # "1.a", but not "3.a."
    numeral = marker.numeral[:-2] if is_ordinal else marker.numeral
    is_inserted = (
        marker.frame == "()" and len(set(numeral)) > 1
    )  # "(ab)" is never an item within "(a)", as "ab)" can be
    return [reading_of(marker, printed, value) for value in values_of(numeral)[: 1 if is_inserted else MOST_READINGS]]


def reading_of(marker: Marker, printed: str, value: Value) -> Reading:
    series, parts, dots = value.series, value.parts[:MOST_PARTS], 0
    if series == "1" and marker.frame != "()" and marker.numeral[0].isdigit():
        dots = min(marker.numeral.count("."), len(parts) - 1)
    if printed.startswith("§§"):
        parts = parts[:1]
    if dots and parts[-1] == 0:  # "2.0" stands over "2.1"
        parts, dots = parts[:-1], dots - 1
    frame = "[]" if printed.startswith("[") else marker.frame
    if marker.division:
        style, kind = f"{marker.division} 1" + ".1" * min(dots, 2), KIND_OF_DIVISION.get(marker.division, Kind.GROUP)
    elif dots:
        style, kind = "1" + ".1" * dots, Kind.DECIMAL
    elif re.search("[º°ª]", marker.numeral):
        style, kind, series = "1°", KIND_OF_SERIES[series], "1°"
    else:
        style = FRAMES[frame].format(series)
        kind = Kind.BARE_FIGURE if style == "1" else KIND_OF_SERIES[series]
    rank = DIVISIONS.index(marker.division) + 1 if marker.division else 0
    return Reading(STYLES.index(style), kind, SERIES.index(series), rank, parts)
