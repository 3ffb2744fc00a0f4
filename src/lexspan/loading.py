"""Opens a saved model of any kind, or one that comes with lexspan."""

import os
import re
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from lexspan.core.errors import ModelError
from lexspan.core.extras import needs_extra
from lexspan.core.model import Model
from lexspan.core.model_folder import MANIFEST, read_manifest
from lexspan.sentences.fast.model import BUNDLED
from lexspan.sentences.kinds import KINDS, model_module
from lexspan.sentences.splitter import Splitter

if TYPE_CHECKING:
    from lexspan.evidence.descriptions import Descriptions
    from lexspan.evidence.highlighter import Highlighter
    from lexspan.neural.embedder import Embedder


def load(model: str | os.PathLike[str], *, device: str | None = None) -> Model:
    """Open a saved model from a folder or, where there is no such folder, a Hugging Face id.

    A PyTorch model runs on `device`, such as "cpu" or "cuda:1"; by default, on a GPU if there is one.
    """
    folder = Path(model)
    if isinstance(model, str) and re.fullmatch(r"\w[\w.-]*/[\w.-]+", model) and not folder.parent.exists():
        folder = download(model)
    kind = read_manifest(folder)["kind"]
    if kind == "evidence":
        with needs_extra("neural", "an evidence model"):
            module = import_module("lexspan.evidence.model")
    elif kind in KINDS:
        module = model_module(kind)
    else:
        raise ModelError(f"{folder}: unknown kind of model {kind!r}; a newer lexspan may open it")
    try:
        opened: Model = module.load(folder, device)
    except OSError as error:
        raise ModelError(f"{error.filename}: {error.strerror}") from error
    return opened


def splitter_named(name: str | None, device: str | None = None) -> Splitter:
    """With no name, the bundled one."""
    model = bundled_splitter() if name is None else load(name, device=device)
    if not isinstance(model, Splitter):
        raise ModelError(f"{name}: this model highlights evidence; it cannot split sentences")
    return model


def highlighter_named(name: str | None, descriptions: "Descriptions | None", device: str | None) -> "Highlighter":
    """With no name, the one that needs no training."""
    from lexspan.evidence.highlighter import Highlighter

    model = untrained_highlighter(descriptions, device) if name is None else load(name, device=device)
    if not isinstance(model, Highlighter):
        raise ModelError(f"{name}: this model splits sentences; it cannot highlight evidence")
    return model


@cache
def bundled_splitter() -> Model:
    return load(BUNDLED)


@lru_cache(maxsize=16)
def untrained_highlighter(descriptions: "Descriptions | None" = None, device: str | None = None) -> "Highlighter":
    """By default, for the bundled areas of law."""
    with needs_extra("neural", "highlighting"):
        from lexspan.evidence.descriptions import AREAS, read_descriptions
        from lexspan.evidence.untrained import UntrainedHighlighter
    return UntrainedHighlighter(descriptions or read_descriptions(AREAS), embedder(device), bundled_splitter())


@cache
def embedder(device: str | None) -> "Embedder":
    from lexspan.neural.embedder import Embedder

    return Embedder(device)


def download(name: str) -> Path:
    with needs_extra("hub", f"{name}: no such folder, and fetching it from Hugging Face"):
        from huggingface_hub import hf_hub_download, snapshot_download
    try:
        hf_hub_download(name, MANIFEST)  # first, so that another library's model is not fetched whole
        return Path(snapshot_download(name))
    except Exception as error:  # the hub's errors share no base across its versions
        raise ModelError(
            f"{name}: no such folder, and no lexspan model of that name came from Hugging Face ({type(error).__name__})"
        ) from error
