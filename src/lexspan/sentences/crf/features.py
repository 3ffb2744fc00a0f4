"""The features of Brugger et al. (2023). Saved models depend on every detail here."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

MARKS = {"end": ".?!", "open": "([{", "close": ")]}", "break": "\n", "apostrophe": "'’"}
MARK_OF = {mark: name for name, marks in MARKS.items() for mark in marks}
LONGEST_WORD = 40


def signature(word: str) -> str:
    return "".join("C" if c.isupper() else "c" if c.islower() else "D" if c.isdigit() else c for c in word)


# Each property of a word, with its reach in tokens to each side. A false value gives no feature.
PROPERTIES: dict[str, tuple[int, Callable[[str], object]]] = {
    "mark": (10, lambda word: MARK_OF.get(word[0], "none" if word[0].isalnum() or word.isspace() else "other")),
    "word": (7, str.lower),
    "length": (7, len),
    "signature": (5, signature),
    "lower": (3, lambda word: word[0].islower()),
    "upper": (3, lambda word: word[0].isupper()),
    "number": (3, str.isdigit),
    "space": (3, str.isspace),
}
REACH = max(reach for reach, _ in PROPERTIES.values())
PLACES = range(-REACH, REACH + 1)

# The features that a word gives to a token, for each place that the word can have relative to it.
Views = list[list[bytes]]
EDGE: Views = [[f"{place}:edge".encode()] for place in PLACES]  # before the start or past the end of the text


@lru_cache(maxsize=20_000)
def views_of(word: str) -> Views:
    values = [(name, reach, read(word[:LONGEST_WORD])) for name, (reach, read) in PROPERTIES.items()]
    known = [(f"{name}={value!r}".encode(), reach) for name, reach, value in values if value]
    return [[b"%d:%b" % (place, fact) for fact, reach in known if abs(place) <= reach] for place in PLACES]


def features_of(words: Sequence[str], tokens: slice) -> list[list[bytes]]:
    """The features of some of a text's tokens."""
    around = range(tokens.start - REACH, tokens.stop + REACH)
    views = [views_of(words[i]) if 0 <= i < len(words) else EDGE for i in around]
    count = tokens.stop - tokens.start
    columns = ([view[column] for view in views[column : column + count]] for column in range(len(PLACES)))
    return [[b"bias", *chain.from_iterable(row)] for row in zip(*columns, strict=True)]
