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
    whole = searched_part(source, weights, None, 0, len(source.text))
    cuts = [*signatures(source, whole.heads), *restarts(source, whole.heads), *((at, None) for at, _ in source.loose)]
    cuts.sort(key=lambda cut: cut[0])
    if not cuts:
        yield whole
        return
    for (start, title), (end, _) in pairwise([(0, None), *cuts, (len(source.text), None)]):
        start = title.end if title else start
        yield searched_part(source, weights, title, start, end)


def searched_part(source: Source, weights: "array[float]", title: Head | None, start: int, end: int) -> Part:
    heads = numbered_heads(source.text, source.candidates_in(start, end), weights, end)
    return headed_part(source, title, heads, start, end)


def headed_part(source: Source, title: Head | None, heads: list[Head], start: int, end: int) -> Part:
    """Adds the headings of the numbered units, and those that have no number."""
    add_headings(source.text, heads, end, source.width)
    if source.headings:
        return Part(title, with_given_titles(source.text, heads, starting_in(source.headings, start, end)), end)
    lines = source.title_lines[bisect_left(source.title_lines, (start,)) : bisect_left(source.title_lines, (end,))]
    return Part(title, with_guessed_titles(source.text, heads, lines), end)


def signatures(source: Source, heads: list[Head]) -> Iterator[tuple[int, None]]:
    """Not those of a form within a clause, after which the numbers go on."""
    numbered = [head for head in heads if head.reading]
    for start in source.closings:
        if not CLOSING.match(source.text, start) or source.is_quoted(start) or lies_in(source.contents, start):
            continue
        index = bisect_left(numbered, start, key=lambda head: head.start)
        if index and not (index < len(numbered) and goes_on(numbered[index], numbered[index - 1])):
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
