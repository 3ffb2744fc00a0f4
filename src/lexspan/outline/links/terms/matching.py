"""Finds many terms in a text in one pass, through a trie of their words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lexspan.outline.links.terms.phrases import Phrases

WORD = re.compile(r"\w+")
NEXT_WORD = re.compile(r"(?:\s*+|\s?[^\w\s]{1,2}\s?)(?<!\w)(\w+)")
SHORTEST_STEM = 3  # letters
Words = tuple[str, ...]


class Match(NamedTuple):
    start: int
    end: int
    term: Words  # as `words_of` gives it


@dataclass(slots=True)
class Node:
    following: dict[str, "Node"] = field(default_factory=dict)
    terms: list[Words] = field(default_factory=list)  # that end here. They differ in their capitals


def words_of(term: str, phrases: Phrases) -> Words:
    """Without an article, as “the controller” is also used in "a controller"."""
    article = phrases.pattern(r"<articles>\s*+(?=\w)").match(term)
    return tuple(WORD.findall(term, article.end() if article else 0))


class Matcher:
    def __init__(self, terms: Iterable[Words], phrases: Phrases) -> None:
        self.root = Node()
        self.readings: dict[str, list[str]] = {}  # for each form of a word, the terms' words that it may be
        endings = [group.split("/") for group in phrases.words("inflections")]
        for term in dict.fromkeys(terms):
            node = self.root
            for word in map(str.lower, term):
                node = node.following.setdefault(word, Node())
                self.readings[word] = [word]
            node.terms.append(term)
        for word in list(self.readings):
            for form in forms_of(word, endings):
                self.readings.setdefault(form, []).append(word)

    def matches(self, text: str) -> Iterator[Match]:
        """In order, and the longest at each place. A term's capitals must be there."""
        first_words = {
            form for form, words in self.readings.items() if not self.root.following.keys().isdisjoint(words)
        }
        initials = "".join({re.escape(letter) for word in first_words for letter in (word[0], word[0].upper())})
        end = 0
        for word in re.finditer(rf"[{initials}](?<!\w.)\w*", text) if initials else ():
            if word[0].lower() in first_words and word.start() >= end and (match := self.longest(text, word)):
                end = match.end
                yield match

    def longest(self, text: str, first: re.Match[str]) -> Match | None:
        found = None
        nodes, words, end = [self.root], [first[0]], first.end()
        while True:
            readings = self.readings.get(words[-1].lower(), ())
            nodes = [node.following[word] for node in nodes for word in readings if word in node.following]
            if fitting := [term for node in nodes for term in node.terms if all(map(has_capitals, words, term))]:
                found = Match(first.start(), end, fitting[0])
            following = NEXT_WORD.match(text, end) if any(node.following for node in nodes) else None
            if not following:
                return found
            words.append(following[1])
            end = following.end()


def forms_of(word: str, endings: list[list[str]]) -> list[str]:
    """Its other forms. The endings of a group may replace each other, as "y" and "ies" do."""
    forms = [
        stem + other
        for group in endings
        for ending in group
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= SHORTEST_STEM
        for other in group
    ]
    return [form for form in dict.fromkeys(forms) if form != word]


def has_capitals(used: str, defined: str) -> bool:
    """ "AFFILIATE" is used as "Affiliate", but an acronym keeps all its capitals."""
    if defined.isupper() and len(defined) <= SHORTEST_STEM and used.lower() == defined.lower():
        return used == defined
    return used[0].isupper() or not defined[0].isupper()


def is_in_sentence(text: str, at: int) -> bool:
    """Whether a word follows another in its line, so that a capital is its own."""
    return at > 1 and text[at - 1] == " " and text[at - 2].islower()
