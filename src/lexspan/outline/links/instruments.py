"""Tells from the words beside a citation whether it points into this document or into another instrument."""

import re
from collections import Counter
from functools import cache, cached_property
from typing import Literal

from lexspan.outline.links.grammar import ASIDE, WRAP, Grammar
from lexspan.outline.links.mentions import Mention
from lexspan.outline.links.steps import GROUPS, Step

# "body" is this document by its name, which an annex uses for the main text. Nothing means that the words do not say.
Whose = Literal["above", "below", "own", "body", "other", ""]
LONGEST_BEFORE = 70  # characters before a citation in which an instrument's name is looked for
ACRONYM = re.compile(r"(?:\w+\.){2,}\w?|[^\W\d][\w-]*")  # if it has two capitals, as "BGB", "StPO" and "U.S.C." do
REMARK = re.compile(r"[^,.;:()\n]{3,80}(?=,)")
MORE_OF_A_NAME = re.compile(rf"{WRAP}([\d(]|\w+)")


@cache
def tail_of(grammar: Grammar) -> re.Pattern[str]:
    """Matches the words after a citation, as far as they could tell its instrument."""
    words = grammar.any
    determiner = rf"(?:{words('determiners')}{WRAP})?"
    period = (
        grammar.idle_period if grammar.words.get("determiners") else rf"(?:(?<=\d)\.|{grammar.idle_period})"
    )  # "članka 12. Zakona"
    return re.compile(
        rf"""
        {period} (?: {WRAP}{words("asides")} )? (?: {WRAP}{ASIDE} )? (?P<comma> , )? {WRAP}
        (?: (?P<above> {words("above")} ) | (?P<below> {words("below")} ) | (?P<own> {words("own")} )
          | (?P<other> {words("other")} )
          | (?: (?: (?P<of> {words("of")} ) | (?P<in> {words("in")} ) ) ,? {WRAP} {determiner} )?
            (?: {words("this")} {WRAP} (?P<noun> \w+ ) | (?P<words> (?: \w[\w\u0300-\u036f’'.-]*+ {WRAP} ){{0,6}} ) ) )
        """,
        re.VERBOSE,
    )


def is_acronym(word: str) -> bool:
    return word[0].isupper() and not word[1:].islower() and sum(map(str.isupper, word)) > 1


def is_before_number(grammar: Grammar, word: str) -> bool:
    """As "(EU)" and "No" are in "Regulation (EU) No 5"."""
    return (word.isupper() and word[0] == "(") or "number_signs" in grammar.roles(word)


