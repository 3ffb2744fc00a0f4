"""The words with which one language cites a unit, from the [references] table of its file."""

from collections.abc import Iterable
from functools import lru_cache

from lexspan.languages.data import languages, long_table
from lexspan.outline.links.steps import KINDS
from lexspan.text.letters import folded, pattern_of

WORD_END = r"(?![^\W\d])"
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
        self.kind = lru_cache(maxsize=1024)(self._kind)

    def _roles(self, phrase: str) -> frozenset[str]:
        phrase = " ".join(folded(phrase).replace("’", "'").split()).removesuffix(".")
        listed = self._whole.get(phrase, set())
        wild = {role for pieces, role in self._wild if fills(phrase, pieces)}
        return frozenset(listed | (wild - set(KINDS) if "labels" in listed else wild))

    def _kind(self, label: str) -> str:
        """What a label names, or nothing if the word is none."""
        return next((kind for kind in KINDS if kind in self.roles(label)), "")

    def any(self, *roles: str) -> str:
        """A pattern for the words of these roles."""
        return any_of(word for role in roles for word in self.words.get(role, ()))


def fills(phrase: str, pieces: list[str]) -> bool:
    """Whether the phrase has the pieces of an entry such as "*gesetzbuch*"."""
    return pieces[-2] in phrase and phrase.startswith(pieces[0]) and phrase.endswith(pieces[-1])


def any_of(phrases: Iterable[str]) -> str:
    """Matches any of the phrases in any letter case, and across a line wrap. A "*" in one stands for any letters."""
    if not (phrases := [phrase.lower() for phrase in phrases]):
        return "(?!)"
    pattern = pattern_of(phrases).replace(r"\ ", r"\s{1,9}").replace(r"\*", r"[^\W\d]{0,40}").replace("'", "['’]")
    return rf"(?:(?i:{pattern})(?:{WORD_END}|(?<!\w)))"
