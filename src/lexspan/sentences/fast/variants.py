"""The passages that an epoch learns from, for each convention."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain
from random import Random

from lexspan.sentences.assembly import assemble
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.fast import layouts, pages
from lexspan.sentences.fast.endings import ReadingRewording
from lexspan.sentences.fast.layouts import Passage, passage_of
from lexspan.sentences.fast.structures import Structures
from lexspan.sentences.fast.wordings import Rewording
from lexspan.sentences.items import opens_item

LINE_BREAK = re.compile(r"\n\s*+(?=\S)")
# Markers that no wrap in a statute could have put first on a line.
SURE_ITEM = re.compile(r"\w{1,4}\)\s|\w{1,4}\.\n|[IVX]+ [-–] ")
# Only the corpus convention has markers that are sentences.
READING_CHANGES = [pair for pair in layouts.CHANGES if pair[1] not in (layouts.restyle_markers, layouts.rewrap)]


def variants(passage: Passage, lang: str | None, reading: bool, random: Random) -> Iterator[Passage]:
    """Rewords the passage, cuts it into parts of varied length, and gives each part a layout of its own."""
    structures = Structures(lang, random)
    rewording = ReadingRewording(lang, random) if reading else Rewording(lang, random)
    for part in parts_of(rewording.apply(passage), random):
        if reading:
            part = structures.apply(changed(part, READING_CHANGES, random))
            yield by_the_rules(changed(part, [(0.1, layouts.rewrap), *pages.CHANGES], random))
        else:
            yield changed(part, layouts.CHANGES, random)


def parts_of(passage: Passage, random: Random) -> Iterator[Passage]:
    start = 0
    while start < len(passage):
        end = start + random.choice([2, 2, 3, 3, 4, 5, 8, 15, 30, 60])
        yield passage[start:end]
        start = end


def changed(passage: Passage, changes: list[tuple[float, layouts.Change]], random: Random) -> Passage:
    for chance, change in changes:
        if random.random() < chance:
            passage = change(passage, random)
    return passage


def by_the_rules(passage: Passage) -> Passage:
    """Cuts the passage again by the reading convention's rules, as they will be applied to the model's cuts."""
    pieces = list(chain.from_iterable(passage))
    text = "".join(pieces)
    spans = assemble(text, list(accumulate(map(len, pieces)))[::2], True)
    return passage_of(Labelled("", text, [(span.start, span.end) for span in spans]))


def in_reading_convention(document: Labelled) -> Labelled:
    """Converts a document's sentences.

    Some corpora keep a statute's list as one sentence, so it is cut at each item.
    """
    if document.convention == "reading" or not document.spans:
        return document
    text, cuts = document.text, {edge for span in document.spans for edge in span}
    if document.kind == "law":
        starts = (line.end() for line in LINE_BREAK.finditer(text))
        cuts |= {start for start in starts if SURE_ITEM.match(text, start) and opens_item(text, start)}
    return replace(document, spans=[(span.start, span.end) for span in assemble(text, sorted(cuts), True)])
