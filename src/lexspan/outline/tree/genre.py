"""Tells a judgment from a law or a contract."""

from collections import Counter

from lexspan.languages.data import Language
from lexspan.languages.detection import sample_of
from lexspan.outline.tree.candidates import Candidate, Kind, Place
from lexspan.outline.tree.source import Source
from lexspan.text.numerals import INSERTIONS

OPENING = 2000  # characters, which name the court and the parties
FEWEST_WORDS = 2
MOST_REPEATS = 4  # of one word that count


def is_judgment(source: Source, language: Language) -> bool:
    """By its words. A code of procedure speaks of courts too, but it is made of articles."""
    sample = sample_of(source.text) if len(source.text) > 2 * OPENING else source.text[OPENING:]
    words = Counter(f"{source.text[:OPENING]} {sample}\n".lower().replace(",", " ").replace(".\n", " ").split())
    own, other = (
        sum(min(words.get(word.lower(), 0), MOST_REPEATS) for word in language.words.get(role, ()))
        for role in ("in_judgments", "in_instruments")
    )
    return own >= FEWEST_WORDS and own > other and not is_made_of_articles(source.text, source.candidates)


def is_made_of_articles(text: str, candidates: list[Candidate]) -> bool:
    """Whether articles that follow each other in sequence hold over half of the text."""
    lasts: dict[int, Candidate] = {}
    lengths = []
    for own in candidates:
        if own.reading.kind in (Kind.ARTICLE, Kind.SECTION) and own.place <= Place.LINE_START:
            last = lasts.get(own.reading.style)
            if last and 0 < own.reading.parts[-1] - last.reading.parts[-1] <= INSERTIONS:
                lengths.append(own.start - last.start)
            lasts[own.reading.style] = own
    return bool(lengths) and sum(lengths) * (1 + 1 / len(lengths)) > len(text) / 2  # the last is taken to be as long
