"""From a document to its definitions."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from weakref import WeakKeyDictionary

from lexspan.outline.links.terms.extents import Extents
from lexspan.outline.links.terms.lists import headed_lists, labels, terms_of_list
from lexspan.outline.links.terms.matching import Matcher, is_in_sentence, words_of
from lexspan.outline.links.terms.quoted import quoted_terms
from lexspan.outline.links.terms.source import Source, Term
from lexspan.outline.links.terms.unquoted import bracketed_names, name_after, term_after, terms_before
from lexspan.text.definition import Definition
from lexspan.text.document import Document
from lexspan.text.span import Span

# The end of the phrase that leads into a list: "se entiende por:", "The following definitions apply in this Act."
LEAD_IN = r"""(?P<introducing> <introducing>|<deeming> ) (?: \s?: | (?=\s*\n) )
    | <definition_lists> [^.:;]{0,200}+ [.:]"""
VERB = r"(?: (?P<sure><defining_unquoted>) | <including> ) (?![.;)])"
SCOPED = r"\b<scoping> [^.;]*+"  # the sentence has said "for the purposes of this Act"
MOST_LISTS = 10  # in one unit. Each is read to the unit's end, so the limit keeps the time linear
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
        start, end = term.start, term.start + len(source.text[term.start : term.end].rstrip())
        if start < end and not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            terms.append(term._replace(end=end))
    return confirmed(source, sorted(terms, key=lambda term: term.start))


def cued_terms(source: Source) -> Iterator[Term]:
    """The terms beside each phrase that may define one, and those of a list that it leads into."""
    lists: Counter[int] = Counter()  # by unit
    for at in source.phrases.cues_in(source.text):
        if source.after("<not_defining>", at):
            continue
        verb = source.after(VERB, at)
        if verb and (terms := terms_before(source, verb, is_sure=bool(verb["sure"]))):
            yield from terms
        elif verb and verb["sure"] and source.text[at].islower():  # "Im Sinne dieses Gesetzes ist" may open a list
            continue
        elif naming := source.after("<naming_unquoted>", at):
            yield from filter(None, [name_after(source, naming)])
        elif lead_in := source.after(LEAD_IN, at):
            lists[unit := source.outline.unit_at(at)] += 1
            if lists[unit] <= MOST_LISTS:
                yield from terms_of_list(source, lead_in.end(), unit, bool(lead_in["introducing"]))
        elif opening := source.after("<introducing>", at):
            yield from filter(None, [term_after(source, opening.end())])
        elif (opening := source.after("<deeming>", at)) and source.before(SCOPED, at, 120):
            yield from (term._replace(is_doubtful=True) for term in [term_after(source, opening.end())] if term)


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
