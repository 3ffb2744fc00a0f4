"""Keeps a user's own abbreviations from ending a sentence."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

from lexspan.text.errors import InputError

BLANK_LINE = re.compile(r"[^\S\n]*\n[^\S\n]*\n[^\S\f]*+(?!\f)")


def checked_abbreviations(abbreviations: Iterable[str]) -> tuple[str, ...]:
    try:
        words = None if isinstance(abbreviations, str) else tuple(abbreviations)
    except TypeError:
        words = None
    if words is None or (words and not all(isinstance(word, str) for word in words)):
        raise InputError(f"abbreviations must be a list of strings such as ['Bekl.'], not {abbreviations!r}")
    return words


def spare_abbreviations(text: str, cuts: Iterable[int], abbreviations: tuple[str, ...]) -> list[int]:
    """Removes the cuts inside an abbreviation or just after one, unless a blank line follows."""
    continuations, reach = index(abbreviations)

    def is_spared(cut: int) -> bool:
        before = text[max(cut - reach, 0) : cut]
        after = squeeze(text[cut : cut + reach])
        starts = (start.start() for start in re.finditer(r"(?<!\w)\S", before))
        return any(after.startswith(continuations.get(squeeze(before[start:]), ())) for start in starts)

    return [cut for cut in cuts if text[cut - 1] != "." or BLANK_LINE.match(text, cut) or not is_spared(cut)]


@lru_cache(maxsize=16)
def index(abbreviations: tuple[str, ...]) -> tuple[dict[str, tuple[str, ...]], int]:
    """Maps each abbreviation's start, up to one of its periods, to the possible rests: "i.v." to "m.".

    Also returns how many characters on each side of a cut must be searched.
    """
    continuations: dict[str, tuple[str, ...]] = {}
    for abbreviation in abbreviations:
        word = squeeze(abbreviation).removesuffix(".") + "."
        for period in re.finditer(r"\.", word):
            head = word[: period.end()]
            continuations[head] = (*continuations.get(head, ()), word[period.end() :])
    return continuations, 2 * max(map(len, abbreviations)) + 4


def squeeze(text: str) -> str:
    """Drops white space and letter case, so that "i. V. m." and "I.V.M." match "i.V.m."."""
    return normalize("NFC", "".join(text.split())).casefold()
