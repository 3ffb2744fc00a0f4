"""Writes a count in one of Word's number formats."""

import re
from fnmatch import fnmatchcase
from functools import cache

from unicode_rbnf import FormatPurpose, RbnfEngine
from unicode_rbnf.engine import RbnfError

from lexspan.languages.data import languages
from lexspan.text.numerals import LARGEST_SPELT, spelt
from lexspan.text.warnings import DocumentWarning

SERIES = {"decimal": "1", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
FRAMES = {"none": "", "decimalZero": "{:02}", "numberInDash": "- {} -", "decimalHalfWidth": "{}"}
FRAMES |= {"decimalEnclosedParen": "({})", "decimalEnclosedFullstop": "{}."}
CHICAGO = "*†‡§"

engine_for = cache(RbnfEngine.for_language)


def formatted(count: int, form: str, language: str, warnings: list[DocumentWarning]) -> str:
    language = re.sub("[^a-z].*", "", language[:4].lower())
    if form in SERIES:
        return spelt(count, SERIES[form])
    if form in FRAMES:
        return FRAMES[form].format(count)
    if form == "chicago" and 0 < count <= 100:
        repeats, place = divmod(count - 1, len(CHICAGO))
        return CHICAGO[place] * (repeats + 1)
    if form == "decimalEnclosedCircle" and 0 < count <= 20:
        return chr(ord("①") + count - 1)
    if form == "ordinal" and (ordinal := as_ordinal(count, language)):
        return ordinal
    is_in_words = form in ("ordinalText", "cardinalText") and count <= LARGEST_SPELT
    if is_in_words and (words := in_words(count, form, language)):
        return words
    warnings.append(DocumentWarning(f"numbers in the format {form[:40]!r} are written in figures", "uncertain_numbers"))
    return str(count)


def as_ordinal(count: int, language: str) -> str | None:
    """Such as "21st" or "2e", by the first of the language's patterns that fits."""
    known = languages().get(language)
    for pattern in known.words.get("ordinal_figures", ()) if known else ():
        ending = pattern.lstrip("*0123456789")
        if fnmatchcase(ordinal := f"{count}{ending}", pattern):
            return ordinal
    return None


def in_words(count: int, form: str, language: str) -> str | None:
    purpose = FormatPurpose.ORDINAL if form == "ordinalText" else FormatPurpose.CARDINAL
    try:
        result = engine_for(language).format_number(count, purpose)
    except (ValueError, RbnfError):  # it lacks the language, or that language's ordinals
        return None
    return result.text_by_ruleset.get("spellout-ordinal-masculine", result.text).capitalize()
