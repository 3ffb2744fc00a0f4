"""Outlines a judgment: its parts, its spine of numbered paragraphs, and the headings between those."""

import re
from array import array
from collections.abc import Iterator
from itertools import pairwise

from lexspan.languages.data import Language, words_for
from lexspan.outline.tree.candidates import Candidate, Kind, Place
from lexspan.outline.tree.divisions import division_heads, is_quoted_law, possible_divisions
from lexspan.outline.tree.head import Head, head_of
from lexspan.outline.tree.judgment_parts import heading_lines_before, part_titles
from lexspan.outline.tree.numbered import numbered_heads
from lexspan.outline.tree.parts import Part, headed_part
from lexspan.outline.tree.repairs import without_strays
from lexspan.outline.tree.source import Source
from lexspan.outline.tree.spine import SURE, spine_in, value_of
from lexspan.outline.tree.titles import tidied
from lexspan.text.letters import CAPITAL, pattern_of
from lexspan.text.offsets import Offsets

QUOTING = re.compile(rf"(?i)\b{pattern_of(words_for('quoting'))}\b")
LEAD_IN = 120  # characters
SENTENCE_BREAK = re.compile(rf"(?<=\w{{4}})\.\s+(?={CAPITAL})")
PARAGRAPH_END = re.compile(r"[.:?!”’\")][ \t]*[\r\n]")


def judgment_parts(source: Source, weights: "array[float]", language: Language) -> Iterator[Part]:
    titles, end = part_titles(source, language), len(source.text)
    if spine := main_spine(source, titles):
        start = start_of_spine(source, spine[0], titles)
        later = [title for title in titles if title.start > spine[-1].start]
        spine_end = later[0].start if later else end
        earlier = [title for title in titles if title.start < start]
        yield from map(with_first_list_alone, titled_parts(source, weights, earlier, start))
        yield Part(None, paragraph_heads(source, weights, spine, start, spine_end), spine_end)
        yield from titled_parts(source, weights, later, end)
        return
    # What precedes a title in the first quarter is the cover page. A later title may be just that of the order.
    if not titles or titles[0].start > end / 4:
        yield divided_part(source, None, 0, titles[0].start if titles else end)
    yield from titled_parts(source, weights, titles, end)


def with_first_list_alone(part: Part) -> Part:
    """After the points of a headnote or an order, the cover page may go on with lists of its own."""
    starts = [head.start for head in part.heads if head.is_first and head.parent is None]
    end = starts[1] if len(starts) > 1 else part.end
    return Part(part.title, [head for head in part.heads if head.start < end], end)


def start_of_spine(source: Source, first: Candidate, titles: list[Head]) -> int:
    """At the headings above its first paragraph, or at the last title among them."""
    above = heading_lines_before(source, first.start, 0)
    start = above[0][0] if above else first.start
    return max([start, *(title.start for title in titles if title.start < first.start)])


def main_spine(source: Source, titles: list[Head]) -> list[Candidate]:
    """An annex or a separate opinion may have more paragraphs than the judgment before it."""
    spine = spine_in(source, 0, len(source.text))
    for title in reversed(titles):
        if spine and title.start < spine[0].start and title.role == "addition":
            earlier = spine_in(source, 0, title.start)
            spine = earlier if 3 * len(earlier) >= SURE else spine
    return spine


def titled_parts(source: Source, weights: "array[float]", titles: list[Head], end: int) -> Iterator[Part]:
    for title, limit in zip(titles, [*(title.start for title in titles[1:]), end], strict=False):
        if title.role == "addition" and (spine := spine_in(source, title.end, limit)):
            yield Part(title, paragraph_heads(source, weights, spine, title.end, limit), limit)
        else:
            yield divided_part(source, title, title.end, limit)


