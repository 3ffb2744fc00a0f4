"""Features of several tokens together, which the paper's CRF lacks. Saved models depend on every detail here."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from lexspan.sentences.crf.features import LONGEST_WORD, signature

# Each run's first and last place, counted from the token.
SHAPE_RUNS = [(0, last) for last in (1, 2, 3, 4, 6)] + [(first, 0) for first in (-1, -2, -3, -5)]
SHAPE_RUNS += [(first, 1) for first in (-1, -2, -3, -4, -6, -8)] + [(-1, 2), (-2, 2), (-1, 4)]
WORD_RUNS = [(-1, 0), (-2, 0), (-3, 0), (-1, 1), (0, 2)]
REACH = 8


@lru_cache(maxsize=20_000)
def shape_of(word: str) -> str:
    classes = signature(word[:LONGEST_WORD])
    if word.isalnum():
        return re.sub(r"(.)\1+", r"\1", classes) + ("s" if len(word) <= 2 else "")
    return re.sub(r"(?s)(.)\1+", r"\1\1", classes)


def ngrams_of(words: Sequence[str], tokens: slice) -> Iterator[list[bytes]]:
    """The features of each of these tokens. A token amid plain words gets none, which saves most of the time."""
    around = [words[i] if 0 <= i < len(words) else "" for i in range(tokens.start - REACH, tokens.stop + REACH)]
    shapes = list(map(shape_of, around))
    lower = [word[:LONGEST_WORD].lower() for word in around]
    plain = [word.isalpha() or word in (" ", ",") for word in around]
    for i in range(REACH, len(around) - REACH):
        if all(plain[i - 2 : i + 3]):
            yield []
            continue
        runs = [("shapes", first, last, shapes[i + first : i + last + 1]) for first, last in SHAPE_RUNS]
        runs += [("words", first, last, lower[i + first : i + last + 1]) for first, last in WORD_RUNS]
        runs += [
            ("mixed", -1, 1, [lower[i - 1], *shapes[i : i + 2]]),
            ("mixed", 0, 2, [*shapes[i : i + 2], lower[i + 2]]),
            ("mixed", -2, 0, [*shapes[i - 2 : i], lower[i]]),
        ]
        yield [f"{first}:{last}:{name}={' '.join(run)!r}".encode() for name, first, last, run in runs]
