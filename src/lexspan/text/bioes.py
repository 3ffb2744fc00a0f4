"""Spans of tokens as one tag a token."""

from collections.abc import Iterable, Sequence
from enum import IntEnum


class Tag(IntEnum):
    """Saved weights depend on this order."""

    OUTSIDE = 0
    BEGIN = 1
    INSIDE = 2
    END = 3
    SINGLE = 4


OPENING = frozenset({Tag.BEGIN, Tag.SINGLE})
CLOSING = frozenset({Tag.END, Tag.SINGLE})


def may_follow(before: Tag, after: Tag) -> bool:
    return (before in (Tag.BEGIN, Tag.INSIDE)) == (after in (Tag.INSIDE, Tag.END))


def tags_of(spans: Iterable[range], length: int) -> bytes:
    """Tags `length` tokens from spans that are in order.

    A span that overlaps the one before loses the shared tokens.
    """
    tags, taken = bytearray(length), 0
    for span in spans:
        start = max(span.start, taken)
        if (count := span.stop - start) > 0:
            several = [Tag.BEGIN, *[Tag.INSIDE] * (count - 2), Tag.END]
            tags[start : span.stop] = several if count > 1 else [Tag.SINGLE]
            taken = span.stop
    return bytes(tags)


def spans_of(tags: Sequence[int]) -> list[range]:
    """The spans of a valid sequence of tags."""
    starts = (number for number, tag in enumerate(tags) if tag in OPENING)
    return list(map(range, starts, (number + 1 for number, tag in enumerate(tags) if tag in CLOSING)))
