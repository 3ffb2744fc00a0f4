"""Reads abbreviations/*.txt, the common legal abbreviations of each language. They are model-written."""

from enum import IntEnum
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("abbreviations")
# Words that a number or letter follows, which may then end the sentence.
REFERENCES = {
    "de": "§ § Absatz Abs. Satz Nummer Ziffer Anlage Artikel Jahr",
    "en": "Exhibit Exhibit Schedule Annex Appendix Attachment Section Article Part clause paragraph",
    "es": "anexo Anexo artículo apartado",
    "fr": "annexe Annexe article alinéa",
    "it": "allegato Allegato articolo comma",
    "pt": "anexo Anexo artigo item",
}


class Role(IntEnum):
    """The headings in a list. A word under several takes the last."""

    LEADING = 1  # more of the sentence follows: Mr.
    CLOSING = 2  # it may end a sentence: Inc.
    AMBIGUOUS = 3  # it is also a word: No.


@cache
def abbreviations_of(lang: str | None, reading: bool) -> dict[Role, list[str]]:
    """From every language if none is given. The lists for the reading convention add words, and move some."""
    words = read_lists(lang, "")
    if reading:
        more = read_lists(lang, "-reading")
        moved = {word for listed in more.values() for word in listed}
        return {role: [word for word in words[role] if word not in moved] + more[role] for role in Role}
    return words


def read_lists(lang: str | None, suffix: str) -> dict[Role, list[str]]:
    words: dict[Role, list[str]] = {role: [] for role in Role}
    for file in sorted(FOLDER.glob(f"??{suffix}.txt")):
        if lang in (None, file.name[:2]):
            for section in file.read_text(encoding="utf-8").split("[")[1:]:
                heading, _, listed = section.partition("]")
                words[Role[heading.upper()]] += listed.split()
    return words
