"""Checks the training settings that users give."""

from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple

from lexspan.text.errors import InputError


class Option(NamedTuple):
    type: type
    meaning: str
    least: float | None = None
    choices: tuple[str, ...] | None = None


COMMON_OPTIONS = {
    "seed": Option(int, "the same seed gives the same model", 0),
    "epochs": Option(int, "passes over the data", 1),
    "batch_size": Option(int, "windows in a step", 1),
    "learning_rate": Option(float, "at its peak", 0),
    "length": Option(int, "of a window, in tokens or subwords", 16),
    "encoder": Option(str, "a Hugging Face id or folder"),
    "freeze_embeddings": Option(bool, "leave the encoder's word embeddings as they are, to save time and memory"),
}


def check_settings(chosen: Mapping[str, Any], options: Mapping[str, Option], owner: str) -> None:
    for name, value in chosen.items():
        if name not in options:
            raise InputError(f"{owner} has no setting {name}; it has {', '.join(options)}")
        wanted, _, least, choices = options[name]
        if type(value) not in (wanted, int if wanted is float else wanted):
            raise InputError(f"the setting {name} must be of type {wanted.__name__}, not {value!r}")
        if least is not None and not least <= value < (2**63 if wanted is int else inf):
            raise InputError(f"the setting {name} must be a finite number of at least {least}, not {value}")
        if choices and value not in choices:
            raise InputError(f"the setting {name} must be one of {', '.join(choices)}, not {value!r}")
