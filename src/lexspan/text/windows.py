"""Cuts a long run of tokens into windows that a model can take."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple


class Window(NamedTuple):
    tokens: slice
    kept: slice  # of the window's own tokens: those nearer to its centre than to a neighbour's


def windows(sizes: Iterable[int], room: int, overlap: int = 0, first_room: int | None = None) -> Iterator[Window]:
    """Yields windows whose token sizes add up to at most `room`, each sharing at most `overlap` with the next."""
    edges = list(accumulate(sizes, initial=0))
    count, start, done = len(edges) - 1, 0, 0
    while done < count:
        limit = first_room if first_room and not start else room
        stop = max(bisect_right(edges, edges[start] + limit) - 1, done + 1)
        following = stop
        if stop < count:  # the next window must also have room for a new token
            following = bisect_left(edges, max(edges[stop] - overlap, edges[stop + 1] - room), start + 1, stop)
        handover = max((following + stop) // 2, done + 1)
        yield Window(slice(start, stop), slice(done - start, handover - start))
        start, done = following, handover
