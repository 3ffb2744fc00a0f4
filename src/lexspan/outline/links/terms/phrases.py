"""The phrases with which a language defines a term, as patterns. en.toml explains each role."""

import re
from functools import cache, cached_property

from lexspan.languages.data import languages
from lexspan.text.letters import pattern_of

NOTHING = "(?!)"
CUES = "defining_unquoted", "not_defining", "introducing", "deeming", "naming_unquoted", "definition_lists"


class Phrases:
    """Those of one language, or of all if the text's language is unknown."""

    def __init__(self, code: str | None) -> None:
        self._languages = [language for own, language in languages().items() if code in (None, own)]
        self.common = frozenset(word for language in self._languages for word in language.common)
        divisions = (division for language in self._languages for division in language.divisions.items())
        self._divisions = {word.lower(): kind for kind, words in divisions for word in words}
        self._compiled: dict[str, re.Pattern[str]] = {}

    def words(self, role: str) -> list[str]:
        if role == "divisions":
            return [f"{word}*" for word in self._divisions]  # with any ending
        return [word for language in self._languages for word in language.words.get(role, ())]

    def pattern(self, template: str) -> re.Pattern[str]:
        """Compiles a verbose pattern in which <role> stands for any phrase of that role, in any letter case."""
        if template not in self._compiled:
            filled = re.sub(r"(?<!\?P)<(\w+)>", lambda role: f"(?i:{any_of(self.words(role[1]))})", template)
            self._compiled[template] = re.compile(filled, re.VERBOSE)
        return self._compiled[template]

    def division_in(self, words: str) -> str | None:
        """The kind of the first division that the words name, as in "Erster Teil" or "des Abschnitts"."""
        stems = (word[:end] for word in re.findall(r"\w+", words.lower()) for end in (None, -1, -2))
        return next((self._divisions[stem] for stem in stems if stem in self._divisions), None)

    @cached_property
    def cues(self) -> re.Pattern[str]:
        """Matches the character before any phrase that may go with a term that has no quotation marks.

        It scans the whole text. So it ignores only the case of first letters, and groups the phrases by those.
        """
        rests: dict[str, list[str]] = {}
        for phrase in (phrase for role in CUES for phrase in self.words(role)):
            for first in phrase[0].lower(), phrase[0].upper():
                rests.setdefault(first, []).append(phrase[1:])
        groups = [re.escape(first) + any_of(own) for first, own in rests.items()]
        return re.compile(rf"[ \n\t\xa0(](?={'|'.join(groups) or NOTHING})")


@cache
def phrases_of(code: str | None) -> Phrases:
    return Phrases(code)


def any_of(phrases: list[str]) -> str:
    """A phrase ends where a word does, or in an apostrophe. A line may wrap in it, and * stands for any letters."""
    if not phrases:
        return NOTHING
    pattern = pattern_of(phrases).replace(r"\ ", r"\s+").replace(r"\*", r"\w*").replace("'", "['’]")
    return rf"{pattern}(?!(?<=\w)\w)"
