"""Nests the divisions of a judgment, such as "II.", "1." and "aa)". They count strictly, so rules do it."""

from lexspan.outline.tree.candidates import After, Before, Candidate, Kind, Place
from lexspan.outline.tree.head import Head, head_of

OUTER_KINDS = Kind.GROUP, Kind.CAPITAL, Kind.CAPITAL_ROMAN, Kind.WORD  # they never lie within figures or small letters
QUOTED_KINDS = Kind.ARTICLE, Kind.SECTION, Kind.NAMED_ITEM, Kind.PROVISION, Kind.ANNEX  # a judgment's body has none
IN_SENTENCE = Before.COMMA, Before.SEMICOLON, Before.CONJUNCTION, Before.REFERRING_WORD


def is_quoted_law(candidate: Candidate) -> bool:
    return candidate.reading.kind in QUOTED_KINDS


def possible_divisions(candidates: list[Candidate]) -> list[Candidate]:
    """No page's or reporter's number is one, and no item within a sentence, such as one of a party's motions."""
    starts = {candidate.start for candidate in candidates}
    return [
        own
        for own in candidates
        if not is_quoted_law(own)
        and own.reading.kind != Kind.BARE_FIGURE
        and own.before not in IN_SENTENCE
        and (own.after not in (After.SMALL_LETTER, After.LINE_END_THEN_SMALL) or own.text_start in starts)
        and (own.place <= Place.LINE_START or own.before in (Before.STOP, Before.MARKER))
    ]


def division_heads(text: str, candidates: list[Candidate]) -> list[Head]:
    """Those that go on with an open list or start a new one. The others are left out."""
    heads: list[Head] = []
    open_units: list[Head] = []  # from the outermost
    for index, own in enumerate(candidates):
        options = [head_of(text, own, reading) for reading in own.readings]
        if own.place == Place.AFTER_MARKER and not (heads and heads[-1].start == candidates[index - 1].start):
            continue
        is_within_line = own.place in (Place.AFTER_WIDE_GAP, Place.WITHIN_LINE)
        placed = next_in_list(options, open_units, 0)
        if not (placed or is_within_line):
            placed = first_in_list(options, open_units) or next_in_list(options, open_units, 1)
        if placed:
            head, depth = placed
            head.parent = open_units[depth - 1] if depth else None
            open_units[depth:] = [head]
            heads.append(head)
    return heads


def next_in_list(options: list[Head], open_units: list[Head], missing: int) -> tuple[Head, int] | None:
    """The reading that comes next in an open list, the innermost first, with that list's depth."""
    fits = [
        (head, depth)
        for depth in reversed(range(len(open_units)))
        for head in options
        if head.follows(open_units[depth], missing) and head.style == open_units[depth].style
    ]
    return fits[0] if fits else None


def first_in_list(options: list[Head], open_units: list[Head]) -> tuple[Head, int] | None:
    """A new list lies within the last unit, or takes the place of an open one in its style."""
    for head in options:
        if head.reading and head.reading.starts_list:
            head.is_first = True
            ends = (depth for depth, unit in enumerate(open_units) if unit.style == head.style or is_outer(head, unit))
            return head, next(ends, len(open_units))
    return None


def is_outer(head: Head, unit: Head) -> bool:
    return head.kind in OUTER_KINDS and unit.kind not in OUTER_KINDS
