"""Reads the name of the place whose law governs a contract."""

from collections.abc import Iterator
from functools import cache

from lexspan.evidence.values.contract import Contract, Meaning
from lexspan.evidence.values.passage import Passage, Value, names_in, one_spaced, words
from lexspan.text.letters import folded

PLACE = r"(?P<place> (?!washington,?\sD\.?C) <places> | <federations> )"
UNLISTED = r"(?-i: [A-Z][a-zà-ÿ]+ (?: \s (?:and\s|of\s(?:the\s)?)? [A-Z][a-zà-ÿ]+ ){0,4} (?:,?\sD\.?C\.?)? )"
# "laws of the State of", "laws (other than those on conflicts) of", "laws and regulations in force in"
LAW_OF = r"""<law> (?: \([^()]*\)\s* | ,[^,.]{0,80},\s* | and\s+\w+(?:\s+\w+)?\s+ )?
    (?:(?:in\s+force|in\s+effect|applicable|prevailing)\s+)? (?:of|in)\s+ <before_place>*+"""
MENTION = rf"{LAW_OF} | {PLACE} (?:(?:state|substantive|internal|federal|domestic)\s+)? <law>"
OTHER_LAW = r"(?: <seated> (?:under|in\s+accordance\s+with) | notwithstanding | \bnot\s+(?:by|under) ) \s+ (?:the\s+)?"
STATE = rf"(?:state|commonwealth|province) \s+ of \s+ {PLACE}"
THAT_STATE = r"<law> (?: thereof | of \s+ (?:such|that|said) \s )"
LAW_TERM = r"(?<=the\s) (?-i:(?=[A-Z]\w+\s[A-Z])) <governing_law>"
CONDITION = r"(?:if|where|for) \s [^,.]{0,40}? \b (?: (?:is|are)\s+(?:in|outside) | <residing> ) \b"


def governing_law(clause: Passage, contract: Contract) -> Value | None:
    """The first place whose law is named, unless that depends on where a party is."""
    term = clause.search(LAW_TERM)
    if followed := term and contract.follow(term[0], place_named):
        return followed
    if clause.opens_with(CONDITION):
        return None
    names = list(laws_named(clause))
    if names or clause.search(THAT_STATE):
        names += [usual_name(state["place"]) for state in clause.each(STATE)]
    federations = [names_in(entry)[0] for entry in words("federations")]
    return Value(min(names, key=lambda name: name in federations)) if names else None


def laws_named(clause: Passage) -> Iterator[str]:
    for mention in clause.each(MENTION):
        rest = clause.since(mention.end())
        if clause.until(mention.start()).ends_with(OTHER_LAW):
            continue
        if place := mention if mention["place"] else rest.opens_with(PLACE):
            yield usual_name(place["place"])
        elif (name := rest.opens_with(UNLISTED)) and not rest.at(name).search("<no_places>|<party>"):
            yield one_spaced(name[0])


def place_named(meaning: Meaning) -> Value | None:
    """Of a definition or a row, which may give just the name."""
    body = meaning.body.past(rf"(?:the\s+)? (?:{LAW_OF} | <before_place>*+)")
    place = None if meaning.precedes else body.opens_with(PLACE)
    return place and Value(usual_name(place["place"]))


def usual_name(written: str) -> str:
    """So that "English" and "ENGLAND" filter as one."""
    return usual_names().get(key_of(written), one_spaced(written))


@cache
def usual_names() -> dict[str, str]:
    entries = [names_in(entry) for entry in words("places") + words("federations")]
    return {key_of(name): names[0] for names in entries for name in names}


def key_of(name: str) -> str:
    return "".join(filter(str.isalpha, folded(name.casefold())))
