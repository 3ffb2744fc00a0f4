"""Tells whose unit a citation names by the words after it: "above", "of this Act", "of the Companies Act", "BGB"."""

import re
from functools import cache

from lexspan.outline.links.grammar import ASIDE, WRAP, Grammar
from lexspan.outline.links.instruments import Instruments, Whose
from lexspan.outline.links.mentions import Mention
from lexspan.outline.links.paths import shares_name
from lexspan.outline.links.steps import GROUPS, Step
from lexspan.text.letters import SMALL

PLACES: tuple[Whose, ...] = "above", "below", "own", "other"  # the roles whose words say it by themselves
REMARK = re.compile(r"[^,.;:()\n]{3,80}(?=,)")
NEXT_WORD = re.compile(rf"{WRAP}([\d(]|\w+)")
QUOTED_HEADING = r"""["“„«][^"“”„«»\n]{3,80}["”“»]"""
LONGEST_ABBREVIATION = 4  # of a label
MOST_UNREAD = 40  # words and numbers between a citation and the name of its instrument
PIECE = re.compile(
    rf"""
    (?: [ \xa0,–-] | \.(?=,|[ ]{SMALL}{{2}}) )*+
    (?: (?: \(?\w{{1,4}}\.?\) | \d{{1,4}}[a-z]?[º°]? | [IVX]+ ) (?![\w%]) | (?P<word> [^\W\d]++ | §§? ) )
    """,
    re.VERBOSE,
)


@cache
def tail_of(grammar: Grammar) -> re.Pattern[str]:
    """Matches the words after a citation, as far as they could tell its instrument. All of it is optional."""
    words = grammar.any
    # Where a genitive has no article, a period after a figure may stand before a name: "članka 12. Zakona".
    period = grammar.idle_period if "determiners" in grammar.words else rf"(?:(?<=\d)\.|{grammar.idle_period})"
    return re.compile(
        rf"""
        {period} (?: {WRAP}{words("asides")} )? (?: {WRAP}(?:{ASIDE}|{QUOTED_HEADING}) )? (?P<comma> , )? {WRAP}
        (?: {"|".join(f"(?P<{role}>{words(role)})" for role in PLACES)}
          | (?: (?: (?P<of> {words("of")} ) | (?P<in> {words("in")} ) ) ,? {WRAP} (?: {words("determiners")}{WRAP} )? )?
            (?: {words("this")} {WRAP} (?P<noun> \w+ ) | (?P<words> (?: \w[\w\u0300-\u036f’'.-]*+ {WRAP} ){{0,6}} ) ) )
        """,
        re.VERBOSE,
    )


def whose_after(instruments: Instruments, mention: Mention) -> Whose:
    return whose_right_after(instruments, mention) or ("other" if is_named_later(instruments, mention) else "")


def is_named_later(instruments: Instruments, mention: Mention) -> bool:
    """Whether the citation goes on in a form that was not read, up to a name: "article 2 sous 2. du règlement"."""
    grammar, end, first = instruments.grammar, mention.end, mention.cited[-1].path[0]
    for _ in range(0 if first.pointer == "this" else MOST_UNREAD):
        if not (piece := PIECE.match(instruments.text, end)):
            break
        end, word = piece.end(), piece["word"] or ""
        if kind := grammar.kind(word):
            if not shares_name(first, Step(kind, "")):
                break
            end += instruments.text.startswith(".", end) and len(word) <= LONGEST_ABBREVIATION
        elif grammar.first_role(word, ("and", "through")):
            continue
        elif len(word) > 1 and not grammar.first_role(word, ("unread", "ordinals")):
            break
        if is_named_at(instruments, end):
            return True
    return False


def is_named_at(instruments: Instruments, start: int) -> bool:
    """Whether "of" and an instrument's name stand here. In a language with no such word, the name is enough."""
    found = tail_of(instruments.grammar).match(instruments.text, start)
    assert found
    name = instruments.name_in((found["words"] or "").split())
    is_joined = found["of"] or ("of" not in instruments.grammar.words and len(name) <= 2 and not found["comma"])
    return bool(name and is_joined) and not (len(name) == 1 and instruments.is_own_agreement(name[0].rstrip(".")))


