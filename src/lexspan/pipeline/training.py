"""Trains a model of any kind into a model folder."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.votes import cases_of
from lexspan.evidence import predictions, scoring
from lexspan.evidence.settings import Settings
from lexspan.files.fingerprints import fingerprint
from lexspan.files.model_folder import FORMAT_VERSIONS, Workplace, new_model_folder, write_manifest
from lexspan.files.settings import COMMON_OPTIONS, Option, check_settings
from lexspan.pipeline.kinds import model_module, training_module
from lexspan.pipeline.loading import embedder, open_tagger
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.scoring import Scores, predict, score
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra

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


def model_key(kind: str, settings: Any, documents: Sequence[Labelled]) -> str:
    """The same for two trainings only if they would give the same model."""
    chosen = {name: value for name, value in asdict(settings).items() if value is not None}
    return fingerprint([kind, chosen, *([d.text, d.spans, d.cell] for d in documents)])


def train_model(
    kind: str,
    settings: Any,
    sources: Sequence[tuple[str, Sequence[Labelled]]],
    output: Path,
    *,
    device: str | None = None,
    test: Sequence[Labelled] = (),
) -> Scores:
    """Trains on the documents of the named sources, and returns the scores on `test`."""
    documents = [document for _, some in sources for document in some if document.spans or kind == "fast"]
    if not any(len(document.spans) > 1 for document in documents):
        raise InputError("the training data needs documents with more than one sentence")
    checkpoint = Path(f"{output.resolve()}.{model_key(kind, settings, documents)}.checkpoint")
    with new_model_folder(output) as folder:
        facts = training_module(kind).train_into(Workplace(folder, checkpoint, device), documents, settings)
        scores = (
            score(test, predict(model_module(kind).load(folder, FORMAT_VERSIONS[kind], device), test)) if test else {}
        )
        training_data = [
            {"file": name, "documents": len(some), "sentences": sum(len(document.spans) for document in some)}
            for name, some in sources
        ]
        manifest = {"kind": kind, "settings": asdict(settings), "training_data": training_data, "scores": scores}
        write_manifest(folder, manifest | facts)
    checkpoint.unlink(missing_ok=True)
    return scores


def train_tagger(
    settings: Settings,
    sources: Sequence[tuple[str, Sequence[Annotated]]],
    output: Path,
    *,
    device: str | None = None,
    test: Sequence[Annotated] = (),
    unlike: Sequence[str] = (),
) -> scoring.Scores:
    """Trains an evidence model, and returns its scores on `test` as it will run once it is opened."""
    if settings.preset == "fast":
        with needs_extra("train", "training a fast evidence model"):
            from lexspan.evidence.fast import saving
        return saving.train_model(settings, sources, output, test, unlike)
    if unlike:
        raise InputError("only the fast preset learns from --unlike texts")
    with needs_extra("neural", "training an evidence model"):
        from lexspan.neural.evidence import training
    cases = list(cases_of(test))

    def scores_of(folder: Path) -> scoring.Scores:
        found = predictions.predict(open_tagger(folder, FORMAT_VERSIONS["evidence"], device), cases)
        return scoring.scores_of(map(scoring.tally, cases, found))

    return training.train_model(settings, sources, output, device=device, score=scores_of if cases else None)


def train_categories(
    sheets: Sequence[Path], text_column: str, label_column: str, output: Path, encoder: str | None, device: str | None
) -> dict[str, Any]:
    """Trains on past requests that have a category but no highlights, and returns the cross-validated scores."""
    with needs_extra("evidence", "training on a sheet"):
        from lexspan.evidence.categories import sheet, training
    examples = sheet.read_examples(sheets, text_column, label_column)
    encoder = encoder or training.encoder_for(examples)
    with new_model_folder(output) as folder:
        scores = training.train_into(folder, examples, embedder(encoder, device))
        facts = {"settings": {"encoder": encoder}, "training_data": [{"file": path.name} for path in sheets]}
        write_manifest(folder, {"kind": "categories", **facts, "scores": scores})
    return scores