class Instruments:
    def __init__(self, grammar: Grammar, text: str, is_judgment: bool) -> None:
        self.grammar, self.text, self.is_judgment = grammar, text, is_judgment

    def whose(self, mention: Mention) -> Whose:
        after = self.after(mention.end, mention.cited[-1].path[0])
        is_sure = after in ("own", "body", "other") or (after and self.is_judgment)
        return after if is_sure else self.before(mention) or after

    def after(self, end: int, first: Step) -> Whose:
        """`first` is the citation's outermost step."""
        found = tail_of(self.grammar).match(self.text, end)
        assert found  # all of it is optional
        if found["words"] is None and not found["noun"]:
            return next(role for role in ("above", "below", "own", "other") if found[role])
        if noun := found["noun"]:
            if self.is_judgment and found["of"] and "judgments" not in self.grammar.roles(noun):
                return "other"
            return "own" if found["of"] or not (found["comma"] or self.is_judgment) else ""
        words = found["words"].split()
        name = self.name_in(words)
        if len(name) == 1 and self.is_own_name(name[0], found.start("words")):
            return "body" if found["of"] or found["in"] else ""
        if found["comma"] and not (found["of"] or name) and self.is_named_after_remark(found.end("comma")):
            return "other"
        if found["in"] and words and not self.grammar.words.get("of"):  # "des" and "der" have other uses too
            return "other" if name or is_acronym(words[0]) or (first.kind in GROUPS and words[0].istitle()) else ""
        if found["of"]:
            return "other" if name or not (found["comma"] and words and words[0].islower()) else ""
        if found["in"]:
            is_idiom = len(words) > 1 and words[0].islower() and "in" in self.grammar.roles(words[1])  # "in order to"
            return "other" if name and not (is_idiom or any(map(str.islower, name[1:]))) else ""
        if not words or first.kind == "subprovision" or words[0].istitle() > ("\n" not in found[0]):
            return ""
        has_genitive = not self.grammar.words.get("determiners")  # "§ 5 občanského zákoníku"
        if name and not found["comma"] and (len(name) <= 1 + has_genitive or not any(map(str.islower, name))):
            return "other"
        is_subject = len(words) > 1 and words[1].islower() and first.kind in ("section", "clause", "paragraph", "annex")
        return "other" if is_acronym(words[0]) and not (is_subject or self.is_shouted(end)) else ""

    def is_named_after_remark(self, start: int) -> bool:
        """As in "el artículo 21, sobre promoción, del Real Decreto"."""
        if not (remark := REMARK.match(self.text, start)):
            return False
        found = tail_of(self.grammar).match(self.text, remark.end())
        return bool(found and found["of"] and found["words"] and self.name_in(found["words"].split()))

    def is_named_in(self, passage: str) -> bool:
        """Whether the last instrument that it names is another."""
        words, roles = passage.split(), self.grammar.roles
        for at in reversed(range(1, len(words))):
            word = words[at].strip(",:;—()")
            if "instruments" in roles(word) and not self.is_own_agreement(word, words[at - 1]):
                is_name = word.istitle() or any(map(str.isdigit, "".join(words[at + 1 : at + 3])))
                return is_name and not any("this" in roles(own) for own in words[max(at - 2, 0) : at])
        return False

    def name_in(self, words: list[str]) -> list[str]:
        """The words up to one such as "Act", unless the sentence goes on before that."""
        for count, word in enumerate(words, 1):
            roles = self.grammar.roles(word)
            if "instruments" in roles:
                return words[:count]
            if roles & {"and", "of", "in", "determiners"} or word.endswith("."):
                break
        return []

    def before(self, mention: Mention) -> Whose:
        """As in "Code Section 409A", "Pub. L. 98–621, § 10" and "set out above in paragraph 12"."""
        start, roles = mention.start, self.grammar.roles
        words = self.text[max(start - LONGEST_BEFORE, mention.earliest) : start].rpartition("\n\n")[2].split()
        has_comma, has_number = bool(words) and words[-1].endswith(","), False
        if place := self.place_before(words):
            return place
        if words and words[-1].startswith("(") and not words[-1].strip("(").istitle() and words[-1][-1] != ")":
            has_comma = bool(words.pop())  # "the Act (see section 5)"
        while words and (
            any(map(str.isdigit, words[-1])) or (has_number and is_before_number(self.grammar, words[-1]))
        ):
            if words.pop().endswith((".", ";", ":")) and not has_number:
                return ""
            has_number = True
        is_abbreviated = self.text[start] == "§" or self.text.startswith(
            ".", start + len(mention.cited[0].path[0].label)
        )
        if has_comma and has_number and is_abbreviated:
            return "other"  # a note of history: "1995, c. 1, s. 11"
        if not words or not (word := words[-1].strip("(,")):
            return ""
        if word.istitle() and word.isalpha() and self.ends_name(words[:-1]):
            return "other"
        if "instruments" in roles(word) and (not word.endswith(".") or has_number or len(word) < 5):
            if len(words) > 1 and "this" in roles(words[-2]):
                return "own" if not self.is_judgment else "other"
            is_loose = (
                has_comma and not has_number and (word.islower() or self.is_own_agreement(word, "".join(words[-2:-1])))
            )
            return "" if is_loose else "other"
        if word.istitle() and word.endswith((".", ".)")) and len(word) <= 9 and self.grammar.words.get("number_first"):
            return "other"  # "Nkt. 7. §"
        is_name = (
            is_acronym(word)
            and ACRONYM.fullmatch(word)
            and (has_number or not has_comma or mention.cited[0].path[0].kind in ("article", "§"))
        )
        is_heading = "\n" in self.text[start - 3 : start] and word.isupper() and "." not in word
        return "other" if is_name and not (is_heading or self.is_shouted(start)) else ""

    def ends_name(self, words: list[str]) -> bool:
        """Whether a word after these goes on with an instrument's name, as in "Code of Civil Procedure"."""
        for word in reversed(words[-4:]):
            word, roles = word.lstrip("("), self.grammar.roles(word.lstrip("("))
            if not (word.isalpha() and (word.istitle() or "of" in roles)):
                break
            if "instruments" in roles:
                return not self.is_own_agreement(word)
        return False

    def place_before(self, words: list[str]) -> Whose:
        """As in "set out above in paragraph 12" and "(above, paragraph 12)".

        Not as in "Roe, above, paragraph 12", "the court below at paragraph 12" or "as noted above, paragraph 12 says".
        """
        roles = self.grammar.roles
        for at in range(len(words) - 1, max(len(words) - 3, -1), -1):
            word, before = words[at], words[at - 1] if at else ""
            if place := self.grammar.first_role(word.strip("(,"), ("above", "below")):
                opens_phrase = word.startswith("(") or before.endswith((":", ";", ",", "."))
                follows_name = before.istitle() and before[-1] not in ".:;"
                is_other = follows_name or "other" in roles(f"{before} {word.rstrip(',')}")
                is_sure = "see" in roles(before.lstrip("(")) or not (is_other or (word[-1] == "," and not opens_phrase))
                return "" if not is_sure else "above" if place == "above" else "below"
            if not (word.startswith("(") or "in" in roles(word)):
                break
        return ""

    def is_shouted(self, at: int) -> bool:
        """Whether the text around is in capitals, so that they show no acronym."""
        return self.text[max(at - 20, 0) : at + 20].isupper()

    def is_own_agreement(self, word: str, before: str = "") -> bool:
        """Whether the text calls itself by the word, and the word `before` does not make it another's name."""
        roles = self.grammar.roles
        is_alone = not before.istitle() or "determiners" in roles(before)
        return is_alone and "agreements" in roles(word) and word == self.own_name and not self.is_judgment

    def is_own_name(self, word: str, start: int) -> bool:
        """Whether "the Agreement" is what the text elsewhere calls "this Agreement", and no more of a name follows."""
        if not self.is_own_agreement(word.rstrip(".")):
            return False
        more = MORE_OF_A_NAME.match(self.text, start + len(word))
        return not more or (more[1].islower() and not self.grammar.roles(more[1]) & {"of", "dated", "number_signs"})

    @cached_property
    def own_name(self) -> str | None:
        """The noun that most often follows "this", but for labels."""
        nouns = self.nouns_after_this.most_common()
        return next((noun for noun, _ in nouns if noun.istitle() and not self.grammar.kind(noun)), None)

    @cached_property
    def nouns_after_this(self) -> Counter[str]:
        this = "|".join(re.escape(word[1:]) for word in self.grammar.words.get("this", ())) or "(?!)"
        return Counter(re.findall(rf"(?:{this})\s+(\w+)", self.text[:30_000]))
