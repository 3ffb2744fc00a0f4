"""Tells a judgment from a law or a contract."""

from collections import Counter
from functools import cache
from itertools import pairwise

from lexspan.languages.data import Language
from lexspan.languages.detection import sample_of
from lexspan.outline.tree.candidates import After, Candidate, Kind, Place
from lexspan.outline.tree.source import Source
from lexspan.outline.tree.styles import STYLES
from lexspan.text.markers import LONGEST_HEADING
from lexspan.text.numerals import INSERTIONS

OPENING = 2000  # characters, which name the court and the parties
LONGEST_TITLE = 5  # words
FEWEST_WORDS = 2
MOST_REPEATS = 4  # of one word that count


def is_judgment(source: Source, language: Language) -> bool:
    """By its words. A code of procedure and a settlement speak of courts too, but their form or title shows them."""
    title = source.text[:LONGEST_HEADING].lstrip().partition("\n")[0].lower().split()
    if len(title) <= LONGEST_TITLE and not cues(language.words.get("instrument_titles", ())).isdisjoint(title):
        return False
    sample = sample_of(source.text) if len(source.text) > 2 * OPENING else source.text[OPENING:]
    words = f"{source.text[:OPENING]} {sample}\n".lower().replace(",", " ").replace(".\n", " ").split()
    own, other = (score(words, language.words.get(role, ())) for role in ("in_judgments", "in_instruments"))
    if own < FEWEST_WORDS or own <= other:
        return False
    return not (is_made_of_articles(source.text, source.candidates) or is_made_of_sections(source.candidates))


def score(words: list[str], listed: tuple[str, ...]) -> int:
    return sum(min(count, MOST_REPEATS) for count in Counter(filter(cues(listed).__contains__, words)).values())


@cache
def cues(listed: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(str.lower, listed))


def is_made_of_sections(candidates: list[Candidate]) -> bool:
    """Whether most figures open a heading that "(1)" follows at once, as in a British act."""
    figures = [pair for pair in pairwise(candidates) if STYLES[pair[0].reading.style] in ("1", "1.")]
    sections = sum(
        own.after == After.SHORT_LINE
        and following.start - own.start <= LONGEST_HEADING
        and STYLES[following.reading.style] == "(1)"
        for own, following in figures
    )
    return sections >= max(2, len(figures) / 2)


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
