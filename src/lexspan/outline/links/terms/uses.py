"""Finds where a document uses its defined terms."""

from typing import NamedTuple

from lexspan.outline.links.terms.definitions import definitions_of
from lexspan.outline.links.terms.matching import Match, Matcher, Words, is_in_sentence, words_of
from lexspan.outline.links.terms.scopes import Scopes
from lexspan.outline.links.terms.source import Source
from lexspan.outline.tree.source import lies_in
from lexspan.text.document import Document
from lexspan.text.letters import CAPITAL

LONGEST_NAME = 60  # characters
NAME_START = rf"\b (?=[a-z]) <before_names> \s (?: {CAPITAL} [a-z]++ \s ){{1,4}}"


class Use(NamedTuple):
    start: int
    end: int
    definition: int  # an index into the document's definitions


def uses_in(document: Document) -> list[Use]:
    """In order and apart. A term is not used where it is defined, nor in a table of contents."""
    if not (definitions := definitions_of(document)):
        return []
    source = Source(document)
    terms = [words_of(each.term.text, source.phrases) for each in definitions]
    scopes = Scopes(source, definitions, terms)
    defined = [(each.term.start, each.term.end) for each in definitions]
    uses = []
    last_end = 0
    for start, end, term in matches_of(source, [term for term in terms if is_telling(term, source)]):
        is_used = not (lies_in(defined, start) or lies_in(source.outline.contents, start))
        definition = scopes.definition_at(term, start) if is_used else None
        if definition is not None and not is_in_longer_name(source, start, last_end):
            uses.append(Use(start, end, definition))
        last_end = end
    return uses


def is_in_longer_name(source: Source, at: int, last_end: int) -> bool:
    """Whether a term at the offset goes on with a name. `last_end` is where the term before it ends."""
    text = source.text
    word_before = text.rfind(" ", max(at - LONGEST_NAME, 0), at - 1) + 1
    if at <= last_end + 1 or not (text[at].isupper() and text[word_before].isupper()):
        return False
    return bool(source.before(NAME_START, at, LONGEST_NAME))


def is_telling(term: Words, source: Source) -> bool:
    """A use of "A" or "you" cannot be told from the everyday word."""
    whole = "".join(term)
    return len(whole) > 1 and (whole.isupper() or whole.lower() not in source.phrases.common)


def matches_of(source: Source, terms: list[Words]) -> list[Match]:
    """A term's first capital may be only that of its sentence: “Processing” means.

    So a term of several words also matches without it. One word does if the document writes most such terms so.
    """
    lowered = {(term[0].lower(), *term[1:]): term for term in terms if term[0].istitle()}
    for term in terms:
        lowered.pop(term, None)
    matches = list(Matcher([*terms, *lowered], source.phrases).matches(source.text))
    words = [match for match in matches if len(match.term) == 1]
    capitalised = {x.term for x in words if x.term[0][0].isupper() and is_in_sentence(source.text, x.start)}
    plain = {lowered[match.term] for match in words if match.term in lowered} - capitalised
    if len(plain) <= len(capitalised):
        plain = set()
    return [
        match._replace(term=lowered[match.term]) if match.term in lowered else match
        for match in matches
        if match.term not in lowered or len(match.term) > 1 or lowered[match.term] in plain
    ]
