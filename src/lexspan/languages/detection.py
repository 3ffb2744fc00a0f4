"""Tells the language of a text by its common words."""

from collections import Counter
from functools import cache
from unicodedata import normalize

from lexspan.languages.data import languages

SAMPLES, SAMPLE_LENGTH = 6, 400  # a long text is judged by so many passages, of so many characters
MOST_REPEATS = 4  # of one word that count, so that a word which two languages share cannot decide alone
LEAST_SHARE = 0.06  # of a text's words that must be common ones. Below it, the language is none that we know
NEARLY = 0.7  # of the best score


def language_of(text: str) -> str | None:
    """Its ISO 639 code, or None if it is unknown or if two fit equally well."""
    scores = language_scores(text)
    best = max(scores.values(), default=0)
    winners = [code for code, score in scores.items() if score == best]
    return winners[0] if len(winners) == 1 and best >= LEAST_SHARE else None


def likely_languages(text: str) -> list[str]:
    """Those that fit nearly as well as the best, as two do in a bilingual text. All are likely if none fits."""
    scores = language_scores(text)
    return [code for code in languages() if scores.get(code, 0) >= NEARLY * max(scores.values(), default=0)]


def language_scores(text: str) -> dict[str, float]:
    """For each language that has any, the share of the text's words that are its common words."""
    sample = normalize("NFC", sample_of(text)).lower().split()
    words, total = Counter(filter(languages_by_word().__contains__, sample)), sum(map(str.islower, sample))
    hits: Counter[str] = Counter()
    for word, count in words.items():
        for code in languages_by_word()[word]:
            hits[code] += min(count, MOST_REPEATS)
    return {code: count / max(total, 1) for code, count in hits.items()}


def sample_of(text: str) -> str:
    if len(text) <= SAMPLES * SAMPLE_LENGTH:
        return text
    step = len(text) // SAMPLES
    return " ".join(text[start : start + SAMPLE_LENGTH] for start in range(0, SAMPLES * step, step))


@cache
def languages_by_word() -> dict[str, list[str]]:
    """The words for divisions count too, as a short law may have few others."""
    codes: dict[str, list[str]] = {}
    for code, language in languages().items():
        titles = [word for words in language.divisions.values() for word in words]
        for word in {word.lower() for word in (*language.common, *titles)}:
            codes.setdefault(word, []).append(code)
    return codes
