"""The common legal abbreviations of each language, by their role in a sentence."""

from enum import IntEnum
from functools import cache

from lexspan.languages.data import languages, training_words


class Role(IntEnum):
    """Saved lexicons hold these numbers. A word that is listed under several roles takes the last."""

    LEADING = 1  # more of the sentence follows: Mr.
    CLOSING = 2  # it may end a sentence: Inc.
    AMBIGUOUS = 3  # it is also a word: No.


@cache
def abbreviations_of(lang: str | None, reading: bool) -> dict[Role, list[str]]:
    """From every language if none is given. The reading convention adds words, and gives some another role."""
    words = {role: training_words(role.name.lower(), lang) for role in Role}
    if not reading:
        return words
    added = {role: training_words(f"reading_{role.name.lower()}", lang) for role in Role}
    moved = {word for listed in added.values() for word in listed}
    return {role: [word for word in words[role] if word not in moved] + added[role] for role in Role}


def own_words(role: str, lang: str | None) -> list[str]:
    """The language's training words for this role. A text of unknown language has none."""
    return training_words(role, lang) if lang else []


def quotes_of(lang: str | None) -> list[str]:
    """The language's quotation marks, as formats: "„{}“"."""
    pairs = languages()[lang].words.get("quotation_marks", ()) if lang in languages() else ()
    return [f"{pair[0]}{{}}{pair[-1]}" for pair in pairs]
