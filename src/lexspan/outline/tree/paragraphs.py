"""Makes the units of a judgment's spine: its paragraphs, their lists, and the headings between them."""

import re
from array import array
from itertools import pairwise, takewhile

from lexspan.languages.data import words_for
from lexspan.outline.tree.candidates import Candidate, Kind, Place
from lexspan.outline.tree.divisions import division_heads, is_quoted_law
from lexspan.outline.tree.head import Head, head_of
from lexspan.outline.tree.judgment_parts import heading_lines_before
from lexspan.outline.tree.numbered import numbered_heads
from lexspan.outline.tree.repairs import without_strays
from lexspan.outline.tree.source import Source
from lexspan.outline.tree.spine import MOST_MISSING
from lexspan.outline.tree.styles import STYLES
from lexspan.outline.tree.titles import tidied
from lexspan.text.letters import CAPITAL, SMALL, pattern_of
from lexspan.text.offsets import Offsets

QUOTING = re.compile(rf"(?i)\b{pattern_of(words_for('quoting'))}\b")
LEAD_IN = 120  # characters before a list, in which its lead-in or title is looked for
SENTENCE_BREAK = re.compile(rf"(?<=\w{{4}})\.\s+(?={CAPITAL})")
FIRST_PARAGRAPH_END = re.compile(rf"(?<!{CAPITAL}{SMALL})[.:?!”’\")]+[ \t]*(?=[\r\n])")


def paragraph_heads(
    source: Source, weights: "array[float]", spine: list[Candidate], start: int, end: int
) -> list[Head]:
    """The paragraphs with their lists, under the headings that stand between them."""
    lines_above = [
        heading_lines_before(source, own.start, previous, start) for previous, own in pairwise([None, *spine]) if own
    ]
    headings = heading_heads(source, [line for lines in lines_above for line in lines])
    heads: list[Head] = []
    parent = None
    for own, lines in zip(spine, lines_above, strict=True):
        for line_start, _ in lines:
            heads.append(headings[line_start])
            parent = heads[-1] if heads[-1].reading else parent
        heads.append(head_of(source.text, own, own.reading))
        heads[-1].parent, heads[-1].role = parent, "paragraph"
    end_before_gaps(source.text, [head for head in heads if head.role == "paragraph"])
    with_lists = []
    for head, following in zip(heads, [*(head.start for head in heads[1:]), end], strict=True):
        with_lists.append(head)
        if head.role == "paragraph":
            with_lists += list_heads(source, weights, head, min(head.limit or following, following))
    return with_lists


def end_before_gaps(text: str, paragraphs: list[Head]) -> None:
    """Where a number is missing, all but the first paragraph of text before it may be the missing one's."""
    for own, following in pairwise(paragraphs):
        if not following.follows(own) and following.follows(own, MOST_MISSING):
            first_end = FIRST_PARAGRAPH_END.search(text, own.text_start, following.start)
            own.limit = first_end.end() if first_end else None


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
    """The items of a paragraph's first list. Any other list may be quoted, and could not be cited."""
    inside = source.candidates_in(paragraph.text_start, end)
    before_quoted_law = takewhile(lambda x: not (is_quoted_law(x) and x.place <= Place.LINE_START), inside)
    items = [item for item in before_quoted_law if could_be_item(item, paragraph)]
    if any(item.is_counted for item in items):
        heads = numbered_heads(source.text, items, weights, end)
    else:
        heads = without_strays(division_heads(source.text, items))
    tops = [head for head in heads if head.parent is None]
    if not tops or not (tops[0].reading and tops[0].reading.starts_list):
        return []
    lead_in = source.text[max(paragraph.text_start, tops[0].start - LEAD_IN) : tops[0].start]
    if QUOTING.search(SENTENCE_BREAK.split(lead_in)[-1]):
        return []
    list_end = next((second.start for first, second in pairwise(tops) if not second.follows(first)), end)
    own = [head for head in heads if head.start < list_end]
    for head in own:
        head.parent, head.limit = head.parent or paragraph, head.limit or list_end
    return own


def could_be_item(item: Candidate, paragraph: Head) -> bool:
    if item.stated_parent == paragraph.start or (item.is_counted and item.stated_parent > paragraph.start):
        return True
    if paragraph.kind == Kind.BARE_FIGURE:  # a number in the margin is cited alone, though the text has divisions
        return STYLES[item.reading.style] == "(a)" and item.place <= Place.LINE_START
    if item.reading.kind == Kind.DECIMAL:
        return paragraph.reading is not None and item.reading.parts[0] == paragraph.reading.parts[0]
    return item.reading.style != paragraph.style and not item.reading.rank and item.reading.kind != Kind.BARE_FIGURE
