"""Counts the words and phrases in a passage that point to each area."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexspan.evidence.arrays import Floats
from lexspan.files.inputs import read_toml

CUES = Path(__file__).with_name("cues.toml")
STRENGTHS = ("strong", "weak")
KEY = 4  # cues are looked up by so many of their first characters


class Cues:
    def __init__(self, labels: Sequence[str]) -> None:
        self._shape = len(labels), len(STRENGTHS)
        self._by_start: defaultdict[str, list[tuple[str, int, int]]] = defaultdict(list)
        written = read_toml(CUES)
        self.languages: list[str] = written["languages"]
        for label, name in enumerate(labels):
            for strength, kind in enumerate(STRENGTHS):
                for cue in written[name][kind].split(","):
                    pattern = f" {cue.strip()} ".removeprefix(" *").removesuffix("* ")
                    self._by_start[pattern[:KEY]].append((pattern, label, strength))

    def of(self, passage: str) -> Floats:
        """As [label, strength]: the logarithm of one more than the places where such a cue starts."""
        text = folded(passage)
        found = {
            (start, label, strength)
            for start in range(len(text))
            for pattern, label, strength in self._by_start.get(text[start : start + KEY], ())
            if text.startswith(pattern, start)
        }
        counts = np.zeros(self._shape)
        for _, label, strength in found:
            counts[label, strength] += 1
        return np.log1p(counts)


def folded(text: str) -> str:
    """Its words without capitals and accents, with a space on each side."""
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return " " + " ".join(re.findall(r"\w+", bare)) + " "
