"""Finds the ends of sentences inside a statute's paragraphs by rule, for languages that no released model knows."""

import re
from collections import Counter
from collections.abc import Iterable

from lexspan.sentences.fast.word_lists import Role, abbreviations_of
from lexspan.text.letters import CAPITAL, SMALL

# A word and its stop, before a capital or a numbered paragraph: "daně. Příjem", "1983. 3) Η".
CANDIDATE = re.compile(
    rf"""(?P<word>[^\s(]*?)[.?!]["”’»«“)\]]*(?=\ +(?P<marker>\(?\d\d?[.)]\ )?["„“«»]?(?P<next>{CAPITAL}\w*\.?))"""
)
INSIDE = re.compile(rf"(?<={SMALL} )[^\W\d]+")  # a word that opens no sentence
GOES_ON = re.compile(rf"([^\W\d]+)\. ?(?:\d+[ ,/]|{SMALL}{{2}})")


class StatuteEnds:
    """As in Punkt, a period after an abbreviation or a number is an end only if the next word seldom has a capital."""

    def __init__(self, lang: str, statutes: Iterable[str]) -> None:
        text = "\n".join(statutes)
        listed = {role: {word.lower()[:-1] for word in words} for role, words in abbreviations_of(lang, True).items()}
        self.inside = Counter(INSIDE.findall(text))
        caseless = Counter(re.findall(r"[^\W\d]+", text.lower()))
        going_on = Counter(word.lower() for word in GOES_ON.findall(text))
        learnt = {word for word, count in going_on.items() if count > 1 and 5 * count > caseless[word]}
        self.leading = listed[Role.LEADING] - listed[Role.AMBIGUOUS] - listed[Role.CLOSING]
        self.abbreviations = learnt.union(*listed.values())

    def __call__(self, paragraph: str) -> list[int]:
        return [found.end() for found in CANDIDATE.finditer(paragraph) if self.is_end(found)]

    def is_end(self, found: re.Match[str]) -> bool:
        word, following = found["word"].lower(), found["next"]
        if word in self.leading:
            return False
        small, capital = self.inside[following.lower()], self.inside[following.rstrip(".")]
        if word[-1:].isdigit():
            return small >= capital and (len(word) > 3 or not found["marker"])
        if word in self.abbreviations or len(word) == 1 or "." in word:
            return small > capital and not found["marker"]
        return True
