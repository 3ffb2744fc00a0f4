"""Knows the name of an instrument in a text, and the name by which the text calls itself."""

import re
from collections import Counter
from functools import cached_property
from itertools import takewhile
from typing import Literal

from lexspan.outline.links.grammar import Grammar
from lexspan.outline.links.mentions import Mention

# Whose unit a citation names, by the words beside it. It is nothing if they do not say. "above", "below" and "own" mean
# this document, and "body" its main text, as "of the Agreement" does in an annex.
Whose = Literal["above", "below", "own", "body", "other", ""]
SAMPLE = 30_000  # characters at a text's start, in which its own name and its parties' are counted
FEWEST_USES_OF_A_PARTY = 5


class Instruments:
    def __init__(self, grammar: Grammar, text: str, is_judgment: bool) -> None:
        self.grammar, self.text, self.is_judgment = grammar, text, is_judgment

    def name_in(self, words: list[str]) -> list[str]:
        """The words up to one such as "Act", unless the sentence goes on before that."""
        for count, word in enumerate(words, 1):
            roles = self.grammar.roles(word)
            if "instruments" in roles:
                return words[:count]
            if roles & {"and", "of", "in", "determiners"} or word.endswith("."):
                break
        return []

    def is_named_in(self, passage: str) -> bool:
        """Whether the last instrument that it names is another."""
        words, roles = passage.split(), self.grammar.roles
        for at in reversed(range(1, len(words))):
            word = words[at].strip(",:;—()")
            if "instruments" in roles(word) and not self.is_own_agreement(word, words[at - 1]):
                following = takewhile(lambda own: not self.grammar.kind(own), words[at + 1 : at + 4])
                is_name = word.istitle() or has_figure("".join(following))
                return is_name and not any("this" in roles(own) for own in words[max(at - 2, 0) : at])
        return False

    def is_acronym(self, word: str, mention: Mention) -> bool:
        """As "BGB", "StPO" and "U.S.C." are. Beside a label in capitals, they show nothing but for periods."""
        if not word[0].isupper() or word[1:].islower() or sum(map(str.isupper, word)) < 2:
            return False
        label = self.text[mention.start : mention.start + 3]
        return word.count(".") > 1 or not (label.isalpha() and label.isupper())

    def is_party(self, acronym: str) -> bool:
        """A contract names its parties far more often than any law."""
        return self._acronyms[acronym] >= FEWEST_USES_OF_A_PARTY

    def is_own_agreement(self, word: str, before: str = "") -> bool:
        """Whether the text calls itself by the word, and the word `before` does not make it another's name."""
        roles = self.grammar.roles
        is_alone = not before.istitle() or "determiners" in roles(before)
        return is_alone and "agreements" in roles(word) and word == self._own_name and not self.is_judgment

    @cached_property
    def nouns_after_this(self) -> Counter[str]:
        this = "|".join(re.escape(word[1:]) for word in self.grammar.words.get("this", ())) or "(?!)"  # in either case
        return Counter(re.findall(rf"(?:{this})\s+(\w+)", self.text[:SAMPLE]))

    @cached_property
    def _own_name(self) -> str | None:
        """The noun that most often follows "this", but for labels."""
        nouns = self.nouns_after_this.most_common()
        return next((noun for noun, _ in nouns if noun.istitle() and not self.grammar.kind(noun)), None)

    @cached_property
    def _acronyms(self) -> Counter[str]:
        return Counter(re.findall(r"[A-Z][\w-]+", self.text[:SAMPLE]))


def has_figure(word: str) -> bool:
    return not word.isalpha() and any(map(str.isdigit, word))
