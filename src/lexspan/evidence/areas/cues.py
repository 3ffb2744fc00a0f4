"""Counts the words and phrases in a text that point to each area, or to a near deadline."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from math import log1p
from pathlib import Path

from lexspan.files.inputs import read_toml

CUES = Path(__file__).with_name("cues.toml")
WEIGHTS = {"strong": 4.0, "weak": 1.5}
KEY = 4  # cues are looked up by so many of their first characters


def cue_bonuses(text: str) -> defaultdict[str, float]:
    """What the cues add to each area's logit. It grows with the logarithm of their number."""
    bonuses: defaultdict[str, float] = defaultdict(float)
    for (area, strength), count in cue_counts(text).items():
        bonuses[area] += WEIGHTS[strength] * log1p(count)
    return bonuses


def cue_counts(text: str) -> Counter[tuple[str, str]]:
    """For each area and strength, the places where such a cue starts."""
    words, cues = folded(text), cues_by_start()
    found = {
        (start, area, strength)
        for start in range(len(words))
        for pattern, area, strength in cues.get(words[start : start + KEY], ())
        if words.startswith(pattern, start)
    }
    return Counter((area, strength) for _, area, strength in found)


@cache
def cues_by_start() -> dict[str, list[tuple[str, str, str]]]:
    """Each cue as it would stand in a folded text, with its area and strength."""
    cues = defaultdict(list)
    for area, by_strength in read_toml(CUES).items():
        for strength, written in by_strength.items():
            for cue in written.split(","):
                pattern = f" {cue.strip()} ".removeprefix(" *").removesuffix("* ")
                cues[pattern[:KEY]].append((pattern, area, strength))
    return cues


def folded(text: str) -> str:
    """Its words without capitals and accents, with a space on each side."""
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return " " + " ".join(re.findall(r"\w+", bare)) + " "
