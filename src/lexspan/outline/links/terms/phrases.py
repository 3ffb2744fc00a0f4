"""The phrases with which a language defines a term, as patterns. en.toml explains each role."""

import re
from functools import cache, cached_property
from unicodedata import normalize

from lexspan.languages.data import languages, words_for
from lexspan.text.phrases import any_of

CUES = "defining_unquoted", "including", "introducing", "deeming", "naming_unquoted", "definition_lists"
CUE = "|".join(f"<{role}>" for role in CUES)
WORD = re.compile(r"[^\s(,—]+")
REACH = 40  # characters before a keyword in which its phrase starts


class Phrases:
    """Those of one language, or of all if the text's language is unknown."""

    def __init__(self, code: str | None) -> None:
        self._languages = [language for key, language in languages().items() if code in (None, key)]
        self.common = frozenset(word for language in self._languages for word in language.common)
        divisions = (division for language in self._languages for division in language.divisions.items())
        self._divisions = {word.lower(): kind for kind, words in divisions for word in words}
        self._compiled: dict[str, re.Pattern[str]] = {}

    def words(self, role: str) -> list[str]:
        """Those of a key of [words], or of one of the three roles that are made here."""
        if role == "sure_in_any_language":  # a text may mix languages, or be too short to tell its own
            return list(words_for("defining_unquoted"))
        if role == "common":
            return sorted(self.common)
        if role == "divisions":
            return [f"{word}*" for word in self._divisions]  # with any ending
        return [word for language in self._languages for word in language.words.get(role, ())]

    def pattern(self, template: str) -> re.Pattern[str]:
        """Compiles a verbose pattern in which <role> stands for any phrase of that role, in any letter case."""
        if template not in self._compiled:
            filled = re.sub(r"(?<!\?P)<(\w+)>", lambda role: any_of(self.words(role[1])), template)
            self._compiled[template] = re.compile(filled, re.VERBOSE)
        return self._compiled[template]

    def division_in(self, words: str) -> str | None:
        """The kind of the first division that the words name, as in "Erster Teil" or "des Abschnitts"."""
        stems = (word[:end] for word in re.findall(r"\w+", words.lower()) for end in (None, -1, -2))
        return next((self._divisions[stem] for stem in stems if stem in self._divisions), None)

    def cues_in(self, text: str) -> list[int]:
        """The rising offsets of the phrases that may go with a term that has no quotation marks.

        A pattern would be slow on the whole text. So each phrase is found by a keyword, and by counting back from it.
        """
        starts = set()
        for keyword, places in self._keywords.items():
            at = text.find(keyword)
            while at >= 0:
                words = [word.start() for word in WORD.finditer(text, max(at - REACH, 0), at + 1)]
                starts.update([words[-1 - place] for place in places if place < len(words)])
                at = text.find(keyword, at + 1)
        cue = self.pattern(CUE)
        return [start for start in sorted(starts) if cue.match(text, start)]

    @cached_property
    def _keywords(self) -> dict[str, set[int]]:
        """Each phrase's longest word that is not common, with the numbers of words that stand before it."""
        keywords: dict[str, set[int]] = {}
        for phrase in (phrase for role in CUES for phrase in self.words(role)):
            words = [max(re.split(r"[*']", word), key=len) for word in WORD.findall(phrase)]
            place = max(range(len(words)), key=lambda at: (words[at] not in self.common, len(words[at]), at))
            keyword = words[place] if place else words[0][1:]  # a phrase may open with a capital
            for form in keyword, normalize("NFD", keyword):
                keywords.setdefault(form or words[0], set()).add(place)
        return keywords


@cache
def phrases_of(code: str | None) -> Phrases:
    return Phrases(code)
