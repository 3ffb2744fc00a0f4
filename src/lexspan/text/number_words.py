"""Numbers in words, as the languages' files give them: "Zweiter", "décimo segundo", "One"."""

from collections.abc import Iterable
from functools import cache
from itertools import product

from lexspan.languages.data import Language, languages, words_for
from lexspan.text.letters import folded

# Latin adverbs number a unit that was inserted later, as in "5-bis". Many languages borrow them.
LATIN_ADVERBS = "bis ter quater quinquies sexies septies octies novies/nonies decies undecies duodecies terdecies"


def counted(entries: Iterable[str]) -> dict[str, int]:
    """Each word with its place in the list, from 1."""
    return {word: number for number, entry in enumerate(entries, 1) for word in entry.split("/") if word}


INSERTED = counted(LATIN_ADVERBS.split())


def number_in_words(words: str) -> int | None:
    """The value of a number in words that `folded` has been applied to, or None."""
    return numbers_in_words().get(words)


@cache
def numbers_in_words() -> dict[str, int]:
    """All that can follow the word for a division, folded."""
    return numerals_after_title() | ordinals()


@cache
def ordinals() -> dict[str, int]:
    """Those of every language, folded."""
    return {word: number for language in languages().values() for word, number in ordinals_of(language).items()}


def ordinals_of(language: Language) -> dict[str, int]:
    """Every form, folded. A ten and a unit make one word or two: "decimosegundo", "décima segunda"."""
    units, tens = (counted(map(folded, language.numbers.get(key, ()))) for key in ("ordinals", "tens"))
    endings = list(map(folded, language.numbers.get("endings", [""])))
    stems = units | {ten: 10 * count for ten, count in tens.items()}
    below_ten = [unit for unit in units if units[unit] < 10]
    for ten, unit, ending, gap in product(tens, below_ten, ("", *endings), ("", " ")):
        stems[ten + ending + gap + unit] = 10 * tens[ten] + units[unit]
    return {stem + ending: number for stem, number in stems.items() for ending in endings}


@cache
def numerals_after_title() -> dict[str, int]:
    """The words that are numerals only after the word for a division: "Article One", "Titre préliminaire"."""
    numbers = dict.fromkeys(words_for("sole"), 1) | dict.fromkeys(words_for("preliminary"), 0)
    for language in languages().values():
        numbers |= counted(language.numbers.get("cardinals", ()))
    return {folded(word): number for word, number in numbers.items()}


@cache
def digraphs() -> dict[str, str]:
    """The pairs that count as one letter, such as the Czech "ch", each with the letter before it."""
    entries = [entry.split("/") for language in languages().values() for entry in language.numbers.get("digraphs", ())]
    return {digraph: letter for letter, digraph in entries}


@cache
def other_letters() -> dict[str, int]:
    """The small letters that number lists in alphabets other than the Latin, each with its place."""
    alphabets = [counted(language.numbers.get("letters", ())) for language in languages().values()]
    return {letter: place for alphabet in alphabets for letter, place in alphabet.items()}
