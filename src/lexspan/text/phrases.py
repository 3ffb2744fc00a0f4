"""Turns the phrases of a language's file into a pattern."""

import re
from collections.abc import Iterable

from lexspan.text.letters import ACCENT, folded, pattern_of

WORD_END = rf"(?![^\W\d]|{ACCENT})"
ANY_LETTERS = rf"(?:[^\W\d]{ACCENT}?){{0,40}}"
APOSTROPHE = "['’´`]"  # as typed, typeset and scanned


def any_of(phrases: Iterable[str]) -> str:
    """Matches any of the phrases in any letter case, and across a line wrap. A "*" in one stands for any letters."""
    rests: dict[str, list[str]] = {}
    for phrase in map(str.lower, phrases):
        rests.setdefault(phrase[0], []).append(phrase[1:])
    # A branch that opens with a plain set of letters is ruled out far more quickly than one that ignores case.
    branches = [f"{initial_of(first)}(?i:{pattern_of(rest)})" for first, rest in rests.items()]
    pattern = "|".join(branches).replace(r"\ ", r"\s{1,40}").replace(r"\*", ANY_LETTERS).replace("'", APOSTROPHE)
    return rf"(?:(?:{pattern})(?:{WORD_END}|(?<!\w)))" if branches else "(?!)"


def initial_of(letter: str) -> str:
    """Matches a phrase's first letter in either case, with or without its accent."""
    forms = dict.fromkeys([letter, letter.upper()[0], folded(letter)[0], folded(letter)[0].upper()[0]])
    return ANY_LETTERS if letter == "*" else f"[{re.escape(''.join(forms))}]{'' if letter.isascii() else ACCENT + '?'}"
