"""Reads the name of the place whose law governs a contract."""

from functools import cache

from lexspan.evidence.values.contract import Contract, Meaning
from lexspan.evidence.values.passage import Passage, Value, names_in, one_spaced, words
from lexspan.text.letters import folded

PLACE = r"(?P<place> <places>|<federations> )"
LAW_OF = r"""<law> (?:\([^()]*\)\s* | ,[^,.]{0,80},\s* | and\s+\w+(?:\s+\w+)?\s+)?
    (?:(?:in\s+force|in\s+effect|applicable|prevailing)\s+)? (?:of|in)\s+ <before_place>*+"""
UNLISTED = r"(?-i: [A-Z][a-zà-ÿ]+ (?:\s(?:and\s)?[A-Z][a-zà-ÿ]+){0,3} )"
MENTION = rf"{LAW_OF} (?P<named>(?=\w)) | {PLACE} (?:(?:state|substantive|internal|federal|domestic)\s+)? <law>"


def governing_law(clause: Passage, contract: Contract) -> Value | None:
    """The first place whose law is named. A federation gives way to one of its states."""
    names = []
    for mention in clause.each(MENTION):
        if clause.until(mention.start()).ends_with(r"<seated> (?:under|in\s+accordance\s+with)\s+the\s+"):
            continue
        rest = clause.since(mention.end())
        if place := mention if mention["place"] else rest.opens_with(PLACE):
            names.append(usual_name(place["place"]))
        elif term := rest.opens_with("<governing_law>"):
            return contract.follow(term[0], place_named)
        elif (name := rest.opens_with(UNLISTED)) and not rest.opens_with(
            r"state|<party>|territory|country|jurisdiction"
        ):
            names.append(one_spaced(name[0]))
    federations = [names_in(entry)[0] for entry in words("federations")]
    states = [usual_name(own["place"]) for own in clause.each(rf"(?:state|commonwealth|province)\s+of\s+ {PLACE}")]
    if names or (states and clause.search("<law>")):
        return Value(min(names + states, key=lambda name: name in federations))
    term = clause.search(r"(?<=the\s) (?-i:(?=[A-Z]\w+\s[A-Z])) <governing_law>")
    return term and contract.follow(term[0], place_named)


def place_named(meaning: Meaning) -> Value | None:
    """Of a definition or a row, which may give just the name."""
    body = meaning.body.past(rf"(?:the\s+)? (?:{LAW_OF} | <before_place>*+)")
    place = None if meaning.precedes else body.opens_with(PLACE)
    return place and Value(usual_name(place["place"]))


def usual_name(written: str) -> str:
    """So that "English" and "ENGLAND" filter as one."""
    return usual_names()[key_of(written)]


@cache
def usual_names() -> dict[str, str]:
    entries = [names_in(entry) for entry in words("places") + words("federations")]
    return {key_of(name): names[0] for names in entries for name in names}


def key_of(name: str) -> str:
    return "".join(filter(str.isalpha, folded(name.casefold())))
