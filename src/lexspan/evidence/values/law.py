"""Reads the name of the place whose law governs a contract."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lexspan.evidence.values.contract import Contract, Meaning
from lexspan.evidence.values.passage import Passage, Value, names_in, one_spaced, words
from lexspan.text.letters import folded

PLACE = r"(?P<place> (?!washington,?\sD\.?C) <places> | <federations> )"
UNLISTED = r"(?-i: [A-Z][a-zà-ÿ]+ (?: \s{1,2} (?:and\s+|of\s+(?:the\s+)?)? [A-Z][a-zà-ÿ]+ ){0,4} (?:,?\sD\.?C\.?)? )"
# "laws of the State of", "laws (other than those on conflicts) of", "laws and regulations in force in"
LAW_OF = r"""<law> (?: \([^()]*\)\s* | ,[^,.]{0,80},\s* | and\s+\w+(?:\s+\w+)?\s+ )?
    (?:(?:in\s+force|in\s+effect|applicable|prevailing)\s+)? (?:of|in)\s+ <before_place>*+"""
MENTION = rf"{LAW_OF} | {PLACE} (?:(?:state|substantive|internal|federal|domestic)\s+)? <law>"
OTHER_LAW = r"(?: <seated> (?:under|in\s+accordance\s+with) \s+ | <other_laws> ) (?:the\s+)?"
STATE = rf"(?:state|commonwealth|province) \s+ of \s+ {PLACE}"
THAT_STATE = r"<law> (?: thereof | of \s+ (?:such|that|said) \s+ )"
LAW_TERM = r"(?<=the\s) (?-i:(?=[A-Z]\w+\s[A-Z])) <governing_law>"
THIS_CONTRACT = r"\b this \s+ <contract>"
OR_PLACE = r"\s* or \s+ (?:of\s+)? <before_place>*+ <places>"
BY_RESIDENCE = (
    r"<conditions> [^,.]{0,40}? \b (?: (?:is|are|customers|clients|users)\s+(?:in|outside|elsewhere) | <residing> ) \b"
)
OTHER_DOCUMENT = r"(?:the|these|such) \s+ (?:\w+\s+){0,2} <attached_documents>"


class Mention(NamedTuple):
    """Of a place's law."""

    place: str
    before: Passage  # since the last mention
    after: Passage


def governing_law(clause: Passage, contract: Contract) -> Value | None:
    """The place whose law governs the contract itself. There is none if it depends on a party or a choice."""
    term = clause.search(LAW_TERM)
    if followed := term and contract.follow(term[0], place_named):
        return followed
    mentions = sorted(laws_named(clause), key=lambda mention: not mention.before.search(THIS_CONTRACT))
    if clause.opens_with(f"{BY_RESIDENCE} | {OTHER_DOCUMENT}") or (mentions and is_one_of_several(mentions)):
        return None
    names = [mention.place for mention in mentions]
    if clause.search(THAT_STATE):
        names += states_in(clause)
    elif mentions:  # "the laws of the United States and of the State of Texas"
        names += states_in(mentions[0].after.short_of("<forum>"))
    federations = [names_in(entry)[0] for entry in words("federations")]
    return Value(min(names, key=lambda name: name in federations)) if names else None


def is_one_of_several(mentions: list[Mention]) -> bool:
    """As in "England or Scotland", and "Japan if Acme is sued, and the laws of Ohio if Bolt is"."""
    first, *others = mentions
    has_rival = any(other.place != first.place for other in others)
    return bool(first.after.opens_with(OR_PLACE) or (has_rival and first.after.opens_with(r"[\s,]* <conditions>")))


def laws_named(clause: Passage) -> Iterator[Mention]:
    done = clause.start
    for law in clause.each(MENTION):
        before, rest = clause.since(done).until(law.start()), clause.since(law.end())
        done = law.end()
        if before.ends_with(OTHER_LAW):
            continue
        if place := law if law["place"] else rest.opens_with(PLACE):
            yield Mention(usual_name(place["place"]), before, clause.since(place.end()))
        elif (name := rest.opens_with(UNLISTED)) and not rest.at(name).search("<no_places>|<party>"):
            yield Mention(one_spaced(name[0]), before, clause.since(name.end()))


def states_in(passage: Passage) -> list[str]:
    return [usual_name(state["place"]) for state in passage.each(STATE)]


def place_named(meaning: Meaning) -> Value | None:
    """Of a definition or a row, which may give just the name."""
    body = meaning.body.past(rf"(?:the\s+)? (?:{LAW_OF} | <before_place>*+)")
    place = None if meaning.precedes else body.opens_with(PLACE)
    return Value(usual_name(place["place"])) if place and not body.since(place.end()).opens_with(OR_PLACE) else None


def usual_name(written: str) -> str:
    """So that "English" and "ENGLAND" filter as one."""
    return usual_names().get(key_of(written), one_spaced(written))


@cache
def usual_names() -> dict[str, str]:
    entries = [names_in(entry) for entry in words("places") + words("federations")]
    return {key_of(name): names[0] for names in entries for name in names}


def key_of(name: str) -> str:
    return "".join(filter(str.isalpha, folded(name.casefold())))
