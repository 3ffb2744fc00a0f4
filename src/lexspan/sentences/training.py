"""Trains a sentence model of any kind into a model folder."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from math import inf
from pathlib import Path
from typing import Any

from lexspan.core.errors import InputError
from lexspan.core.fingerprints import fingerprint
from lexspan.core.model_folder import new_model_folder, write_manifest
from lexspan.sentences.corpus import Document
from lexspan.sentences.kinds import Workplace, model_module, training_module
from lexspan.sentences.scoring import Scores, predict, score

# The settings that users may change, each with its type, its least value and its meaning.
OPTIONS: dict[str, tuple[type, float | None, str]] = {
    "seed": (int, 0, "the same seed gives the same model"),
    "epochs": (int, 1, "passes over the data"),
    "batch_size": (int, 1, "windows in a step"),
    "learning_rate": (float, 0, "at its peak"),
    "length": (int, 16, "of a window, in tokens or subwords"),
    "tokens_per_cell": (int, 1, "the most that an epoch draws from each language and kind"),
    "c1": (float, 0, "a CRF's L1 penalty"),
    "c2": (float, 0, "a CRF's L2 penalty"),
    "ngrams": (bool, None, "give a CRF features of several tokens together, beside the paper's"),
    "encoder": (str, None, "a Hugging Face id or folder"),
    "freeze_embeddings": (bool, None, "leave the encoder's word embeddings as they are, to save time and memory"),
}


def settings_for(kind: str, options: Mapping[str, Any]) -> Any:
    """The kind's default settings, with these changed."""
    settings = training_module(kind).Settings
    known = [field.name for field in fields(settings) if field.name in OPTIONS]
    chosen = {name: value for name, value in options.items() if name != "seed" or name in known}
    for name, value in chosen.items():
        if name not in known:
            raise InputError(f"a {kind} model has no setting {name}; it has {', '.join(known)}")
        wanted, least, _ = OPTIONS[name]
        if type(value) not in (wanted, int if wanted is float else wanted):
            raise InputError(f"the setting {name} must be of type {wanted.__name__}, not {value!r}")
        if least is not None and not least <= value < (2**63 if wanted is int else inf):
            raise InputError(f"the setting {name} must be a finite number of at least {least}, not {value}")
    return settings(**chosen)


def model_key(kind: str, settings: Any, documents: Sequence[Document]) -> str:
    """The same for two trainings only if they would give the same model."""
    chosen = {name: value for name, value in asdict(settings).items() if value is not None}
    return fingerprint([kind, chosen, *([d.text, d.spans, d.cell] for d in documents)])


def train_model(
    kind: str,
    settings: Any,
    sources: Sequence[tuple[str, Sequence[Document]]],
    output: Path,
    *,
    device: str | None = None,
    test: Sequence[Document] = (),
) -> Scores:
    """Trains on the documents of the named sources, and returns the scores on `test`."""
    documents = [document for _, some in sources for document in some if document.spans or kind == "fast"]
    if not any(len(document.spans) > 1 for document in documents):
        raise InputError("the training data needs documents with more than one sentence")
    checkpoint = Path(f"{output.resolve()}.{model_key(kind, settings, documents)}.checkpoint")
    with new_model_folder(output) as folder:
        facts = training_module(kind).train_into(Workplace(folder, checkpoint, device), documents, settings)
        scores = score(test, predict(model_module(kind).load(folder, device), test)) if test else {}
        training_data = [
            {"file": name, "documents": len(some), "sentences": sum(len(document.spans) for document in some)}
            for name, some in sources
        ]
        manifest = {"kind": kind, "settings": asdict(settings), "training_data": training_data, "scores": scores}
        write_manifest(folder, manifest | facts)
    checkpoint.unlink(missing_ok=True)
    return scores
