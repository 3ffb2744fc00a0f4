"""Reads and writes numerals: figures, letters, Roman numerals and words."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.text.letters import RAISED_FIGURES, folded
from lexspan.text.number_words import INSERTED, digraphs, number_in_words, other_letters

ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
LARGEST_SPELT = 3999  # a list number past this is written in figures
SMALL_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
INSERTIONS = 1024  # how many places a value leaves before the next, for "5a", "5aa" and "5-bis"
NUMERAL_SIGNS = "\u0384\u0374\u02b9\xb4'’"  # the mark after a Greek numeral, as it is variously typed
LIKE_ROMAN = {"\u0399": "I", "\u0406": "I", "\u03a7": "X", "\u0425": "X"}  # Greek and Cyrillic capitals typed for these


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
    if (number := number_in_words(folded(numeral.rstrip(".º°ª")))) is not None:
        return [Value("first", (number * INSERTIONS,))]
    if raised := re.fullmatch(rf"(.+?)\.?(?:\^(\d+)|([{RAISED_FIGURES}]+)(\w?))", numeral):
        place = min(8 * int(folded(raised[2] or raised[3])) + bool(raised[4]), INSERTIONS // 2)
        return [Value(series, (*parts[:-1], parts[-1] + place)) for series, parts in values_of(raised[1])]
    if ordinal := re.fullmatch(r"(?i)[a-z]{1,2}\s(\w+)-[a-z]+", numeral):  # "a II-a"
        return values_of(ordinal[1])
    values = [] if numeral.isascii() else values_in_other_letters(numeral.rstrip(NUMERAL_SIGNS))
    return values or values_in_latin_letters(numeral.rstrip(NUMERAL_SIGNS).replace("/", "-"))


def values_in_other_letters(numeral: str) -> list[Value]:
    """A Greek or Cyrillic letter counts as the Latin one in its place. One such as "č" is inserted after "c"."""
    if numeral.islower() and re.fullmatch("[a-z]", folded(numeral)):
        return [Value("a", (values_of(folded(numeral))[-1].parts[0] + insertion("a"),))]
    roman = numeral.translate(str.maketrans(LIKE_ROMAN))
    values = values_in_latin_letters(roman)[:1] if re.fullmatch(SMALL_ROMAN.upper(), roman) else []
    letters = "|".join(sorted(other_letters(), key=len, reverse=True))
    latin, count = re.subn(letters, lambda letter: spelt(other_letters()[letter[0]], "a"), numeral.lower())
    if count and latin.isascii():
        own = values_in_latin_letters(latin.upper() if numeral.isupper() else latin)
        values += [value for value in own if value.series.lower() != "i"]
    return values


def values_in_latin_letters(numeral: str) -> list[Value]:
    small = folded(numeral.rstrip(".º°ª"))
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
    first, last = (ascii_lowercase.index(letter) + 1 for letter in (letters[0], letters[-1]))
    if first == last:
        values.append(("a", (first + 26 * (len(letters) - 1)) * INSERTIONS))
        if len(letters) > 1:
            values.append(("aa", first * INSERTIONS))
    if len(letters) == 2 and not roman:
        values.append(("a", (first % 26) * INSERTIONS + insertion(letters[1])))  # "za" is inserted before "a"
        if letters in digraphs():
            values.append(("a", (ascii_lowercase.index(digraphs()[letters]) + 1) * INSERTIONS + insertion("a")))
        if first != last:  # after "z", a list goes on with "za", "zb" or with "aa", "ab"
            values.append(("a", ((26 if first == 26 else 26 * first) + last) * INSERTIONS))
            values.append(("aa", last * INSERTIONS))  # "ba", "bb" and "bc" may be a list within "b"
    return values


def insertion(suffix: str) -> int:
    """The place of a suffix in small letters. They run "za", "a", "aa", "ab", "b", and "z1", "z2" as "za", "zb" do."""
    places = [int(own) if own.isdigit() else ascii_lowercase.index(own) + 1 for own in re.findall(r"\d+|.", suffix)]
    if len(places) > 1 and suffix[0] == "z":
        places[0] = 0
    return sum(min(place, 31) * weight for place, weight in zip(places, (32, 1), strict=False))
