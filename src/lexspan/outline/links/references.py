"""From a document to its cross-references."""

from collections.abc import Iterable
from operator import itemgetter
from weakref import WeakKeyDictionary

from lexspan.outline.links.linker import Linker, Tied
from lexspan.outline.links.numbering import Numbering, numbering_of
from lexspan.outline.links.stated import lost_links, with_stated_links
from lexspan.text.document import Document
from lexspan.text.reference import Reference

LONGEST_RANGE = 200  # units. Of a longer range, only the ends are given
REFERENCES: WeakKeyDictionary[Document, list[Reference]] = WeakKeyDictionary()


def references_of(document: Document) -> list[Reference]:
    """In reading order. They are worked out once for each document."""
    if document not in REFERENCES:
        numbering = numbering_of(document)
        outline, tied = numbering.outline, list(Linker(numbering).tied())
        if links := sorted((link for block in document.given_blocks or () for link in block.links), key=itemgetter(0)):
            tied = with_stated_links(numbering, tied, links)
        if lost := list(lost_links(outline.text)):
            tied = sorted(tied + lost, key=itemgetter(0))
        REFERENCES[document] = [
            Reference(start, end, outline.text[start:end], None if unit is None else outline.unit(unit), is_broken)
            for start, end, unit, is_broken, _ in with_ranges_filled(numbering, tied)
        ]
    return REFERENCES[document]


def with_ranges_filled(numbering: Numbering, tied: Iterable[Tied]) -> list[Tied]:
    """Adds the units between the ends of each range. All of its units span the whole range."""
    filled: list[Tied] = []
    for own in tied:
        if own.ends_range and filled:
            first = filled[-1] = filled[-1]._replace(end=own.end)
            own = own._replace(start=first.start)
            if first.target is not None and own.target is not None:
                between = numbering.between(first.target, own.target, LONGEST_RANGE)
                filled += [own._replace(target=unit) for unit in between]
        filled.append(own)
    return filled
