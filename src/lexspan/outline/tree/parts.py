"""Divides a law or a contract into the parts that are outlined one by one.

A part ends at the signatures, where the numbers become unknown, and where articles count from 1 again, as transitional
ones or those of a second act do.
"""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.outline.tree.candidates import Kind
from lexspan.outline.tree.head import Head
from lexspan.outline.tree.headings import add_headings
from lexspan.outline.tree.numbered import numbered_heads
from lexspan.outline.tree.source import Source, lies_in, starting_in
from lexspan.outline.tree.titles import tidied, with_given_titles, with_guessed_titles
from lexspan.text.letters import pattern_of
from lexspan.text.numerals import INSERTIONS

CLOSING = re.compile(rf"(?i){pattern_of(words_for('closings'))}\b")
TITLE_GAP = 10  # characters between a part's title and its first article


class Part(NamedTuple):
    title: Head | None
    heads: list[Head]  # in reading order
    end: int


def instrument_parts(source: Source, weights: "array[float]") -> Iterator[Part]:
    end = len(source.text)
    heads = numbered_heads(source.text, source.candidates, weights, end)
    cuts = [*signatures(source, heads), *restarts(source, heads), *((start, None) for start, _ in source.loose)]
    for (start, title), (limit, _) in pairwise([(0, None), *sorted(cuts, key=lambda cut: cut[0]), (end, None)]):
        own = starting_in(heads, start, limit)
        for head in own if start else ():
            if head.parent and head.parent.start < start:
                head.parent = None
        yield headed_part(source, title, own, title.end if title else start, limit)


def headed_part(source: Source, title: Head | None, heads: list[Head], start: int, end: int) -> Part:
    """Adds the headings of the numbered units, and those that have no number."""
    add_headings(source.text, heads, end, source.width)
    if source.headings:
        return Part(title, with_given_titles(source.text, heads, starting_in(source.headings, start, end)), end)
    lines = source.title_lines[bisect_left(source.title_lines, (start,)) : bisect_left(source.title_lines, (end,))]
    return Part(title, with_guessed_titles(source.text, heads, lines), end)


def signatures(source: Source, heads: list[Head]) -> Iterator[tuple[int, None]]:
    """Not those of a form within a clause, after which the numbers go on."""
    for start in source.closings:
        if not CLOSING.match(source.text, start) or source.is_quoted(start) or lies_in(source.contents, start):
            continue
        index = bisect_left(heads, start, key=lambda head: head.start)
        if index and not (index < len(heads) and goes_on(heads[index], heads[index - 1])):
            yield start, None


def goes_on(head: Head, last: Head | None) -> bool:
    """Whether it comes next after the last unit or one of its ancestors, as a clause does but no further annex."""
    if head.kind == Kind.ANNEX:
        return head.parent is not None
    while last and not (head.follows(last) or head.extends(last)):
        last = last.parent
    return last is not None


def restarts(source: Source, heads: list[Head]) -> Iterator[tuple[int, Head | None]]:
    articles = [head for head in heads if head.reading and head.reading.division == "article"]
    for before, own, after in zip(articles, articles[1:], articles[2:], strict=False):
        is_first = own.reading and own.reading.parts == (INSERTIONS,)
        if is_first and not (own.is_first or own.follows(before)) and after.follows(own):
            index = bisect_left(source.title_lines, (own.start,)) - 1
            start, end = source.title_lines[index] if index >= 0 else (0, -TITLE_GAP)
            if own.start - end < TITLE_GAP and source.text[end - 1] != ":":
                yield start, Head(start, end, start, None, tidied(source.text[start:end]), role="part")
            else:
                yield own.start, None
