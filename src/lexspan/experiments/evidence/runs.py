"""Tunes, trains and scores each system on each fold, and keeps every run in a file of its own."""

import logging
import shutil
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from lexspan.evidence.baselines import BASELINES, RANDOM, baseline_tallies
from lexspan.evidence.predictions import predict
from lexspan.evidence.scoring import tally
from lexspan.evidence.settings import Settings, model_key
from lexspan.experiments.evidence.config import Config
from lexspan.experiments.evidence.folds import Fold, Units
from lexspan.experiments.reports import write_json
from lexspan.files.model_folder import read_manifest
from lexspan.files.validation import read_saved
from lexspan.pipeline.loading import highlighter_named
from lexspan.pipeline.training import train_tagger
from lexspan.text.errors import InputError

log = logging.getLogger(__name__)


class Result(TypedDict):
    settings: dict[str, Any]
    training_seconds: NotRequired[int]
    development: dict[str, Any]
    units: list[Any]


@dataclass
class Runner:
    config: Config
    folds: list[Fold]
    output: Path
    device: str | None
    runs: dict[str, dict[str, Any]] = field(default_factory=dict)  # each run's settings and development scores
    chosen: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # each system's settings in each fold

    def units_of(self, name: str) -> list[Units]:
        """Runs a system on every fold. Returns one list of test counts for each seed."""
        seeds = self.config.seeds_of(name)
        if name in BASELINES:
            return [
                [unit for fold in self.folds for unit in fold.units(baseline_tallies(name, fold.cases, seed))]
                for seed in seeds[: None if name == RANDOM else 1]
            ]
        candidates = self.config.candidates(name, seeds[0])
        tuned_on = self.folds if self.config.system(name).tune == "each" else self.folds[:1] * len(self.folds)
        pairs = [(self.tune(candidates, other), fold) for other, fold in zip(tuned_on, self.folds, strict=True)]
        self.chosen[name] = [asdict(settings) for settings, _ in pairs]
        return [
            [unit for settings, fold in pairs for unit in self.run(replace(settings, seed=seed), fold)["units"]]
            for seed in seeds
        ]

    def tune(self, candidates: list[Settings], fold: Fold) -> Settings:
        """Chooses the settings with the best word F1 against the majority vote, on the fold's development texts."""

        def word_f1(settings: Settings) -> float:
            if not (scores := self.run(settings, fold)["development"]["scores"]):
                raise InputError("the training data has too few groups or texts to hold any out for tuning")
            return float(scores["majority word"]["f1"])

        return max(candidates, key=word_f1) if len(candidates) > 1 else candidates[0]

    def run(self, settings: Settings, fold: Fold) -> Result:
        model = self.output / "models" / f"evidence-{model_key(settings, fold.training)}"
        path = self.output / "runs" / f"{model.name}-{fold.key}.json"
        if not path.exists():
            facts: dict[str, Any] = {"settings": asdict(settings)}
            if not model.exists():
                log.info("training %s for fold %d of %d", model.name, self.folds.index(fold) + 1, len(self.folds))
                start = time.perf_counter()
                train_tagger(settings, [("train", fold.training)], model, device=self.device)
                facts["training_seconds"] = round(time.perf_counter() - start)
            facts["development"] = read_manifest(model)["development"]
            predictions = predict(highlighter_named(str(model), None, self.device), fold.cases)
            write_json(path, facts | {"units": fold.units(map(tally, fold.cases, predictions))})
            if not self.config.keep_models:
                shutil.rmtree(model)
        result = read_saved(path, Result)
        self.runs[path.stem] = {key: value for key, value in result.items() if key != "units"}
        return result
