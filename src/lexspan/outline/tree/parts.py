"""Divides a law or a contract into the parts that are outlined one by one.

A part ends at the signatures, where the numbers become unknown, and where articles count from 1 again, as transitional
ones or those of a second act do.
"""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.outline.tree.candidates import Candidate, Kind, Place
from lexspan.outline.tree.divisions import division_heads, possible_divisions
from lexspan.outline.tree.head import Head
from lexspan.outline.tree.headings import add_headings
from lexspan.outline.tree.numbered import numbered_heads
from lexspan.outline.tree.repairs import end_preambles, without_strays
from lexspan.outline.tree.source import Source, lies_in, starting_in
from lexspan.outline.tree.titles import tidied, with_given_titles, with_guessed_titles
from lexspan.text.letters import pattern_of
from lexspan.text.numerals import INSERTIONS

CLOSING = re.compile(rf"(?i)({pattern_of(words_for('closings'))})(?!\w)([^\r\n]{{0,200}})")
TITLE_GAP = 10  # characters between a part's title and its first article
NEXT_FEW = 8  # units after the signatures, among which the numbers may go on
Cut = tuple[int, Head | None]  # where a part starts, with its title


class Part(NamedTuple):
    title: Head | None
    heads: list[Head]  # in reading order
    end: int


def instrument_parts(source: Source, weights: "array[float]") -> Iterator[Part]:
    cuts = sorted([*restarts(source), *((start, None) for start, _ in source.loose)], key=lambda cut: cut[0])
    for (start, title), (end, _) in pairwise([(0, None), *cuts, (len(source.text), None)]):
        candidates = source.candidates_in(start, end)
        heads = numbered_heads(source.text, candidates, weights, end) or plain_list(source.text, candidates)
        end_preambles(heads)
        for first, last in pairwise([title.end if title else start, *signatures(source, heads, end), end]):
            own = starting_in(heads, first, last)
            for head in own:
                if head.parent and head.parent.start < first:
                    head.parent = None
            yield headed_part(source, title, own, first, last)
            title = None


def plain_list(text: str, candidates: list[Candidate]) -> list[Head]:
    """A few short clauses may give the search too little to go by, though they count 1, 2, 3."""
    lines = [each for each in candidates if each.reading.kind == Kind.FIGURE and each.place <= Place.LINE_START]
    return without_strays(division_heads(text, possible_divisions(lines)))


def headed_part(source: Source, title: Head | None, heads: list[Head], start: int, end: int) -> Part:
    """Adds the headings of the numbered units, and those that have no number."""
    add_headings(source.text, heads, end, source.width)
    if source.headings:
        return Part(title, with_given_titles(source.text, heads, starting_in(source.headings, start, end)), end)
    lines = source.title_lines[bisect_left(source.title_lines, (start,)) : bisect_left(source.title_lines, (end,))]
    return Part(title, with_guessed_titles(source.text, heads, lines), end)


def signatures(source: Source, heads: list[Head], end: int) -> Iterator[int]:
    """Where they start. Not those of a form within a clause, after which the numbers go on."""
    first = heads[0].start if heads else end
    for start in source.closings[bisect_left(source.closings, first + 1) : bisect_left(source.closings, end)]:
        if is_closing(source.text, start) and not (source.is_quoted(start) or lies_in(source.contents, start)):
            index = bisect_left(heads, start, key=lambda head: head.start)
            next_few = takewhile(lambda head: head.kind != Kind.ANNEX or head.parent, heads[index : index + NEXT_FEW])
            if not any(goes_on(head, heads[index - 1]) for head in next_few):
                yield start


def is_closing(text: str, start: int) -> bool:
    """A word or two, such as "Signed by", may also open a sentence of the last clause."""
    if not (found := CLOSING.match(text, start)):
        return False
    phrase, rest = found.groups()
    return phrase.isupper() or phrase.count(" ") > 1 or not rest.rstrip().endswith(".") or any(map(str.isdigit, rest))


def goes_on(head: Head, last: Head | None) -> bool:
    """Whether it comes next after the last unit or one of its ancestors."""
    if head.kind == Kind.ANNEX:
        return True  # it is an annex of the annex that was signed
    while last and not (head.follows(last) or head.extends(last)):
        last = last.parent
    return last is not None


def restarts(source: Source) -> Iterator[Cut]:
    """Where an article 1 follows a later article, with no annex or chapter between them to hold it."""
    divisions = [each for each in source.candidates if each.reading.rank and each.place <= Place.LINE_START]
    outer = [x for x in divisions if x.reading.division == "article" or x.reading.kind in (Kind.ANNEX, Kind.GROUP)]
    for before, own, after in zip(outer, outer[1:], [*outer[2:], None], strict=False):
        is_restart = before.reading.style == own.reading.style and before.reading.parts > own.reading.parts == (
            INSERTIONS,
        )
        is_quoted = after and after.reading.parts == (before.reading.parts[0] + INSERTIONS,)
        if is_restart and own.reading.kind == Kind.ARTICLE and not is_quoted:
            title = title_above(source, own.start)
            yield title.start if title else own.start, title


def title_above(source: Source, offset: int) -> Head | None:
    index = bisect_left(source.title_lines, (offset,))
    for start, end in source.title_lines[max(index - 1, 0) : index]:
        if offset - end < TITLE_GAP and source.text[end - 1] != ":":
            return Head(start, end, start, None, tidied(source.text[start:end]), role="part")
    return None
