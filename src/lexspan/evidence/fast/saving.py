"""Trains the fast model into a model folder."""

from collections.abc import Sequence
from pathlib import Path

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.votes import cases_of
from lexspan.evidence.fast.model import FastHighlighter
from lexspan.evidence.fast.training import train
from lexspan.evidence.fast.weights import write_weights
from lexspan.evidence.predictions import predict
from lexspan.evidence.scoring import Scores, scores_of, tally
from lexspan.evidence.settings import FAST_OPTIONS, Settings
from lexspan.files.model_folder import new_model_folder, write_manifest


def train_model(
    settings: Settings,
    sources: Sequence[tuple[str, Sequence[Annotated]]],
    output: Path,
    test: Sequence[Annotated],
    unlike: Sequence[str],
) -> Scores:
    """Trains on the documents of the named sources, and returns the scores on `test`."""
    with new_model_folder(output) as folder:
        weights, development = train([d for _, some in sources for d in some], unlike, settings.epochs, settings.seed)
        write_weights(folder, weights)
        cases = list(cases_of(test))
        scores = scores_of(map(tally, cases, predict(FastHighlighter(weights), cases)))
        manifest = {
            "kind": "fast-evidence",
            "settings": {name: getattr(settings, name) for name in FAST_OPTIONS},
            "training_data": [{"file": name, "documents": len(some)} for name, some in sources],
            "unlike_texts": len(unlike),
            "scores": scores,
            "development": development,
        }
        write_manifest(folder, manifest)
    return scores
