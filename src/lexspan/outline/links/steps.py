"""A citation as a path of steps from the outermost unit inwards: "Article 6(1)(a)" has three."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.text.letters import RAISED_FIGURES, folded
from lexspan.text.number_words import INSERTED, number_in_words
from lexspan.text.numerals import INSERTIONS, NUMERAL_SIGNS, SMALL_ROMAN, letter_values

# What a label such as "Article" or "Abs." can name, from the largest down. en.toml explains each kind.
GROUPS = ("portion", "book", "part", "title", "subtitle", "chapter", "subchapter", "subsection")
PROVISIONS = ("section", "article", "provision", "clause", "§")
SUBDIVISIONS = ("subprovision", "paragraph", "passage", "subparagraph", "item", "letter")
KINDS = ("annex", *GROUPS, *PROVISIONS, "recital", *SUBDIVISIONS)
RANKS = {kind: rank for rank, kind in enumerate(KINDS)}

ORDINAL_SIGN = re.compile(
    r"(?<=\d)(?:\.?[º°ª]|\.?o\b|er\b|re\b|ère\b|e?ème\b|st\b|nd\b|rd\b|th\b)|(?<=I)(?:er|ER|re)\b"
)
FRAMES = [form.split("*") for form in words_for("ordinal_forms")]  # as around the "III" of "a III-a"
AROUND_A_NUMERAL = f"()[]{{}}.\"'„“”‘’«» \xa0{NUMERAL_SIGNS}"
ROMAN = re.compile(SMALL_ROMAN)


class Step(NamedTuple):
    """One level of a citation.

    Attributes:
        kind: What its label names, or nothing if it has none, as "(a)" in "Article 6(a)".
        key: Its number, as `key_of` gives it. A step such as "this Article" has none.
        label: Its word, folded.
        is_bracketed: Whether its number stands in round brackets.
        is_ordinal: Whether it counts, as "the second paragraph" does, which may have no printed number.
        pointer: The role of a word beside its label: "this", "that", "its", "preceding" or "following". A
            label that is another instrument's name, as "U.S.C." is, counts as "its".
    """

    kind: str
    key: str
    label: str = ""
    is_bracketed: bool = False
    is_ordinal: bool = False
    pointer: str = ""


Path = tuple[Step, ...]


@lru_cache(maxsize=8192)
def key_of(numeral: str) -> str:
    """The same for each way to write one number: "L. 111-1" and "L111-1", "1º", "01" and "First".

    Letters keep their case where they stand alone, as "(a)" and "(A)" are different levels.
    """
    numeral = " ".join(numeral.strip(AROUND_A_NUMERAL).split())
    for before, after in FRAMES:
        if numeral.lower().startswith(before) and numeral.lower().endswith(after):
            numeral = numeral[len(before) : -len(after)]
    if len(numeral) > 2 and (number := number_in_words(folded(numeral))) is not None:
        return str(number)
    numeral = ORDINAL_SIGN.sub("", numeral).replace("–", "-").replace("‑", "-")
    if not re.search(r"\d", numeral):
        return re.sub(r"[\s-]", "", numeral)
    if re.match(r"[^\W\d]", numeral) and not re.fullmatch(r"\w+(?:\.\d+)+", numeral):
        numeral = numeral.replace(".", "")  # "L.O. 111-1"
    numeral = re.sub(rf"[\s*\u200d]|[.-](?=[{RAISED_FIGURES}])|-(?=[^\W\d])", "", numeral)
    return re.sub(r"(?<![\d])0+(?=\d)", "", numeral.lower())


@lru_cache(maxsize=8192)
def in_figures(key: str) -> str:
    """A Roman numeral's value, as "Article 5" may mean "ARTICLE V". Any other key is unchanged."""
    if key.isupper() and ROMAN.fullmatch(key.lower()):
        return str(letter_values(key.lower())[0][1] // INSERTIONS)
    return key


@lru_cache(maxsize=8192)
def series_of(key: str) -> frozenset[str]:
    """The series that a number could count in, each by its first numeral: "i" is a letter or a Roman numeral."""
    if re.search(r"\d", key) and not re.fullmatch(r"[^\W\d]\.\d", key):
        return frozenset({"1.1" if "." in key else "1"})
    letters = re.sub(rf"(?:{'|'.join(INSERTED)}|\.\d)\Z", "", key) or key
    series = {"i"} if ROMAN.fullmatch(letters.lower()) else set()
    if len(letters) == 1 or not series or letters.lower() in ("cc", "xx"):
        series.add("a")
    return frozenset(map(str.upper, series) if letters.isupper() else series)
