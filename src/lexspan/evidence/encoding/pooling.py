"""Reads how a sentence-transformers model turns its subwords' vectors into one vector."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexspan.evidence.arrays import Floats
from lexspan.files.validation import read_saved
from lexspan.text.errors import ModelError

MODULES, POOLING = "modules.json", "1_Pooling/config.json"
POOLINGS: dict[str, Callable[[Floats], Floats]] = {
    "mean": lambda states: states.mean(0),
    "cls": lambda states: states[0],
    "max": lambda states: states.max(0),
}


@dataclass
class Module:
    type: str
    path: str


def pooling_of(folder: Path) -> str:
    """A key of POOLINGS. A model that needs any other step is refused, as its vectors would be wrong without it."""
    if (folder / MODULES).exists():
        steps = [(module.type.split(".")[-1], module.path) for module in read_saved(folder / MODULES, list[Module])]
        if [step for step in steps if step[0] != "Normalize"] != [("Transformer", ""), ("Pooling", "1_Pooling")]:
            names = ", ".join(kind for kind, _ in steps)
            raise ModelError(f"{folder / MODULES}: it has {names}; lexspan runs only Transformer, Pooling, Normalize")
    elif not (folder / POOLING).exists():
        return "mean"  # as sentence-transformers pools a bare encoder
    match modes_in(read_saved(folder / POOLING, dict[str, Any])):
        case [mode] if mode in POOLINGS:
            return mode
        case modes:
            raise ModelError(f"{folder / POOLING}: it pools by {' and '.join(modes)}; lexspan by mean, cls or max")


def modes_in(config: dict[str, Any]) -> list[str]:
    """Newer files name them under "pooling_mode". Older ones have a flag for each, such as pooling_mode_max_tokens."""
    if named := config.get("pooling_mode"):
        return list(map(str, named)) if isinstance(named, list) else [str(named)]
    flags = [key for key, is_on in config.items() if key.startswith("pooling_mode_") and is_on]
    return [re.sub("^pooling_mode_|_tokens?$", "", flag) for flag in flags] or ["mean"]
