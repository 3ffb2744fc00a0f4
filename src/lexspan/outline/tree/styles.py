"""What the search knows of a marker: each style and value that it could have."""

import re
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.text.letters import folded
from lexspan.text.markers import DIVISIONS, Marker, titles
from lexspan.text.number_words import INSERTED, numerals_after_title, ordinals
from lexspan.text.numerals import Value, values_of

SERIES = ("1", "a", "A", "i", "I", "aa", "AA", "first", "1°")
FRAMES = ("", ".", ")", "()", "[]", "-", ":")
MOST_PARTS = 6
ANNEX_STYLES = range(3)
DATE = re.compile(r"\d+[.-]\d+[.-]\d{4}|\d{4}-\d+-\d+")
# Broad kinds of style. What is learnt about a kind holds for the styles that training never saw.
ANNEX, GROUP, SECTION, ARTICLE, NAMED_ITEM, DECIMAL, BARE, FIGURE, LETTER, CAPITAL, ROMAN, CAPITAL_ROMAN, WORD = range(
    13
)
PROVISION = 13
KIND_OF_DIVISION = {"annex": ANNEX, "section": SECTION, "paragraph": NAMED_ITEM, "item": NAMED_ITEM}
KIND_OF_DIVISION |= dict.fromkeys(("article", "clause", "§"), ARTICLE) | {"provision": PROVISION}
KIND_OF_SERIES = dict(
    zip(SERIES, (FIGURE, LETTER, CAPITAL, ROMAN, CAPITAL_ROMAN, LETTER, CAPITAL, WORD, FIGURE), strict=True)
)


class Reading(NamedTuple):
    style: int  # siblings share one. It is below 128
    kind: int
    series: int
    rank: int  # of its division, from 1; 0 if it names none
    parts: tuple[int, ...]


def readings_of(marker: Marker, printed: str) -> list[Reading]:
    if DATE.fullmatch(marker.numeral) and not marker.division:
        return []
    return [reading_of(marker, printed, value) for value in values_of(marker.numeral)]


def reading_of(marker: Marker, printed: str, value: Value) -> Reading:
    parts, dots = value.parts[:MOST_PARTS], 0
    if value.series == "1" and marker.frame != "()" and marker.numeral[0].isdigit():
        dots = min(marker.numeral.count("."), len(parts) - 1)
    if printed.startswith("§§"):
        parts = parts[:1]
    if dots and parts[-1] == 0:  # "2.0" stands over "2.1"
        parts, dots = parts[:-1], dots - 1
    series = SERIES.index(value.series)
    if marker.division:
        rank = DIVISIONS.index(marker.division)
        return Reading(3 * rank + min(dots, 2), KIND_OF_DIVISION.get(marker.division, GROUP), series, rank + 1, parts)
    first_decimal = 3 * len(DIVISIONS)
    if dots:
        return Reading(first_decimal + dots, DECIMAL, series, 0, parts)
    frame, kind = "[]" if printed.startswith("[") else marker.frame, KIND_OF_SERIES[value.series]
    if marker.numeral.endswith(("º", "°", "ª")):
        series, frame = SERIES.index("1°"), ""
    elif not frame and value.series == "1":
        kind = BARE
    return Reading(first_decimal + MOST_PARTS + series * len(FRAMES) + FRAMES.index(frame), kind, series, 0, parts)


def marker_words() -> frozenset[str]:
    """The words that a marker can hold, folded."""
    phrases = [*titles(), *ordinals(), *numerals_after_title(), *INSERTED]
    phrases += [word for role in ("ranges", "general_part", "special_part") for word in words_for(role)]
    phrases += ["i" + suffix for suffix in words_for("ordinal_suffixes")]
    return frozenset(re.split("[ -]", folded(" ".join(phrases))))
