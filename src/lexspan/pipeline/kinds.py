"""The kinds of sentence model. Each is imported only when it is used."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from lexspan.text.extras import needs_extra


class Kind(NamedTuple):
    model: str  # the module with load(folder, version, device)
    training: str  # the module with Settings and train_into(workplace, documents, settings)
    extra: str


KINDS = {
    "fast": Kind("sentences.fast.model", "sentences.fast.training", "train"),
    "crf": Kind("sentences.crf.model", "sentences.crf.training", "crf"),
    "bilstm-crf": Kind("neural.sentences.bilstm_crf", "neural.sentences.bilstm_crf", "neural"),
    "transformer": Kind("neural.sentences.transformer", "neural.sentences.transformer", "neural"),
}


def model_module(kind: str) -> ModuleType:
    with needs_extra(KINDS[kind].extra, f"a {kind} model"):
        return import_module(f"lexspan.{KINDS[kind].model}")


def training_module(kind: str) -> ModuleType:
    with needs_extra(KINDS[kind].extra, f"training a {kind} model"):
        return import_module(f"lexspan.{KINDS[kind].training}")
