"""Trains a sentence model of any kind into a model folder."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from lexspan.core.errors import InputError
from lexspan.core.fingerprints import fingerprint
from lexspan.core.model_folder import new_model_folder, write_manifest
from lexspan.core.settings import COMMON_OPTIONS, Option, check_settings
from lexspan.sentences.corpus import Document
from lexspan.sentences.kinds import Workplace, model_module, training_module
from lexspan.sentences.scoring import Scores, predict, score

OPTIONS = COMMON_OPTIONS | {
    "tokens_per_cell": Option(int, "the most that an epoch draws from each language and kind", 1),
    "c1": Option(float, "a CRF's L1 penalty", 0),
    "c2": Option(float, "a CRF's L2 penalty", 0),
    "ngrams": Option(bool, "give a CRF features of several tokens together, beside the paper's"),
}


def settings_for(kind: str, options: Mapping[str, Any]) -> Any:
    """The kind's default settings, with these changed."""
    settings = training_module(kind).Settings
    known = {field.name: OPTIONS[field.name] for field in fields(settings) if field.name in OPTIONS}
    chosen = {name: value for name, value in options.items() if name != "seed" or name in known}
    check_settings(chosen, known, f"a {kind} model")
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
