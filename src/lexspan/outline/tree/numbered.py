"""Finds the units that have numbers."""

from array import array

from lexspan.outline.tree.candidates import Candidate
from lexspan.outline.tree.head import Head, head_of
from lexspan.outline.tree.repairs import end_lists_at_definitions, with_gaps_filled, without_strays
from lexspan.outline.tree.search import Search


def numbered_heads(text: str, candidates: list[Candidate], weights: "array[float]", end: int) -> list[Head]:
    """Of a stretch of text that goes up to `end`."""
    heads = with_gaps_filled(text, without_strays(searched_heads(text, candidates, weights)))
    end_lists_at_definitions(text, heads, end)
    last_styles: dict[Head | None, int | None] = {}  # of each parent's children
    for head in heads:
        head.is_first, last_styles[head.parent] = last_styles.get(head.parent) != head.style, head.style
    return heads


def searched_heads(text: str, candidates: list[Candidate], weights: "array[float]") -> list[Head]:
    heads: dict[int, Head] = {}
    for index, choice, parent in Search(candidates).best_path(weights):
        heads[index] = head_of(text, candidates[index], candidates[index].readings[choice])
        heads[index].parent = heads.get(parent)
    return list(heads.values())
