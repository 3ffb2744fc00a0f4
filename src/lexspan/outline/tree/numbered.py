"""Finds the units that have numbers."""

import json
import re
from array import array
from functools import cache
from pathlib import Path

from lexspan.outline.tree.candidates import Candidates
from lexspan.outline.tree.contents import contents_in
from lexspan.outline.tree.head import Head
from lexspan.outline.tree.margins import sort_lone_figures
from lexspan.outline.tree.quotations import quotations_in
from lexspan.outline.tree.scan import candidates_in
from lexspan.outline.tree.search import WEIGHTS, best_path
from lexspan.text.offsets import Offsets

BUNDLED = Path(__file__).with_name("weights.json")
# It names the whole document, and so is no unit of it.
FILING_LABEL = re.compile(r"(?i)\b(?:exhibit|attachment)\s+(?P<filed>\d+\.\d)?")
SCALE = 100  # the file has the weights in hundredths


def candidates_of(text: str, excluded: list[Offsets]) -> tuple[Candidates, list[Offsets]]:
    """Those outside the excluded stretches, quotations and tables of contents; and those tables."""
    candidates = candidates_in(text)
    labels = [label.span() for label in FILING_LABEL.finditer(text, 0, 1500) if label["filed"] or label.start() < 300]
    quotations, unclosed = quotations_in(text)
    candidates.drop(excluded + quotations + labels)
    sort_lone_figures(text, candidates)
    contents = contents_in(text, candidates)
    candidates.drop(contents)
    candidates.mark_open_quotes(unclosed)
    return candidates, contents


def numbered_heads(text: str, candidates: Candidates, weights: "array[float]") -> list[Head]:
    heads: dict[int, Head] = {}
    last_styles: dict[int, int] = {}  # of each parent's children
    for index, reading, parent in best_path(candidates, weights):
        start, end, text_start = candidates.offsets(index)
        style, is_titled = candidates.style(index, reading)
        is_first = last_styles.get(parent) != style
        heads[index] = Head(
            start, end, text_start, text[start:end], None, style, is_titled, heads.get(parent), is_first
        )
        last_styles[parent] = style
    found = list(heads.values())
    return found if len(found) != 1 or found[0].is_titled else []  # one number makes no list


@cache
def bundled_weights() -> "array[float]":
    weights = array("f", bytes(4 * WEIGHTS))
    for index, weight in json.loads(BUNDLED.read_bytes()).items():
        weights[int(index)] = weight / SCALE
    return weights


def save_weights(weights: "array[float]") -> None:
    rounded = {index: round(weight * SCALE) for index, weight in enumerate(weights)}
    BUNDLED.write_text(json.dumps({index: weight for index, weight in rounded.items() if weight}) + "\n")