def divided_part(source: Source, title: Head | None, start: int, end: int) -> Part:
    """A part with no paragraph numbers is cited by its divisions."""
    candidates = possible_divisions(source.candidates_in(start, end))
    return headed_part(source, title, without_strays(division_heads(source.text, candidates)), start, end)


def paragraph_heads(
    source: Source, weights: "array[float]", spine: list[Candidate], start: int, end: int
) -> list[Head]:
    """The paragraphs with their lists, under the headings that stand between them."""
    text, floors = source.text, [start, *(paragraph.text_start for paragraph in spine[:-1])]
    lines_above = [heading_lines_before(source, own.start, floor) for own, floor in zip(spine, floors, strict=True)]
    headings = heading_heads(source, [line for lines in lines_above for line in lines])
    openings = [lines[0][0] if lines else own.start for own, lines in zip(spine, lines_above, strict=True)]
    heads, parent = [], None
    for index, (own, limit) in enumerate(zip(spine, [*openings[1:], end], strict=True)):
        for heading in (headings[line_start] for line_start, _ in lines_above[index]):
            heads.append(heading)
            parent = heading if heading.reading else parent
        paragraph = head_of(text, own, own.reading)
        paragraph.parent, paragraph.role = parent, "paragraph"
        is_before_gap = index + 1 < len(spine) and value_of(spine[index + 1]) > value_of(own) + 1
        if is_before_gap and (first_end := PARAGRAPH_END.search(text, own.text_start, limit)):
            paragraph.limit = limit = first_end.start() + 1  # the rest may be the missing paragraph's
        heads += [paragraph, *list_heads(source, weights, paragraph, limit)]
    return heads


def heading_heads(source: Source, lines: list[Offsets]) -> dict[int, Head]:
    """By the start of each line."""
    text, levels = source.text, {block.start: block.level for block in source.headings}
    starts = [(start, end - len(text[start:end].lstrip("#* "))) for start, end in lines]  # without Markdown's marks
    markers = [own for _, start in starts for own in source.scanned_in(start, start + 1) if not is_quoted_law(own)]
    numbered = {head.start: head for head in division_heads(text, markers)}
    heads = {}
    for (start, end), (_, word_start) in zip(lines, starts, strict=True):
        head = heads[start] = numbered.get(word_start) or Head(start, end, start)
        head.heading = tidied(text[head.text_start : end]) or (None if head.number else text[start:end])
        head.start, head.end, head.level, head.role = start, end, levels.get(start, 0), "heading"
    return heads


def list_heads(source: Source, weights: "array[float]", paragraph: Head, end: int) -> list[Head]:
    """The items of a paragraph's own lists. A number in the margin is cited alone."""
    if paragraph.reading is None or paragraph.reading.kind == Kind.BARE_FIGURE:
        return []
    items = []
    for each in source.candidates_in(paragraph.text_start, end):
        if is_quoted_law(each) and each.place <= Place.LINE_START:
            break  # a law is quoted from here on
        is_foreign_decimal = each.reading.kind == Kind.DECIMAL and each.reading.parts[0] != paragraph.reading.parts[0]
        if each.reading.style != paragraph.reading.style and not (each.reading.rank or is_foreign_decimal):
            items.append(each)
    heads = numbered_heads(source.text, items, weights, end) if items else []
    tops = [head for head in heads if head.parent is None]
    # One list that starts at its beginning is the paragraph's own. Any other may be quoted, and could not be cited.
    if not tops or not (tops[0].reading and tops[0].reading.starts_list):
        return []
    lead_in = source.text[max(paragraph.text_start, tops[0].start - LEAD_IN) : tops[0].start]
    if QUOTING.search(SENTENCE_BREAK.split(lead_in)[-1]):
        return []
    breaks = [second.start for first, second in pairwise(tops) if not second.follows(first)]
    own = [head for head in heads if not breaks or head.start < breaks[0]]
    for head in own:
        head.parent, head.limit = head.parent or paragraph, head.limit or (breaks[0] if breaks else None)
    return own
