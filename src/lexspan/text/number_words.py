"""Numbers in words, as the languages' files give them: "Zweiter", "décimo segundo", "One"."""

from collections.abc import Iterable
from functools import cache
from itertools import product

from lexspan.languages.data import Language, languages, words_for
from lexspan.text.letters import folded, pattern_of

# Latin adverbs number a unit that was inserted later, as in "5-bis". Many languages borrow them.
LATIN_ADVERBS = "bis ter quater quinquies sexies septies octies novies/nonies decies undecies duodecies terdecies"


def counted(entries: Iterable[str]) -> dict[str, int]:
    """Each word with its place in the list, from 1."""
    return {word: number for number, entry in enumerate(entries, 1) for word in entry.split("/")}


INSERTED = counted(LATIN_ADVERBS.split())


def number_in_words(words: str) -> int | None:
    """The value of a number in words that `folded` has been applied to, or None."""
    return ordinals().get(words) or numerals_after_title().get(words)


@cache
def ordinals() -> dict[str, int]:
    """Those of every language, folded."""
    return {word: number for language in languages().values() for word, number in ordinals_of(language).items()}


def ordinals_of(language: Language) -> dict[str, int]:
    """Every form, folded. A ten and a unit make one word or two: "decimosegundo", "décima segunda"."""
    units, tens = (counted(map(folded, language.numbers.get(key, ()))) for key in ("ordinals", "tens"))
    endings = list(map(folded, language.numbers.get("endings", [""])))
    stems = units | {ten: 10 * count for ten, count in tens.items()}
    for ten, unit, ending, gap in product(tens, units, ("", *endings), ("", " ")):
        stems[ten + ending + gap + unit] = 10 * tens[ten] + units[unit]
    return {stem + ending: number for stem, number in stems.items() for ending in endings}


@cache
def ordinal_pattern() -> str:
    """Matches the forms of `ordinals_of`, in every language."""
    patterns = []
    for language in languages().values():
        units, tens = (list(counted(language.numbers.get(key, ()))) for key in ("ordinals", "tens"))
        ending = pattern_of(language.numbers.get("endings", ()))
        if units:
            ten = f"(?:{pattern_of(tens)}{ending}?[ ]?)?" if tens else ""
            patterns.append(ten + pattern_of(units + tens) + ending)
    return "(?:{})".format("|".join(patterns))


@cache
def numerals_after_title() -> dict[str, int]:
    """The words that are numerals only after the word for a division: "Article One", "Titre préliminaire".

    Each is there with its accents and without.
    """
    numbers = dict.fromkeys(words_for("sole"), 1) | dict.fromkeys(words_for("preliminary"), 0)
    for language in languages().values():
        numbers |= counted(language.numbers.get("cardinals", ()))
    return numbers | {folded(word): number for word, number in numbers.items()}
