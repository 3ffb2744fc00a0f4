"""The words that evidence is marked, voted and scored in. A span of words is a `range` of their numbers."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from lexspan.text.offsets import Offsets

WORD = re.compile(r"\w+(?:['’-]\w+)*+|[^\w\s]")


class Words:
    """Runs of letters and digits, with their inner apostrophes and hyphens, and single other characters."""

    def __init__(self, text: str) -> None:
        self.text, self.starts, self.ends = text, array("q"), array("q")
        for match in WORD.finditer(text):
            self.starts.append(match.start())
            self.ends.append(match.end())

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, number: int) -> str:
        return self.text[self.starts[number] : self.ends[number]]

    def touched_by(self, spans: Iterable[Offsets]) -> list[range]:
        """In order. A span that cuts a word takes it whole, and one of white space alone is left out."""
        edges = {(bisect_right(self.ends, start), bisect_left(self.starts, end)) for start, end in spans}
        return [range(first, stop) for first, stop in sorted(edges) if first < stop]

    def text_of(self, span: range) -> str:
        start, end = self.offsets(span)
        return self.text[start:end]

    def offsets(self, span: range) -> Offsets:
        return self.starts[span.start], self.ends[span.stop - 1]


def marked(spans: Iterable[range]) -> set[int]:
    return set().union(*spans)


def runs(numbers: Iterable[int]) -> list[range]:
    """The longest spans of consecutive words."""
    spans: list[range] = []
    for number in sorted(numbers):
        start = spans.pop().start if spans and spans[-1].stop == number else number
        spans.append(range(start, number + 1))
    return spans
