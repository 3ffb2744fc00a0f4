"""Draws a text with layers of marks that may overlap.

Each layer has an underline at its own depth, and a key after each mark, so colour is never the only cue.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from lexspan.text.offsets import Offsets

STYLES = 6  # pairs of a colour and a line in report.css. Further layers get a colour of their own
DEPTHS = 4  # of underlines in report.css. Deeper ones get their own, and the lines move apart for them
DEPTH_STEP = 4  # pixels
GOLDEN_ANGLE = 137.508  # degrees of hue: its multiples never meet, and neighbours are far apart
SHADES = 5
BLOCK = 4000  # characters: a browser lays out only the blocks in sight
BLOCK_ENDS = re.compile(r"\n\s*\n"), re.compile(r"\n"), re.compile(r"\s")


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    note: str = ""  # shown after it
    strength: float = 0  # of its shading, from 0 to 1
    anchor: str = ""  # by which a link leads to its start


@dataclass(frozen=True)
class Layer:
    key: str  # with none, it only shades
    name: str
    marks: Sequence[Mark]
    style: int | None = None  # by default, that of its place among the layers


def styles_of(layers: Sequence[Layer]) -> list[int]:
    return [number if layer.style is None else layer.style for number, layer in enumerate(layers)]


def look(kind: str, style: int, depth: int | None = None) -> str:
    """The attributes of a key or an underline."""
    classes, rules = f"{kind} s{style % STYLES}", []
    if style >= STYLES:
        rules.append(f"--hue: hsl({style * GOLDEN_ANGLE % 360:.2f} 75% {42 if style // STYLES % 2 else 56}%)")
    if depth is not None:
        classes += f" d{depth}"
        if depth >= DEPTHS:
            rules.append(f"padding-bottom: {depth * DEPTH_STEP}px")
    return f'class="{classes}" style="{"; ".join(rules)}"' if rules else f'class="{classes}"'


def legend(layers: Sequence[Layer], scale: str) -> str:
    entries = "".join(
        f"<li><span {look('key', style)}>{escape(x.key)}</span> "
        f"<span {look('line', style)}>{escape(x.name)}</span></li>"
        for x, style in zip(layers, styles_of(layers), strict=True)
        if x.key
    )
    steps = "".join(f'<span class="shade{n}">{n / SHADES:.1f}</span>' for n in range(1, SHADES + 1))
    return f'<ul class="legend">{entries}<li class="scale">{escape(scale)}, up to: {steps}</li></ul>'


def layered(text: str, layers: Sequence[Layer]) -> str:
    marks = [(x, style, mark) for x, style in zip(layers, styles_of(layers), strict=True) for mark in x.marks]
    starting, ending = defaultdict(list), defaultdict(list)
    for number, (_, _, mark) in enumerate(marks):
        starting[mark.start].append(number)
        ending[mark.end].append(number)
    block_ends = {end for _, end in blocks(text)}
    parts, deepest = list[str](), 0
    strengths, depths = dict[int, float](), dict[int, int]()  # of the open marks
    for start, end in pairwise(sorted({0, *starting, *ending, *block_ends})):
        for number in starting.get(start, ()):
            layer, _, mark = marks[number]
            strengths[number] = mark.strength
            if layer.key:
                depths[number] = min(set(range(len(depths) + 1)) - set(depths.values()))
                deepest = max(deepest, depths[number])
        piece = escape(text[start:end])
        if strength := max(strengths.values(), default=0):
            piece = f'<mark class="shade{min(int(strength * SHADES - 1e-9) + 1, SHADES)}">{piece}</mark>'
        for number, depth in depths.items():
            piece = f"<span {look('line', marks[number][1], depth)}>{piece}</span>"
        for number in ending.get(end, ()):
            depths.pop(number, None)
            strengths.pop(number, None)
            piece += tag(*marks[number])
        anchors = {marks[number][2].anchor for number in starting.get(start, ())} - {""}
        parts += (f'<span id="{escape(anchor)}"></span>' for anchor in sorted(anchors))
        parts.append(piece)
        if end in block_ends and end < len(text):
            parts.append("</div><div>")
    room = f' style="--more: {(deepest - DEPTHS + 1) * DEPTH_STEP}px"' if deepest >= DEPTHS else ""
    return f'<div class="text layered"{room}><div>{"".join(parts)}</div></div>'


def tag(layer: Layer, style: int, mark: Mark) -> str:
    if not layer.key and not mark.note:  # the mark is only an anchor
        return ""
    attributes = look("key", style) if layer.key else 'class="key share"'
    return f'<span {attributes} title="{escape(layer.name)}">{escape(f"{layer.key} {mark.note}".strip())}</span>'


def blocks(text: str) -> Iterator[Offsets]:
    """Pieces that end at a paragraph's end, where one is near."""
    start = 0
    while start < len(text):
        window = start + BLOCK, start + 2 * BLOCK
        found = next((match for pattern in BLOCK_ENDS if (match := pattern.search(text, *window))), None)
        end = found.end() if found else min(window[1], len(text))
        yield start, end
        start = end


def in_blocks(pieces: Iterable[tuple[str, bool]]) -> str:
    """From pieces of HTML, each with whether a line ends after it."""
    parts, size = [], 0
    for html, ends_line in pieces:
        size += len(html)
        parts.append(html)
        if size > (BLOCK if ends_line else 4 * BLOCK):
            parts.append("</div><div>")
            size = 0
    return f"<div>{''.join(parts)}</div>"
