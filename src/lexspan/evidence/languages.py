"""What a text's commonest words tell: whether it is English, and whether a span of it says anything."""

import re

from lexspan.text.words import Words


def words_in(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


ENGLISH = words_in(
    "the and of to my is that it for with have has had not this be are you we they he she at by from or any shall",
    "our your their been were would can if what",
)
FOREIGN = words_in(
    "der das und ich nicht ist mein meine mich mir ein eine zu von mit auf für oder",
    "el los las que y por una mi con para se de la en",
    "le les et je mon ma pas est un une du des il",
    "che di mio mia non è sono ho della",
    "não nao meu minha ele um uma em da",
)
LINKING = words_in(
    "also although and anyway besides but finally furthermore however meanwhile moreover nevertheless or so the then",
    "therefore thus yet",
    "aber allerdings außerdem dennoch doch jedoch oder trotzdem und",
    "además entonces no obstante pero sin embargo y",
    "ainsi alors cependant donc et mais ou pourtant toutefois",
    "comunque e inoltre ma però quindi tuttavia",
    "além disso contudo entanto então mas porém portanto todavia",
)
LEAST_ENGLISH, MOST_FOREIGN = 0.08, 0.2  # as a share of all words, and of the English ones


def is_english(text: str) -> bool:
    """A doubtful text is not: the encoder for other languages reads English too."""
    english, foreign, words = counts(text)
    return english >= LEAST_ENGLISH * words and foreign <= MOST_FOREIGN * english


def may_be_english(text: str) -> bool:
    """For a text too terse to tell, such as a list of keywords."""
    english, foreign, _ = counts(text)
    return foreign <= MOST_FOREIGN * english


def counts(text: str) -> tuple[int, int, int]:
    words = re.findall(r"[^\W\d]+", text.casefold())
    return sum(word in ENGLISH for word in words), sum(word in FOREIGN for word in words), len(words)


def says_something(words: Words, span: range) -> bool:
    """Whether it is more than punctuation and words such as "However"."""
    return any(words[number][0].isalnum() and words[number].casefold() not in LINKING for number in span)
