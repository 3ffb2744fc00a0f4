"""The kinds of sentence model. Each is imported only when it is used."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from lexspan.core.extras import needs_extra


class Kind(NamedTuple):
    model: str  # the module with load(folder, device)
    training: str  # the module with Settings and train_into(workplace, documents, settings)
    extra: str


KINDS = {
    "fast": Kind("fast.model", "fast.training", "train"),
    "crf": Kind("crf.model", "crf.training", "crf"),
    "bilstm-crf": Kind("neural.bilstm_crf", "neural.bilstm_crf", "neural"),
    "transformer": Kind("neural.transformer", "neural.transformer", "neural"),
}


class Workplace(NamedTuple):
    folder: Path  # for the weights
    checkpoint: Path
    device: str | None


def model_module(kind: str) -> ModuleType:
    with needs_extra(KINDS[kind].extra, f"a {kind} model"):
        return import_module(f"lexspan.sentences.{KINDS[kind].model}")


def training_module(kind: str) -> ModuleType:
    with needs_extra(KINDS[kind].extra, f"training a {kind} model"):
        return import_module(f"lexspan.sentences.{KINDS[kind].training}")
