"""Looks up the words of markers: those for divisions, and numbers in words.

One pattern of all languages' words would take a tenth of a second to compile, so they are kept in tables.
"""

import re
from collections.abc import Container
from functools import cache, lru_cache

from lexspan.languages.data import language_words, languages, words_for
from lexspan.text.letters import WORD, folded

# The kinds of division, from the largest down as most traditions rank them. The languages' files have their words,
# but for "portion", a named part of a code such as "Allgemeiner Teil", and for the sign "§".
DIVISIONS = (
    *("annex", "portion", "book", "part", "title", "subtitle", "chapter", "subchapter", "section", "subsection"),
    *("article", "clause", "provision", "paragraph", "item", "§"),
)
SIGNS = {"§": "§", "§§": "§", "¶": "paragraph", "{¶": "paragraph"}
# A sign, or up to three words. Each group ends where a phrase could.
PHRASE = re.compile(rf"(§§?|\{{?¶)|({WORD})(?!\w)(?:([ \xa0-]{WORD})(?!\w)([ \xa0-]{WORD}(?!\w))?)?")
folded_phrase = lru_cache(maxsize=4096)(folded)


def phrases_at(text: str, start: int, listed: Container[str]) -> list[tuple[str, int]]:
    """Each of the listed phrases that starts here, folded and with its end. The longest comes first."""
    found = PHRASE.match(text, start, start + 100)
    if not found:
        return []
    ends = [found.end(group) for group in (4, 3, 2, 1) if found[group]]
    return [(phrase, end) for end in ends if (phrase := folded_phrase(text[start:end])) in listed]


@cache
def titles(language: str | None = None) -> dict[str, str]:
    """Each word that names a division, in small letters, with its kind.

    Texts mix languages, so those of all count. But a homograph, such as the Estonian "Lisa", needs its own language,
    and a foreign word does not count where it only refers, as "Kap." does in Maltese.
    """
    words: dict[str, str] = {}
    referring = [word.lower() for word in language_words("referring", language)]
    for code in sorted(languages(), key=lambda code: code == language):  # its own kind for a word comes last, and wins
        barred = () if code == language else (*language_words("homographs", code), *referring)
        for division, listed in languages()[code].divisions.items():
            words |= {word.lower(): division for word in listed if word.lower() not in barred}
    return words


@cache
def divisions_by_title(language: str | None = None) -> dict[str, str]:
    """By the folded word, or the sign."""
    return {folded(word): division for word, division in titles(language).items()} | SIGNS


@cache
def titles_after_figure() -> frozenset[str]:
    """Those that may follow a figure, as in "2. Teil" and "3 §". They are folded."""
    return frozenset(folded(word).removesuffix(".") for word in words_for("after_figure"))
