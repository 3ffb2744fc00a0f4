"""The words with which one language cites a unit, from the [references] table of its file."""

import re
from functools import lru_cache
from itertools import takewhile

from lexspan.languages.data import languages, long_table
from lexspan.outline.links.steps import KINDS, key_of
from lexspan.text.letters import folded
from lexspan.text.number_words import ordinals_of
from lexspan.text.phrases import APOSTROPHE, any_of

SIGNS = {"§": ("§§", "§"), "paragraph": ("¶¶", "¶")}


class Vocabulary:
    """
    Attributes:
        words: By their role. The labels are under their kinds, such as "article", and all together under "labels".
        roles: Gives those of a word or phrase as it stands in a text.
    """

    def __init__(self, code: str) -> None:
        self.language = language = languages()[code]
        self.words = dict(long_table(code, "references"))
        listed = [*language.divisions.items(), *SIGNS.items(), *self.words.items()]
        listed.append(("section", self.words.get("codes", ())))
        kinds = {word.lower(): kind for kind, words in listed if kind in KINDS for word in words}
        self.words |= {kind: tuple(word for word in kinds if kinds[word] == kind) for kind in KINDS}
        self.words |= {"labels": tuple(kinds), "plurals": ("§§", "¶¶", *self.words.get("plurals", ()))}
        self.words["common"] = language.common
        self._whole: dict[str, set[str]] = {}
        self._wild: list[tuple[list[str], str]] = []  # the pieces around each entry's stars, and its role
        for role, words in self.words.items():
            for word in map(folded, words):
                if "*" in word:
                    self._wild.append((word.split("*"), role))
                else:
                    self._whole.setdefault(word.removesuffix("."), set()).add(role)
        self.roles = lru_cache(maxsize=16384)(self._roles)
        self.key_of_ordinal = lru_cache(maxsize=1024)(self._key_of_ordinal)
        self.first_role = lru_cache(maxsize=4096)(self._first_role)

    def _roles(self, phrase: str) -> frozenset[str]:
        phrase = " ".join(folded(re.sub(APOSTROPHE, "'", phrase)).split()).removesuffix(".")
        listed = self._whole.get(phrase, set())
        wild = {role for pieces, role in self._wild if fills(phrase, pieces)}
        return frozenset(listed | (wild - set(KINDS) if "labels" in listed else wild))

    def _first_role(self, phrase: str, roles: tuple[str, ...]) -> str:
        return next((role for role in roles if role in self.roles(phrase)), "")

    def kind(self, label: str) -> str:
        """What a label names, or nothing if the word is none."""
        return self.first_role(label, KINDS)

    def _key_of_ordinal(self, word: str) -> str:
        """A sentence inflects an ordinal in ways that a heading never does: "des Ersten Buches", "prvega odstavka"."""
        if (key := key_of(word)).isdigit():
            return key
        ordinals = sorted(ordinals_of(self.language).items(), key=lambda item: -item[1])  # of equals, the lowest stays
        shared = {shared_letters(folded(word), own): value for own, value in ordinals}
        longest = max(shared, default=0)
        return str(shared[longest]) if longest >= max(3, len(word) - 4) else key

    def any(self, *roles: str) -> str:
        """A pattern for the words of these roles."""
        return any_of(word for role in roles for word in self.words.get(role, ()))


def shared_letters(word: str, other: str) -> int:
    """At their starts."""
    return sum(1 for _ in takewhile(bool, map(str.__eq__, word, other)))


def fills(phrase: str, pieces: list[str]) -> bool:
    """Whether the phrase has the pieces of an entry such as "*gesetzbuch*"."""
    return pieces[-2] in phrase and phrase.startswith(pieces[0]) and phrase.endswith(pieces[-1])
