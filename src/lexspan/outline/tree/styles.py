"""What the search knows of a marker: each style and value that it could have."""

import re
from typing import NamedTuple

from lexspan.text.markers import DIVISIONS, NAMES_OF_PARTS, TITLES, Marker
from lexspan.text.numerals import (
    AFTER_A_TITLE,
    INSERTED,
    ORDINALS,
    ROMANCE_ORDINALS,
    ROMANCE_TENS,
    Value,
    folded,
    values_of,
)

# Divisions from the largest down, as most traditions rank them.
RANKED = ("annex", "portion", *(division for division in DIVISIONS if division != "annex"), "§")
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
        rank = RANKED.index(marker.division)
        return Reading(3 * rank + min(dots, 2), KIND_OF_DIVISION.get(marker.division, GROUP), series, rank + 1, parts)
    first_decimal = 3 * len(RANKED)
    if dots:
        return Reading(first_decimal + dots, DECIMAL, series, 0, parts)
    frame, kind = "[]" if printed.startswith("[") else marker.frame, KIND_OF_SERIES[value.series]
    if marker.numeral.endswith(("º", "°", "ª")):
        series, frame = SERIES.index("1°"), ""
    elif not frame and value.series == "1":
        kind = BARE
    return Reading(first_decimal + MOST_PARTS + series * len(FRAMES) + FRAMES.index(frame), kind, series, 0, parts)


def marker_words() -> frozenset[str]:
    """The words of three letters or more that a marker can hold, in small letters, with and without accents."""
    words = [word for title in TITLES for word in re.split("[ -]", title)]
    words += [*AFTER_A_TITLE, *INSERTED, "ier", "and", "und", *NAMES_OF_PARTS.split()]
    words += [word + ending for word in ORDINALS for ending in ("", "r", "s")]
    stems = [*ROMANCE_ORDINALS, *(f"{tens}o{stem}" for tens in ROMANCE_TENS for stem in ROMANCE_ORDINALS)]
    words += [stem + ending for stem in stems for ending in "oa"]
    return frozenset(words) | frozenset(map(folded, words))
