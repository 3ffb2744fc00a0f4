"""From a document to its definitions."""

from collections.abc import Iterator
from itertools import chain
from weakref import WeakKeyDictionary

from lexspan.outline.links.terms.extents import Extents
from lexspan.outline.links.terms.lists import headed_lists, labels, terms_of_list
from lexspan.outline.links.terms.matching import Matcher, is_in_sentence, words_of
from lexspan.outline.links.terms.quoted import quoted_terms
from lexspan.outline.links.terms.source import Source, Term
from lexspan.outline.links.terms.unquoted import bracketed_names, name_after, term_after, term_before
from lexspan.text.definition import Definition
from lexspan.text.document import Document
from lexspan.text.span import Span

DEFINITIONS: WeakKeyDictionary[Document, list[Definition]] = WeakKeyDictionary()


def definitions_of(document: Document) -> list[Definition]:
    """In the order of their terms. They are worked out once for each document."""
    if document not in DEFINITIONS:
        source = Source(document)
        terms = terms_in(source)
        extents, text = Extents(source, terms), source.text
        DEFINITIONS[document] = [
            Definition(text, *extents.of(term), Span(term.start, term.end, text[term.start : term.end]))
            for term in terms
        ]
    return DEFINITIONS[document]


def terms_in(source: Source) -> list[Term]:
    """In order and apart. Of two that overlap, the one that was found by the surer rule is kept."""
    found = chain(
        quoted_terms(source), cued_terms(source), headed_lists(source), bracketed_names(source), labels(source)
    )
    taken = bytearray(len(source.text))
    for start, end in source.outline.contents:
        taken[start:end] = b"\1" * (end - start)
    terms = []
    for term in found:
        if term.start < term.end and not any(taken[term.start : term.end]):
            taken[term.start : term.end] = b"\1" * (term.end - term.start)
            terms.append(term)
    return confirmed(source, sorted(terms, key=lambda term: term.start))


def cued_terms(source: Source) -> Iterator[Term]:
    """The terms beside each phrase that may define one, and those of a list that it leads into."""
    listed: set[int] = set()  # each unit's list is read once
    for cue in source.phrases.cues.finditer(source.text):
        at = cue.end()
        if source.after("<not_defining>", at):
            continue
        if (verb := source.after(r"<defining_unquoted>(?![.;)])", at)) and (term := term_before(source, verb)):
            yield term
        elif naming := source.after("<naming_unquoted>", at):
            yield from filter(None, [name_after(source, naming)])
        elif lead_in := source.after(LEAD_IN, at):
            if (unit := source.unit_at(at)) not in listed or unit < 0:
                listed.add(unit)
                yield from terms_of_list(source, lead_in.end(), unit, bool(lead_in["introducing"]))
        elif opening := source.after("<introducing>" if not is_scoped(source, at) else "<introducing>|<deeming>", at):
            yield from filter(None, [term_after(source, opening.end())])


LEAD_IN = r"""(?P<introducing> <introducing>|<deeming> ) (?: \s?: | (?=\s*\n) )
    | <definition_lists> [^.:;]{0,200}+ [.:]"""


def is_scoped(source: Source, at: int) -> bool:
    """Whether the sentence has said "for the purposes of this Act" or the like."""
    return bool(source.before(r"\b<scoping> [^.;]*+", at, 120))


def confirmed(source: Source, terms: list[Term]) -> list[Term]:
    """Without each doubtful term that is defined for sure elsewhere, or that no sentence uses after a small word."""
    if not any(term.is_doubtful for term in terms):
        return terms
    text = source.text
    words = {term: words_of(text[term.start : term.end], source.phrases) for term in terms}
    wanted = {words[term] for term in terms if term.is_doubtful} - {words[x] for x in terms if not x.is_doubtful}
    own_places = {term.start for term in terms}
    used = {
        match.term
        for match in Matcher(wanted, source.phrases).matches(text)
        if match.start not in own_places and is_in_sentence(text, match.start)
    }
    return [term for term in terms if not term.is_doubtful or words[term] in used]
