"""Finds the articles that an act inserts into another, where quotation marks are missing or do not pair."""

import re
from bisect import bisect
from collections.abc import Iterator

from lexspan.outline.tree.candidates import Before, Candidate, Kind, Place
from lexspan.text.markers import marker_at
from lexspan.text.numerals import INSERTIONS
from lexspan.text.offsets import Offsets

ARTICLES = {Kind.ARTICLE, Kind.SECTION}
# A closing mark of any kind, or a note such as Brazil's "(NR)", at the end of a line.
CLOSED = re.compile(r"(?:[”\"»’]|\([A-Z]{2}\))[ \t.;,]*(?:[\r\n]|\Z)")


def amendments_in(text: str, candidates: list[Candidate], unclosed: list[int]) -> Iterator[Offsets]:
    """One opens with a quoted division, or after a colon with an article that is out of sequence.

    It ends where it is closed, or at the latest before the act's own next article.
    """
    articles = [x for x in candidates if x.reading.kind in ARTICLES and x.place <= Place.LINE_START]
    quoted = [start for start in unclosed if (marker := marker_at(text, start + 1)) and marker.division]
    for own, following in in_sequence(articles):
        end = own.start
        between = articles[bisect(articles, end, key=start_of) : bisect(articles, following.start - 1, key=start_of)]
        unquoted = [x.start for x in between if x.before == Before.COLON and x.reading.style == own.reading.style]
        for start in sorted(unquoted + quoted[bisect(quoted, own.start) : bisect(quoted, following.start)]):
            if start >= end:
                closed = CLOSED.search(text, start + 1, following.start)
                end = closed.end() if closed else following.start
                yield start, end


def start_of(candidate: Candidate) -> int:
    return candidate.start


def in_sequence(articles: list[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """The pairs in the run 1, 2, 3 and so on of the first article's style."""
    last = articles[0] if articles and articles[0].reading.parts == (INSERTIONS,) else None
    for own in articles:
        is_next = last and own.reading.parts == (last.reading.parts[0] + INSERTIONS,)
        if last and is_next and own.reading.style == last.reading.style:
            yield last, own
            last = own
