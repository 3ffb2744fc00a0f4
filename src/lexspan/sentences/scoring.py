"""Scores sentences as Brugger et al. (2023) do: the first and last token of each are the positives."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

import regex

from lexspan.sentences.corpus import Labelled
from lexspan.sentences.splitter import Convention, Splitter
from lexspan.text.counts import Counts
from lexspan.text.offsets import Offsets

TOKEN = regex.compile(r"\p{L}+|\d+|[^\p{L}\d\s]")  # runs of letters, runs of digits, and single other characters
# Each cell's figures by name, in percent, and last their plain means under "macro".
Scores = dict[str, dict[str, float]]


def predict(splitter: Splitter, gold: Iterable[Labelled], convention: Convention = "corpus") -> list[list[Offsets]]:
    return [[(s.start, s.end) for s in splitter.split(d.text, convention=convention)] for d in gold]


def score(gold: Iterable[Labelled], predictions: Iterable[list[Offsets]]) -> Scores:
    edges: defaultdict[str, Counts] = defaultdict(Counts)
    sentences: defaultdict[str, Counts] = defaultdict(Counts)
    for document, spans in zip(gold, predictions, strict=True):
        tokens = [token.span() for token in TOKEN.finditer(document.text)]
        edges[document.cell] += Counts.of(edge_tokens(tokens, spans), edge_tokens(tokens, document.spans))
        sentences[document.cell] += Counts.of(set(spans), set(document.spans))
    cells = {cell: c.figures() | {"exact_f1": sentences[cell].f1} for cell, c in sorted(edges.items())}
    names = next(iter(cells.values()))
    return cells | {"macro": {name: fmean(figures[name] for figures in cells.values()) for name in names}}


def edge_tokens(tokens: list[Offsets], spans: list[Offsets]) -> set[int]:
    """The indexes of the first and last token that lie wholly inside each span."""
    edges = set()
    for start, end in spans:
        first = bisect_left(tokens, start, key=lambda token: token[0])
        last = bisect_right(tokens, end, key=lambda token: token[1]) - 1
        if first <= last:
            edges |= {first, last}
    return edges
