"""Trains an evidence model into a model folder."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.corpus import apart_from, folds_of, seen
from lexspan.annotations.votes import cases_of, majority, majority_labels
from lexspan.evidence.predictions import by_text
from lexspan.evidence.scoring import Scores, scores_of, tally
from lexspan.evidence.settings import Settings, model_key
from lexspan.evidence.tagging.model import Decoding, Reading, read
from lexspan.evidence.tagging.network import Network
from lexspan.evidence.tagging.saved import DESCRIPTION, SavedTagger
from lexspan.files.model_folder import new_model_folder, write_manifest
from lexspan.files.validation import read_saved
from lexspan.neural.devices import choose_device
from lexspan.neural.encoder import Encoder
from lexspan.neural.evidence.examples import examples_of
from lexspan.neural.evidence.joined import JoinedTagger
from lexspan.neural.evidence.saving import save
from lexspan.neural.evidence.shared import SharedTagger
from lexspan.neural.evidence.tagger import Tagger
from lexspan.neural.training import Task, fit
from lexspan.neural.weights import load_weights
from lexspan.text.counts import Counts

TAGGERS: dict[str, type[Tagger]] = {"default": SharedTagger, "paper": JoinedTagger}  # by preset
HELD_OUT = 10  # one part in so many is for development
THRESHOLDS = [0.3, 0.35, 0.25, 0.4, 0.2, 0.45, 0.15, 0.5, 0.55, 0.6]  # of equally good ones, the first is taken
LABEL_THRESHOLDS = sorted((n / 20 for n in range(2, 17)), key=lambda threshold: abs(threshold - 0.5))
WEIGHT_DECAY = 0.01

log = logging.getLogger(__name__)


def train_model(
    settings: Settings,
    sources: Sequence[tuple[str, Sequence[Annotated]]],
    output: Path,
    *,
    device: str | None = None,
    score: Callable[[Path], Scores] | None = None,
) -> Scores:
    """Trains on the documents of the named sources, and returns what `score` makes of the saved weights."""
    documents = [document for _, some in sources for document in some]
    checkpoint = Path(f"{output.resolve()}.{model_key(settings, documents)}.checkpoint")
    with new_model_folder(output) as folder:
        chosen_device, labels = choose_device(device), sorted({label for d in documents for label in d.marks})
        torch.manual_seed(settings.seed)
        tagger = TAGGERS[settings.preset](Encoder.pretrained(settings.encoder), labels, settings.length)
        decoding, development = fit_tagger(tagger.to(chosen_device), documents, settings, checkpoint)
        save(folder, settings.preset, tagger, decoding)
        scores = score(folder) if score else {}
        data = [{"file": name, "documents": len(some), "cases": len(list(cases_of(some)))} for name, some in sources]
        manifest = {"kind": "evidence", "settings": asdict(settings), "training_data": data, "scores": scores}
        write_manifest(folder, manifest | {"development": development})
    checkpoint.unlink(missing_ok=True)
    return scores


def hold_out(documents: Sequence[Annotated], seed: int) -> tuple[list[Annotated], list[Annotated]]:
    """The documents to train on, and the development documents, of which too small a corpus has none."""
    marked = [document for document in documents if any(cases_of([document]))]
    folds = folds_of(marked, HELD_OUT, seed)
    if not all(folds):
        log.warning("with fewer than %d groups or texts, none is held out to choose the epoch and threshold", HELD_OUT)
        return list(documents), []
    kept = apart_from(folds[-1] + folds_of(apart_from(marked, documents), HELD_OUT, seed)[-1], documents)
    return kept, apart_from(kept, documents)


def is_like(folder: Path, preset: str, labels: list[str]) -> bool:
    """Whether the folder holds a trained tagger of this preset and these labels."""
    if not (folder / DESCRIPTION).is_file():
        return False
    saved = read_saved(folder / DESCRIPTION, SavedTagger)
    return (saved["preset"], saved["labels"]) == (preset, labels)


def tune_labels(network: Network, documents: Sequence[Annotated]) -> tuple[float, dict[str, float]]:
    """The least score at which a label is best taken to apply, by micro F1, and the figures that it gives."""
    pairs = [(read(network, d.words, network.labels), majority_labels(d)) for d in documents if d.words]

    def counts_at(least: float) -> Counts:
        return sum((Counts.of({x.label for x in found if x.chance >= least}, gold) for found, gold in pairs), Counts())

    best = max(LABEL_THRESHOLDS, key=lambda least: counts_at(least).f1)
    return best, counts_at(best).figures()


def fit_tagger(
    tagger: Tagger, documents: Sequence[Annotated], settings: Settings, checkpoint: Path
) -> tuple[Decoding, dict[str, Any]]:
    """Returns its tuned decoding, and facts of the development data for the manifest."""
    if unseen := len(documents) - len(seen(documents)):
        log.warning("left out %d texts that nobody is known to have seen, as they list no 'annotators'", unseen)
    kept, development = hold_out(seen(documents), settings.seed) if settings.hold_out else (seen(documents), [])
    cases = list(cases_of(development))
    encode = tagger.encoder.vocabulary.encode
    whole = (e for d in kept for e in examples_of(d, encode(d.words), tagger.room, settings.method))
    examples = [step for example in whole for step in tagger.steps(example, settings.method)]
    lengths = [len(span) for case in cases_of(kept) for span in majority(case.voters.values())]
    decoding = Decoding(viterbi=settings.preset == "paper", span_worth=fmean(lengths or [1]))

    def readings() -> list[Reading]:
        asked = ((some[0].document.words, [case.label for case in some]) for some in by_text(cases))
        network = tagger.network()
        return [reading for words, labels in asked for reading in read(network, words, labels)]

    def scores_at(found: list[Reading], threshold: float) -> Scores:
        return scores_of(map(tally, cases, (one.spans(replace(decoding, threshold=threshold)) for one in found)))

    def objective(scores: Scores) -> float:
        """The paper's is word F1. Ours is its mean with span F1."""
        return fmean(
            scores[f"majority {level}"]["f1"] for level in (["word"] if decoding.viterbi else ["word", "span"])
        )

    tagger.encoder.dropout_on_cpu = settings.encoder_dropout
    tagger.encoder.model.get_input_embeddings().requires_grad_(not settings.freeze_embeddings)
    tagger.eval().prepare()
    if is_like(Path(settings.encoder), settings.preset, tagger.labels):  # so training goes on where that one stopped
        load_weights(tagger.head, Path(settings.encoder))
    weights: list[dict[str, Any]] = [
        {"params": tagger.encoder.parameters()},
        {"params": tagger.head.parameters(), "lr": settings.learning_rate * tagger.head_speed},
    ]
    optimizer = torch.optim.AdamW(weights, settings.learning_rate, weight_decay=WEIGHT_DECAY, fused=True)
    development_score = (lambda: objective(scores_at(readings(), decoding.threshold))) if cases else None
    task = Task(tagger, optimizer, lambda _: examples, tagger.loss, development_score, tagger.averaged)
    by_epoch = fit(
        task,
        epochs=settings.epochs,
        batch_size=settings.batch_size,
        seed=settings.seed,
        checkpoint=checkpoint,
        batch_words=settings.batch_words,
    )
    found = readings()
    if cases and not decoding.viterbi:
        decoding.threshold = max(THRESHOLDS, key=lambda threshold: objective(scores_at(found, threshold)))
    scores = scores_at(found, decoding.threshold)
    if cases and tagger.network().judges_labels:
        decoding.label_threshold, scores["labels"] = tune_labels(tagger.network(), development)
    return decoding, {"documents": len(development), "score_by_epoch": by_epoch, "scores": scores}
