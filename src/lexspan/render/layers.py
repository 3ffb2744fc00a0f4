"""Draws a text with layers of marks that may overlap.

Each layer has an underline at its own depth, and a key after each mark, so colour is never the only cue.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from lexspan.core.records import Offsets

STYLES = 6  # pairs of a colour and a line in report.css
DEEPEST = 4  # underlines under one word. The keys tell of any more
SHADES = 5
BLOCK = 4000  # characters: a browser lays out only the blocks in sight
BLOCK_ENDS = re.compile(r"\n\s*\n"), re.compile(r"\n"), re.compile(r"\s")


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    note: str = ""  # shown after it
    strength: float = 0  # of its shading, from 0 to 1


@dataclass(frozen=True)
class Layer:
    key: str  # with none, it only shades
    name: str
    marks: Sequence[Mark]


def legend(layers: Sequence[Layer], scale: str) -> str:
    entries = "".join(
        f'<li><span class="key s{n % STYLES}">{escape(x.key)}</span> <span class="line s{n % STYLES}">'
        f"{escape(x.name)}</span></li>"
        for n, x in enumerate(layers)
        if x.key
    )
    steps = "".join(f'<span class="shade{n}">{n / SHADES:.1f}</span>' for n in range(1, SHADES + 1))
    return f'<ul class="legend">{entries}<li class="scale">{escape(scale)}, up to: {steps}</li></ul>'


def layered(text: str, layers: Sequence[Layer]) -> str:
    starting, ending = defaultdict(list), defaultdict(list)
    for number, layer in enumerate(layers):
        for mark in layer.marks:
            starting[mark.start].append((number, mark))
            ending[mark.end].append(number)
    block_ends = {end for _, end in blocks(text)}
    parts, active, depths = [], dict[int, Mark](), dict[int, int]()
    for start, end in pairwise(sorted({0, *starting, *ending, *block_ends})):
        for number, mark in starting.get(start, ()):
            active[number] = mark
            if layers[number].key and (free := set(range(DEEPEST)) - set(depths.values())):
                depths[number] = min(free)
        piece = escape(text[start:end])
        if strength := max((mark.strength for mark in active.values()), default=0):
            piece = f'<mark class="shade{min(int(strength * SHADES - 1e-9) + 1, SHADES)}">{piece}</mark>'
        for number, depth in depths.items():
            piece = f'<span class="line s{number % STYLES} d{depth}">{piece}</span>'
        for number in ending.get(end, ()):
            depths.pop(number, None)
            piece += tag(layers[number], number, active.pop(number))
        parts.append(piece + "</div><div>" * (end in block_ends and end < len(text)))
    return f'<div class="text layered"><div>{"".join(parts)}</div></div>'


def tag(layer: Layer, number: int, mark: Mark) -> str:
    look = f"key s{number % STYLES}" if layer.key else "key share"
    return f'<span class="{look}" title="{escape(layer.name)}">{escape(f"{layer.key} {mark.note}".strip())}</span>'


def blocks(text: str) -> Iterator[Offsets]:
    """Pieces that end at a paragraph's end, where one is near."""
    start = 0
    while start < len(text):
        window = start + BLOCK, start + 2 * BLOCK
        found = next((match for pattern in BLOCK_ENDS if (match := pattern.search(text, *window))), None)
        yield start, (start := found.end() if found else min(window[1], len(text)))


def in_blocks(pieces: Iterable[tuple[str, bool]]) -> str:
    """From pieces of HTML, each with whether a line ends after it."""
    parts, size = [], 0
    for html, ends_line in pieces:
        size += len(html)
        full = size > BLOCK * (1 if ends_line else 4)
        parts.append(html + "</div><div>" * full)
        size *= not full
    return f"<div>{''.join(parts)}</div>"
