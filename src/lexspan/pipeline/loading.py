"""Opens a saved model of any kind, or one that comes with lexspan."""

import os
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from lexspan.sentences.fast.model import BundledSplitter
from lexspan.sentences.splitter import Splitter
from lexspan.text.errors import InputError, ModelError
from lexspan.text.extras import needs_extra

if TYPE_CHECKING:
    from lexspan.evidence.descriptions import Descriptions
    from lexspan.evidence.encoding.embedder import Embedder
    from lexspan.evidence.encoding.encoder import Encoder
    from lexspan.evidence.highlighter import Highlighter


def open_model(model: str | os.PathLike[str], device: str | None) -> "Splitter | Highlighter":
    from lexspan.files.model_folder import read_manifest  # slow to import, and the bundled splitter never needs it
    from lexspan.pipeline.kinds import model_module

    folder = folder_of(model)
    manifest = read_manifest(folder)
    kind = manifest["kind"]
    highlighters = {"evidence": open_tagger, "fast-evidence": open_fast_tagger, "categories": open_categories}
    open_folder = highlighters.get(kind) or model_module(kind).load
    try:
        opened: Splitter | Highlighter = open_folder(folder, manifest["format_version"], device)
    except OSError as error:
        raise ModelError(f"{error.filename}: {error.strerror}") from error
    return opened


def open_tagger(folder: Path, version: int, device: str | None) -> "Highlighter":
    with needs_extra("evidence", "an evidence model"):
        from lexspan.evidence.tagging.saved import TaggerFolder
    saved = TaggerFolder(folder, version)
    if saved.preset == "default":
        return saved.highlighter(saved.shared_network(open_encoder(folder, device, quantized=not saved.format_1)))
    with needs_extra("neural", "a model of the paper's preset"):
        from lexspan.neural.evidence.saving import papers_network
    return saved.highlighter(papers_network(saved, device))


def open_fast_tagger(folder: Path, version: int, device: str | None) -> "Highlighter":
    from lexspan.evidence.fast import model  # slow to import, and splitting never needs it

    return model.load(folder, version, device)


def open_categories(folder: Path, version: int, device: str | None) -> "Highlighter":
    with needs_extra("evidence", "a model of categories"):
        from lexspan.evidence.categories import model
    return model.load(folder, lambda name: embedder(name, device))


def open_encoder(folder: Path, device: str | None, quantized: bool = True) -> "Encoder":
    """PyTorch runs it only where ONNX Runtime cannot."""
    from lexspan.evidence.encoding.encoder import OnnxEncoder, architecture_of

    architecture, on_cpu = architecture_of(folder), device in (None, "cpu")
    if architecture.runs_without_torch and on_cpu:
        return OnnxEncoder(folder, quantized)
    with needs_extra("neural", f"a {architecture.model_type} encoder" if on_cpu else f"the device {device!r}"):
        from lexspan.neural.evidence.saving import torch_encoder
    return torch_encoder(folder, device)


def splitter_named(name: str | None, device: str | None = None) -> Splitter:
    """With no name, the bundled one."""
    model = BundledSplitter() if name is None else open_model(name, device)
    if not isinstance(model, Splitter):
        raise ModelError(f"{name}: this model highlights evidence; it cannot split sentences")
    return model


def highlighter_named(
    name: str | None, descriptions: "Descriptions | None", device: str | None, encoder: str | None = None
) -> "Highlighter":
    """With no name, the one that needs no training."""
    if name is not None and encoder is not None:
        raise InputError("--encoder is for highlighting with no trained model: a trained one has its own")
    model = untrained_highlighter(descriptions, device, encoder) if name is None else open_model(name, device)
    if isinstance(model, Splitter):
        raise ModelError(f"{name}: this model splits sentences; it cannot highlight evidence")
    return model


@cache
def clause_finder() -> "Highlighter":
    from lexspan.evidence.fast import model

    return highlighter_named(str(model.BUNDLED), None, None)


@lru_cache(maxsize=16)
def untrained_highlighter(
    descriptions: "Descriptions | None" = None, device: str | None = None, encoder: str | None = None
) -> "Highlighter":
    """By default, for the bundled areas of law. Their tagger was trained on one encoder, and runs on no other."""
    with needs_extra("evidence", "highlighting"):
        from lexspan.evidence.areas.highlighter import AreaHighlighter
        from lexspan.evidence.descriptions import AREAS, read_descriptions
        from lexspan.evidence.encoding.embedder import ENGLISH, MULTILINGUAL
        from lexspan.evidence.untrained import UntrainedHighlighter
    if descriptions is None and encoder in (None, MULTILINGUAL):
        return AreaHighlighter(by_name=partial(untrained_highlighter, read_descriptions(AREAS), device))
    descriptions = descriptions or read_descriptions(AREAS)
    if encoder is not None:
        return UntrainedHighlighter(descriptions, embedder(encoder, device))
    return UntrainedHighlighter(descriptions, embedder(MULTILINGUAL, device), embedder(ENGLISH, device))


@cache
def embedder(name: str, device: str | None) -> "Embedder":
    from lexspan.evidence.encoding.embedder import Embedder

    return Embedder(name, partial(open_encoder, device=device))


def encoder_folders(descriptions: "Descriptions | None", encoder: str | None) -> list[Path]:
    """Of those that highlighting with no trained model reads."""
    with needs_extra("evidence", "highlighting"):
        from lexspan.evidence.encoding.embedder import ENGLISH, MULTILINGUAL
    names = [encoder] if encoder else [MULTILINGUAL] if descriptions is None else [MULTILINGUAL, ENGLISH]
    return [embedder(name, None).folder for name in names]


def folder_of(model: str | os.PathLike[str]) -> Path:
    """A Hugging Face id is downloaded, unless a local folder has the name of its first part."""
    if not isinstance(model, str) or Path(model).parent.exists():
        return Path(model)
    from lexspan.files.hub import fetch_all, fetch_files, is_hub_id  # slow to import
    from lexspan.files.model_folder import MANIFEST

    if not is_hub_id(model):
        return Path(model)
    failure = f"{model}: no such folder, and no lexspan model of that name came from Hugging Face"
    fetch_files(model, [MANIFEST], failure)  # first, so that another library's model is not fetched whole
    return fetch_all(model, failure)
