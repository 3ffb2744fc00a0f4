"""Reads and writes numerals: figures, letters, Roman numerals and words."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.text.letters import folded
from lexspan.text.number_words import INSERTED, number_in_words

ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
LARGEST_SPELT = 3999  # a list number past this is written in figures
SMALL_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
INSERTIONS = 1024  # how many places a value leaves before the next, for "5a", "5aa" and "5-bis"


class Value(NamedTuple):
    """One way to read a numeral."""

    series: str  # by its first numeral: 1, a, A, i, I, aa, AA or first
    parts: tuple[int, ...]  # "5.2" has two. Each is its number times INSERTIONS, plus its place if it was inserted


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
    if (number := number_in_words(small)) is not None:
        return [Value("first", (number * INSERTIONS,))]
    small, inserted = without_insertion(re.sub(r"(?<=\d)\.?[o°](?=[ -])", "", small))  # "1º-A" is folded to "1o-a"
    if lettered := re.fullmatch(r"([\d.]+)\.([a-z])", small):  # "3.b" is the second within 3
        small = f"{lettered[1]}.{ascii_lowercase.index(lettered[2]) + 1}"
    small = re.sub(rf"(?<=\d)o\b|(?<=[\divxlc])(?:{'|'.join(words_for('ordinal_suffixes'))})\b", "", small)
    if figures := re.findall(r"(\d+)([a-z]{1,4}\b|[a-z]\d\d?\b|\s[a-z]{1,2}\b)?", small):
        parts = [int(figure) * INSERTIONS + insertion(letters.strip()) for figure, letters in figures]
        return [Value("1", (*parts[:-1], parts[-1] + inserted))]
    values = [Value(series, (number + inserted,)) for series, number in letter_values(small)]
    if numeral[0].isupper():
        values = [Value(series.upper(), parts) for series, parts in values]
    return values or [Value("first", (0,))]


def without_insertion(numeral: str) -> tuple[str, int]:
    """Takes off a suffix such as those of "5-bis", "b.1" and "5-a", and gives its place after the plain number."""
    suffix = re.search(rf"(?:[\s-]?({'|'.join(INSERTED)})|(?<=[a-z])[.-](\d+)|(?<=[\divx])-([a-z]))\Z", numeral)
    if not suffix:
        return numeral, 0
    adverb, figure, letter = suffix.groups()
    place = insertion(letter) if letter else min(32 * (INSERTED.get(adverb) or int(figure)), INSERTIONS - 1)
    return numeral[: suffix.start()], place


def letter_values(letters: str) -> list[tuple[str, int]]:
    """Each series that the letters could count in, with their value in it."""
    values = []
    if roman := re.fullmatch(rf"({SMALL_ROMAN})([ab])?", letters):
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
        values.append(("a", (place % 26) * INSERTIONS + insertion(letters[1])))  # "za" is inserted before "a"
    return values


def insertion(suffix: str) -> int:
    """The place of a suffix in small letters. They run "za", "a", "aa", "ab", "b", and "z1", "z2" as "za", "zb" do."""
    places = [int(own) if own.isdigit() else ascii_lowercase.index(own) + 1 for own in re.findall(r"\d+|.", suffix)]
    if len(places) > 1 and suffix[0] == "z":
        places[0] = 0
    return sum(min(place, 31) * weight for place, weight in zip(places, (32, 1), strict=False))
