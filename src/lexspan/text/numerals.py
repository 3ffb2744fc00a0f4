"""The numerals of legal texts in six languages: figures, letters, Roman numerals and words."""

import re
from collections.abc import Iterable
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple
from unicodedata import normalize

ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
LARGEST_SPELT = 3999  # a list number past this is written in figures
# Each language's ordinals from 1 on, without the ending that shows their gender.
ORDINAL_STEMS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    "erste zweite dritte vierte fünfte sechste siebte/siebente achte neunte zehnte elfte zwölfte dreizehnte "
    "vierzehnte fünfzehnte sechzehnte siebzehnte achtzehnte neunzehnte zwanzigste",
    "premier/première deuxième/seconde troisième quatrième cinquième sixième septième huitième neuvième dixième "
    "onzième douzième treizième quatorzième quinzième seizième",
)
ROMANCE_STEMS = (
    "primer segund tercer cuart quint sext séptim/sétim octav noven décim undécim duodécim",
    "prim second terz quart quint sest settim ottav non decim undicesim dodicesim tredicesim quattordicesim",
    "primeir segund terceir quart quint sext sétim oitav non décim",
)
ROMANCE_TENS = {"décim": 10, "vigésim": 20, "ventesim": 20, "trigésim": 30}
CARDINALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
# For a unit that was inserted later, as in "5-bis".
ADVERBS = "bis ter quater quinquies sexies septies octies novies/nonies decies undecies duodecies terdecies"


def counting(words: str, first: int = 1) -> dict[str, int]:
    return {form: value for value, forms in enumerate(words.split(), first) for form in forms.split("/")}


ORDINALS = {word: value for stems in ORDINAL_STEMS for word, value in counting(stems).items()}
ROMANCE_ORDINALS = {stem: value for stems in ROMANCE_STEMS for stem, value in counting(stems).items()} | ROMANCE_TENS
AFTER_A_TITLE = counting(CARDINALS) | counting("único/única/unique") | counting("preliminar/préliminaire/liminaire", 0)
INSERTED = counting(ADVERBS)
SMALL_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
INSERTIONS = 1024  # how many places a value leaves before the next, for "5a", "5aa" and "5-bis"


class Value(NamedTuple):
    """One way to read a numeral."""

    series: str  # by its first numeral: 1, a, A, i, I, aa, AA or first
    parts: tuple[int, ...]  # "5.2" has two. Each is its number times INSERTIONS, plus its place if it was inserted


def folded(word: str) -> str:
    """In small letters, and without accents."""
    return word.lower() if word.isascii() else re.sub("[\u0300-\u036f]", "", normalize("NFKD", word)).lower()


def pattern_of(words: Iterable[str]) -> str:
    """Matches any of the words, the longest first, with or without their accents."""

    def letter(own: str) -> str:
        return re.escape(own) if own.isascii() else f"(?:{own}|{folded(own)}[\u0300-\u036f]?)"

    return "(?:{})".format("|".join("".join(map(letter, word)) for word in sorted(words, key=len, reverse=True)))


@cache
def ordinal_pattern() -> str:
    romance = f"(?:{pattern_of(ROMANCE_TENS)}[oa]?[ ]?)?{pattern_of(ROMANCE_ORDINALS)}[oa]"
    return f"(?:{pattern_of(ORDINALS)}(?:(?<=te)[rs])?|{romance})"


def spelt(number: int, series: str) -> str:
    """`series` is given by its first numeral: 1, a, A, i or I."""
    if series.lower() not in ("a", "i") or not 0 < number <= LARGEST_SPELT:
        return str(number)
    if series.lower() == "a":
        letters = ascii_lowercase[(number - 1) % 26] * ((number + 25) // 26)
    else:
        letters = ""
        for numeral, value in ROMAN.items():
            count, number = divmod(number, value)
            letters += numeral * count
    return letters.upper() if series.isupper() else letters


def values_of(numeral: str) -> list[Value]:
    """Each way to read a marker's numeral: "i" is the first Roman numeral, or the ninth letter."""
    small = folded(numeral.rstrip(".º°ª"))
    if number := number_in_words(small):
        return [Value("first", (number * INSERTIONS,))]
    inserted = 0
    if suffix := re.search(rf"(?:[\s-]?({'|'.join(INSERTED)})|(?<=[a-z])[.-](\d+)|(?<=[\divx])-([a-z]))\Z", small):
        adverb, figure, letter = suffix.groups()
        inserted = insertion(letter) if letter else min(32 * (INSERTED.get(adverb) or int(figure)), INSERTIONS - 1)
        small = small[: suffix.start()]
    if figures := re.findall(r"(\d+)(?:er|re|\s?([a-z]{1,2})\b)?", re.sub(r"(?<=\d)\.[ao]\Z|(?<=\d)o", "", small)):
        parts = [int(figure) * INSERTIONS + insertion(letters) for figure, letters in figures]
        return [Value("1", (*parts[:-1], parts[-1] + inserted))]
    values = [Value(series, (number + inserted,)) for series, number in letter_values(small)]
    if numeral[0].isupper():
        values = [Value(series.upper(), parts) for series, parts in values]
    return values or [Value("first", (0,))]  # such as "preliminar"


def number_in_words(words: str) -> int:
    """Or 0."""
    simple, romance = number_words()
    if number := simple.get(words) or simple.get(words[:-1] if words.endswith(("ter", "tes")) else ""):
        return number
    if stems := re.fullmatch(r"(decim|vigesim|ventesim|trigesim)?[oa]? ?([a-z]+)[oa]", words):
        tens, units = stems.groups()
        if units in romance:
            return romance.get(tens, 0) + romance[units]
    return romance.get(words, 0)


@cache
def number_words() -> tuple[dict[str, int], dict[str, int]]:
    simple = {folded(word): number for word, number in (ORDINALS | AFTER_A_TITLE).items()}
    return simple, {folded(stem): number for stem, number in ROMANCE_ORDINALS.items()}


def letter_values(letters: str) -> list[tuple[str, int]]:
    values = []
    if roman := re.fullmatch(rf"({SMALL_ROMAN})(?:er|re|([ab]))?", letters):
        number = sum(ROMAN[piece] for piece in re.findall("xc|xl|ix|iv|.", roman[1]))
        values.append(("i", number * INSERTIONS + insertion(roman[2] or "")))
    if not re.fullmatch(r"[a-z]{1,2}|([a-z])\1\1", letters):
        return values
    place = ascii_lowercase.index(letters[0]) + 1
    if len(set(letters)) == 1:
        values.append(("a", (place + 26 * (len(letters) - 1)) * INSERTIONS))
        if len(letters) > 1:
            values.append(("aa", place * INSERTIONS))
    if len(letters) == 2 and not roman:
        values.append(("a", place * INSERTIONS + insertion(letters[1])))
    return values


def insertion(letters: str) -> int:
    """The place of a suffix of at most two small letters: "a" comes before "aa", and that before "b"."""
    places = [ascii_lowercase.index(letter) + 1 for letter in letters]
    return sum(place * weight for place, weight in zip(places, (32, 1), strict=False))
