"""Saves and loads the search's weights.

The file names each feature, and each style and division by its role. So neither a new word in a language's file nor
a new kind of division moves a weight.
"""

import json
from array import array
from functools import cache
from pathlib import Path

from lexspan.outline.tree import features
from lexspan.outline.tree.features import ROW, Feature
from lexspan.outline.tree.styles import STYLES
from lexspan.text.vocabulary import DIVISIONS

BUNDLED = Path(__file__).with_name("weights.json")
SCALE = 100  # the file has the weights in hundredths
SIZES = features.FIRST_VALUES, features.SECOND_VALUES, features.THIRD_VALUES, features.FOURTH_VALUES
RANKS = {0: "none", features.NO_PARENT: "top"} | dict(enumerate(DIVISIONS, 1))
# By the feature and the place of the fact in it. The values of other facts go by their numbers.
NAMES = {(Feature.STYLE, 0): dict(enumerate(STYLES)), (Feature.RANKS, 0): RANKS, (Feature.RANKS, 1): RANKS}
VALUES = {fact: {name: value for value, name in names.items()} for fact, names in NAMES.items()}


def no_weights() -> "array[float]":
    return array("f", [0]) * (len(Feature) * ROW)


@cache
def bundled_weights() -> "array[float]":
    weights = no_weights()
    for name, row in json.loads(BUNDLED.read_bytes()).items():
        feature = Feature[name]
        for key, weight in row.items():
            weights[index_of(feature, key)] = weight / SCALE
    return weights


def save_weights(weights: "array[float]") -> None:
    rows: dict[str, dict[str, int]] = {feature.name: {} for feature in Feature}
    for index, weight in enumerate(weights):
        if rounded := round(weight * SCALE):
            feature = Feature(index // ROW)
            rows[feature.name][key_of(feature, index % ROW)] = rounded
    BUNDLED.write_text(json.dumps(rows).replace("}, ", "},\n ") + "\n")


def key_of(feature: Feature, position: int) -> str:
    """The values of its facts, as in "chapter,article,1,0"."""
    names = []
    for fact, size in enumerate(SIZES):
        position, value = divmod(position, size)
        names.append(NAMES[feature, fact][value] if (feature, fact) in NAMES else str(value))
    return ",".join(names)


def index_of(feature: Feature, key: str) -> int:
    index, stride = feature * ROW, 1
    for fact, name in enumerate(key.split(",")):
        index += stride * (VALUES[feature, fact][name] if (feature, fact) in VALUES else int(name))
        stride *= SIZES[fact]
    return index
