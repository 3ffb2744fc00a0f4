"""Divides a judgment into its spine of numbered paragraphs, and the parts before and after it."""

from array import array
from bisect import bisect
from collections.abc import Iterator

from lexspan.languages.data import Language
from lexspan.outline.tree.candidates import Candidate, Place
from lexspan.outline.tree.divisions import division_heads, possible_divisions
from lexspan.outline.tree.head import Head
from lexspan.outline.tree.judgment_parts import first_title_after, heading_lines_before, part_titles
from lexspan.outline.tree.numbered import numbered_heads
from lexspan.outline.tree.paragraphs import paragraph_heads
from lexspan.outline.tree.parts import Part, headed_part
from lexspan.outline.tree.repairs import without_strays
from lexspan.outline.tree.source import Source
from lexspan.outline.tree.spine import SURE, spine_in, value_of

TITLE_GAP = 120  # characters between the start of a part's title and its first number
LEAST_BODY = 0.2  # of the text, before an order or a separate opinion that ends the reasons
MOST_ENDS_TRIED = 3


def judgment_parts(source: Source, weights: "array[float]", language: Language) -> Iterator[Part]:
    titles, end = part_titles(source, language), len(source.text)
    if not (spine := main_spine(source, titles)):
        # What precedes a title in the first quarter is the cover page. A later title may be just that of the order.
        if not titles or titles[0].start > end / 4:
            yield divided_part(source, weights, None, 0, titles[0].start if titles else end)
        yield from titled_parts(source, weights, titles, end)
        return
    start = start_of_spine(source, spine[0], titles)
    earlier = [title for title in titles if title.start < start]
    later = [title for title in titles if title.start > spine[-1].start]
    if untitled := first_title_after(source, spine[-1], later[0].start if later else end):
        later.insert(0, untitled)
    spine_end = later[0].start if later else end
    yield from map(with_first_list_alone, titled_parts(source, weights, earlier, start))
    yield Part(None, paragraph_heads(source, weights, spine, start, spine_end), spine_end)
    yield from titled_parts(source, weights, later, end)


def with_first_list_alone(part: Part) -> Part:
    """After the points of a headnote or an order, the cover page may go on with lists of its own."""
    starts = [head.start for head in part.heads if head.is_first and head.parent is None]
    end = starts[1] if len(starts) > 1 else part.end
    return Part(part.title, [head for head in part.heads if head.start < end], end)


def start_of_spine(source: Source, first: Candidate, titles: list[Head]) -> int:
    """At the headings above its first paragraph, or at the last title among them."""
    above = heading_lines_before(source, first.start, None, 0)
    start = above[0][0] if above else first.start
    return max([start, *(title.start for title in titles if title.start < first.start)])


def main_spine(source: Source, titles: list[Head]) -> list[Candidate]:
    """The longest run may be that of the order, an annex or another judge, where an earlier run is the court's."""
    if not (longest := spine_in(source, 0, len(source.text))):
        return []
    style = longest[0].reading.style
    firsts = [x.start for x in source.candidates if x.reading.style == style and value_of(x) == 1]
    if len(longest) < SURE and counts_by_parts(titles, firsts):
        return []
    restarts = [start for start in firsts if start >= LEAST_BODY * len(source.text) and start <= longest[-1].start]
    ends = [
        x.start for x in titles if x.role != "part" and any(0 < start - x.start < TITLE_GAP for start in restarts[:9])
    ]
    for end in sorted({*ends, *({longest[0].start} & {*restarts})})[:MOST_ENDS_TRIED]:
        earlier = spine_in(source, 0, end)
        is_reasons = not any(x.role == "part" and end - TITLE_GAP < x.start < longest[-1].start for x in titles)
        if earlier and earlier[0].reading.style == style and is_reasons:
            return earlier
    return longest


def counts_by_parts(titles: list[Head], firsts: list[int]) -> bool:
    """Whether both the facts and the reasons, say, count from 1. `firsts` has the offset of each number 1."""
    counting = {bisect(titles, start, key=lambda title: title.start) - 1 for start in firsts}
    return sum(titles[index].role == "part" for index in counting - {-1}) > 1


def titled_parts(source: Source, weights: "array[float]", titles: list[Head], end: int) -> Iterator[Part]:
    for title, limit in zip(titles, [*(title.start for title in titles[1:]), end], strict=False):
        if title.role == "addition" and (spine := spine_in(source, title.end, limit)):
            yield Part(title, paragraph_heads(source, weights, spine, title.end, limit), limit)
        else:
            yield divided_part(source, weights, title, title.end, limit)


def divided_part(source: Source, weights: "array[float]", title: Head | None, start: int, end: int) -> Part:
    """A part with no paragraph numbers is cited by its divisions. An order's points may all be one sentence."""
    candidates = source.candidates_in(start, end)
    if any(candidate.is_counted for candidate in candidates):
        heads = numbered_heads(source.text, candidates, weights, end)
    elif title and title.role == "order":
        heads = division_heads(source.text, [x for x in candidates if x.place <= Place.AFTER_FULL_LINE])
    else:
        heads = division_heads(source.text, possible_divisions(candidates))
    return headed_part(source, title, without_strays(heads), start, end)
