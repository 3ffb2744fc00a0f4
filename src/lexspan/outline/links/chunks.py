"""Gives each chunk the units that it refers to, and the definitions of the terms that it uses."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import TypeVar

from lexspan.outline.links.references import references_of
from lexspan.outline.links.terms.definitions import definitions_of
from lexspan.outline.links.terms.uses import Use, uses_in
from lexspan.text.chunk import Chunk
from lexspan.text.document import Document
from lexspan.text.reference import Reference

START = attrgetter("start")
Mention = TypeVar("Mention", Reference, Use)


def add_links(document: Document, chunks: list[Chunk]) -> None:
    references, definitions, uses = (
        sorted(references_of(document), key=START),
        definitions_of(document),
        uses_in(document),
    )
    for chunk in chunks:
        targets = {id(each.target): each.target for each in starting_in(chunk, references) if each.target is not None}
        used = dict.fromkeys(use.definition for use in starting_in(chunk, uses))
        chunk.refers_to, chunk.definitions = list(targets.values()), [definitions[index] for index in used]


def starting_in(chunk: Chunk, mentions: Sequence[Mention]) -> Sequence[Mention]:
    return mentions[bisect_left(mentions, chunk.start, key=START) : bisect_left(mentions, chunk.end, key=START)]
