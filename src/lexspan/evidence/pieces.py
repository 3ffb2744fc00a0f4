"""Cuts a document into the pieces that are judged whole: sentences, and short lists with their lead-in."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.outline.places import Places
from lexspan.outline.tree.outline import Outline
from lexspan.text.offsets import Offsets
from lexspan.text.span import Span

SHORT_LIST = 1000  # characters, with its lead-in. The items of a longer one are judged one by one
LONGEST_LIST = 6000  # what "as follows:" opens beyond that is a part of the document, and no clause
OPEN_ENDINGS = (":", ";", ",", "—", *(f" {word}" for word in words_for("conjunctions")))
LEAD_IN_ENDINGS = (":", "—", ":-")
WORD = re.compile(r"[^\W\d]{3}")

Candidate = tuple[int, float]  # a piece, and its score for a label
Clause = tuple[int, int, float]  # its start, end and score


class Pieces(NamedTuple):
    """Each list has an entry for each piece, in reading order."""

    starts: list[int]  # past its unit's number and heading
    ends: list[int]
    units: list[int]  # of the outline, or -1
    lasts: list[int]  # the last piece of the long list that it leads into, or else itself

    def clause(self, piece: int) -> Offsets:
        """With its listed sub-items."""
        return self.starts[piece], self.ends[self.lasts[piece]]


def pieces_of(sentences: Sequence[Span], places: Places) -> Pieces:
    pieces, outline = Pieces([], [], [], []), places.outline
    sentences = cut_at_units(sentences, outline)
    starts = [sentence.start for sentence in sentences]
    long_lists, first = [], 0
    while first < len(sentences):
        start, last = starts[first], first
        if sentences[first].text.endswith(LEAD_IN_ENDINGS):
            list_end = end_of_list(sentences, starts, first, places)
            size = sentences[list_end].end - start
            if size <= SHORT_LIST:
                last = list_end
            elif size <= LONGEST_LIST:
                long_lists.append((len(pieces.starts), sentences[list_end].end))
        unit = places.unit_at(start)
        if unit >= 0 and start < outline.body_starts[unit] < sentences[first].end:
            start = outline.body_starts[unit]
        pieces.lasts.append(len(pieces.starts))
        pieces.starts.append(start)
        pieces.ends.append(sentences[last].end)
        pieces.units.append(unit)
        first = last + 1
    for piece, end in long_lists:
        pieces.lasts[piece] = bisect_left(pieces.starts, end) - 1
    return pieces


def cut_at_units(sentences: Sequence[Span], outline: Outline) -> list[Span]:
    """A sentence that was run into the next unit's number ends before it."""
    cut, text, openings = [], outline.text, [*outline.starts, len(outline.text)]
    unit = 0
    for sentence in sentences:
        start, end = sentence.start, sentence.end
        while (opening := openings[unit]) < end:
            if opening > start and WORD.search(text, start, opening):
                first = text[start:opening].rstrip()
                cut.append(Span(start, start + len(first), first))
                start = opening
            unit += 1
        cut.append(sentence if start == sentence.start else Span(start, end, text[start:end]))
    return cut


def end_of_list(sentences: Sequence[Span], starts: list[int], lead_in: int, places: Places) -> int:
    """The last sentence of what a lead-in opens: by the outline where that has the items, or else by punctuation."""
    outline, last = places.outline, lead_in
    if lead_in + 1 == len(sentences):
        return lead_in
    furthest = starts[lead_in] + LONGEST_LIST
    item = bisect_left(outline.starts, sentences[lead_in].end)
    if item < len(outline) and outline.starts[item] == starts[lead_in + 1]:
        parent = outline.parents[item]
        if parent != places.unit_at(sentences[lead_in].end - 1):
            return lead_in  # the next unit is none of its items
        if parent >= 0:
            last_item = outline.children(parent)[-1]
            return bisect_left(starts, outline.ends[last_item]) - 1
        if not is_open(sentences[lead_in + 1].text):
            return lead_in  # the document's own clauses follow, as they do after "It is agreed:"
    while last + 1 < len(sentences) and starts[last] <= furthest and is_open(sentences[last].text):
        last += 1
    return last


def is_open(sentence: str) -> bool:
    """Whether a list goes on after this sentence, as it does after a semicolon or a page number."""
    return sentence.endswith(OPEN_ENDINGS) or not WORD.search(sentence)


def clauses_of(candidates: list[Candidate], pieces: Pieces, threshold: float) -> list[Clause]:
    """The candidates that reach the threshold, each with the list that it leads into. Overlapping ones are merged."""
    clauses: list[Clause] = []
    for piece, chance in candidates:
        if chance < threshold:
            continue
        start, end = pieces.clause(piece)
        if clauses and start < clauses[-1][1]:
            start, earlier_end, earlier_chance = clauses.pop()
            end, chance = max(end, earlier_end), max(chance, earlier_chance)
        clauses.append((start, end, chance))
    return clauses
