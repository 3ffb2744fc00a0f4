"""Letters, for patterns. `re` knows no Unicode categories, and the `regex` package is slow to import."""

import re
from collections.abc import Iterable
from unicodedata import category, normalize

# Latin with all its accents, Greek and Cyrillic.
ALPHABETS = [chr(code) for block in (range(0x41, 0x530), range(0x1E00, 0x2000)) for code in block]
CAPITAL = "[{}]".format("".join(letter for letter in ALPHABETS if category(letter) == "Lu"))
SMALL = "[{}]".format("".join(letter for letter in ALPHABETS if category(letter) == "Ll"))
ACCENT = "[\u0300-\u036f]"
RAISED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LETTER = rf"[^\W\d_{RAISED_FIGURES}]"
WORD = rf"(?:{LETTER}++{ACCENT}*+)++"


def folded(word: str) -> str:
    """In small letters, and without accents."""
    return word.lower() if word.isascii() else re.sub(ACCENT, "", normalize("NFKD", word)).lower()


def pattern_of(words: Iterable[str]) -> str:
    """Matches any of the words, the longest first. An accent may be missing, or be a character of its own."""

    def letter(own: str) -> str:
        return re.escape(own) if own.isascii() else f"(?:{own}|{folded(own)}(?-i:{ACCENT})?)"  # (?i) is slow here

    longest_first = sorted(dict.fromkeys(words), key=len, reverse=True)
    return "(?:{})".format("|".join("".join(map(letter, word)) for word in longest_first))
