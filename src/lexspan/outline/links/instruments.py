"""Tells from the words beside a citation whether it points into this document or into another instrument."""

import re
from collections import Counter
from functools import cache, cached_property
from typing import Literal, NamedTuple

from lexspan.outline.links.grammar import ASIDE, GAP, Grammar
from lexspan.text.letters import CAPITAL, SMALL

# "own" is this document by name, "nearby" is "above" or "below", and nothing means that the words do not say.
Whose = Literal["own", "nearby", "other", ""]
LONGEST_BEFORE = 70  # characters before a citation in which an instrument's name is looked for
# "BGB", "StPO", "U.S.C."
ACRONYM = rf"(?:{CAPITAL}{SMALL}{{0,12}}+{CAPITAL}[\w-]*+|(?:{CAPITAL}\.[ ]?){{2,}}+{CAPITAL}?)"


class Patterns(NamedTuple):
    after: re.Pattern[str]
    before: re.Pattern[str]
    own_name: re.Pattern[str]


@cache
def patterns_of(grammar: Grammar) -> Patterns:
    words = grammar.any
    instrument, determiner = words("instruments"), rf"(?:{words('determiners')}{GAP})?"
    after = rf"""
        (?: {GAP}{words("asides")} )? (?: {GAP}{ASIDE} )? (?P<comma> , )? {GAP}
        (?: (?P<nearby> {words("nearby")} )
          | (?P<own> {words("own")} | (?:{words("of", "in")}{GAP})? {determiner}{words("this")}{GAP}(?P<noun>\w+) )
          | {words("other")}
          | (?: (?: (?P<of> {words("of")} ) | (?P<in> {words("in")} ) ) ,? {GAP} {determiner} )?
            (?: (?P<name> (?: (?!{words("and", "determiners", "of", "in")}) [\w’'-]++ \.? {GAP} ){{0,5}}? {instrument} )
              | (?P<acronym> {ACRONYM} )
              | (?(of) | (?!) ) ) )
    """
    number = rf"(?:,?{GAP}(?:{words('number_signs')}\.?{GAP})?\(?[\w.]*\d[\w./–-]*+\)?){{0,3}}"
    before = rf"""
        (?<![\w.]) (?: (?P<own> {words("this")}{GAP} )? {instrument} | (?P<acronym> {ACRONYM} ) | \d+[ ]Stat\. )
        (?P<number> {number} ) (?P<comma> , )? {GAP} \Z
      | (?<!\w) (?P<nearby> {words("nearby")} ) ,? {GAP} (?: {words("in")}{GAP} | \( )? \Z
    """
    own_name = rf"{words('this')}{GAP}({CAPITAL}\w+)"
    return Patterns(*(re.compile(pattern, re.VERBOSE) for pattern in (after, before, rf"(?<!\w){own_name}")))


class Instruments:
    def __init__(self, grammar: Grammar, text: str) -> None:
        self.grammar, self.text, self.patterns = grammar, text, patterns_of(grammar)

    def whose(self, start: int, end: int, limit: int) -> Whose:
        return self.after(end, limit) or self.before(start)

    def after(self, end: int, limit: int) -> Whose:
        if not (found := self.patterns.after.match(self.text, end, limit)):
            return ""
        if found["nearby"]:
            return "nearby"
        if found["own"]:
            return "own"
        name = found["name"]
        if name and not found["of"]:
            words = name.split()
            if not found["in"] and (found["comma"] or len(words) > self.grammar_reach):
                return ""
            if found["in"] and not all(word[0].isupper() or word[0].isdigit() for word in words[1:]):
                return ""
        if found["acronym"] and not found["of"] and (found["comma"] or found["in"] or self.is_shouted(found.end())):
            return ""
        return "own" if name and self.is_own_name(name, found.end()) else "other"

    @cached_property
    def grammar_reach(self) -> int:
        """How many words a name may have that follows with no "of". Languages with a genitive need more than one."""
        return 1 if self.grammar.words.get("of") else 3

    def before(self, start: int) -> Whose:
        found = self.patterns.before.search(self.text, max(start - LONGEST_BEFORE, 0), start)
        if not found:
            return ""
        if found["nearby"]:
            return "nearby"
        if found["acronym"] and (self.is_shouted(start) or (found["comma"] and not found["number"])):
            return ""
        return "own" if found["own"] else "other"

    def is_shouted(self, at: int) -> bool:
        """Whether the text around is in capitals, so that they show no acronym."""
        return self.text[max(at - 20, 0) : at + 20].isupper()

    def is_own_name(self, name: str, end: int) -> bool:
        """Whether "the Agreement" is what the text elsewhere calls "this Agreement", and no more of a name follows."""
        goes_on = re.compile(rf"{GAP}(?:[\d(]|{CAPITAL})").match(self.text, end) or self.grammar.phrase("of").match(
            self.text, end
        )
        return not goes_on and name == self.own_name

    @cached_property
    def own_name(self) -> str | None:
        nouns = Counter(self.patterns.own_name.findall(self.text))
        return next((noun for noun, _ in nouns.most_common() if not self.grammar.labelled.match(noun)), None)