def whose_right_after(instruments: Instruments, mention: Mention) -> Whose:
    found = tail_of(instruments.grammar).match(instruments.text, mention.end)
    assert found
    if noun := found["noun"]:
        if instruments.is_judgment and found["of"] and "judgments" not in instruments.grammar.roles(noun):
            return "other"  # "of this letter"
        return "own" if found["of"] or not (found["comma"] or instruments.is_judgment) else ""
    if found["words"] is None:
        return next(role for role in PLACES if found[role])
    words = found["words"].split()
    name = instruments.name_in(words)
    if len(name) == 1 and is_own_name(instruments, name[0], found.start("words")):
        return "body" if found["of"] or found["in"] else ""
    if found["comma"] and not (found["of"] or name) and is_named_after_remark(instruments, found.end("comma")):
        return "other"
    if found["of"]:
        sentence_goes_on = found["comma"] and not name and words and words[0].islower()
        return "" if sentence_goes_on else "other"
    if found["in"]:
        return "other" if words and follows_in(instruments, words, name, mention) else ""
    return "other" if words and follows_directly(instruments, found, words, name, mention) else ""


def follows_in(instruments: Instruments, words: list[str], name: list[str], mention: Mention) -> bool:
    """Whether the words after one such as "to" or "des" name an instrument. Those have many other uses."""
    grammar = instruments.grammar
    if "of" not in grammar.words:  # so they are all that the language has
        return (
            bool(name)
            or instruments.is_acronym(words[0], mention)
            or (mention.last_kind in GROUPS and words[0].istitle())
        )
    is_idiom = len(words) > 1 and words[0].islower() and "in" in grammar.roles(words[1])  # "in order to"
    return bool(name) and not (is_idiom or any(map(str.islower, name[1:])))


def follows_directly(
    instruments: Instruments, tail: re.Match[str], words: list[str], name: list[str], mention: Mention
) -> bool:
    """As in "§ 5 Abgabenordnung", "§ 5 občanského zákoníku" and "Article 101 TFEU"."""
    if mention.last_kind == "subprovision" or (
        words[0].istitle() and "\n" in tail[0][: tail.start("words") - tail.start()]
    ):
        return False
    most_words = 1 if "determiners" in instruments.grammar.words else 2  # if any is in small letters
    last = mention.cited[-1]
    is_parted = tail["comma"] and "," not in instruments.text[last.start : last.end]  # not so "art. 5, comma 2, c.c."
    has_year = len(name) > 1 and "".join(words[len(name) : len(name) + 1])[:4].isdigit()  # ", Companies Act 2006"
    if name and (has_year or not is_parted) and (len(name) <= most_words or all(map(str.istitle, name))):
        return True
    if not instruments.is_acronym(words[0], mention):
        return False
    could_be_subject = len(words) > 1 and words[1].islower() and mention.last_kind not in ("article", "§")
    return not (could_be_subject and (tail["comma"] or instruments.is_party(words[0])))


def is_named_after_remark(instruments: Instruments, start: int) -> bool:
    """As in "el artículo 21, sobre promoción, del Real Decreto"."""
    remark = REMARK.match(instruments.text, start)
    return bool(remark and "of" in instruments.grammar.words and is_named_at(instruments, remark.end()))


def is_own_name(instruments: Instruments, word: str, start: int) -> bool:
    """Whether "the Agreement" is what the text elsewhere calls "this Agreement", and no more of a name follows."""
    if not instruments.is_own_agreement(word.rstrip(".")):
        return False
    more = None if word.endswith(".") else NEXT_WORD.match(instruments.text, start + len(word))
    return not more or (more[1].islower() and not instruments.grammar.roles(more[1]) & {"of", "dated", "number_signs"})
