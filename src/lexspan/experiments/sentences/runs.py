"""Carries out one run, and keeps its results in a file of its own."""

import logging
import shutil
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from tqdm import tqdm

from lexspan.experiments.reports import write_json
from lexspan.experiments.sentences.config import Config
from lexspan.experiments.sentences.plan import Cell, Run
from lexspan.files.model_folder import read_manifest
from lexspan.files.validation import read_saved
from lexspan.pipeline.loading import splitter_named
from lexspan.pipeline.training import train_model
from lexspan.sentences.baselines import UnavailableError, open_baseline
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.scoring import predict, score
from lexspan.text.errors import MissingExtraError
from lexspan.text.offsets import Offsets

Split = Callable[[Labelled], list[Offsets]]

log = logging.getLogger(__name__)


class Result(TypedDict):
    kind: str
    settings: dict[str, Any]
    trained_on: list[str]
    sentences: int
    cells: dict[str, dict[str, Any]]
    not_run: dict[str, str]
    training_seconds: NotRequired[int]
    development: NotRequired[Any]


def saved_result(run: Run, output: Path) -> Result:
    path = output / "runs" / f"{run.key}.json"
    if path.exists():
        return read_saved(path, Result)
    return {
        "kind": run.kind,
        "settings": asdict(run.settings) if run.settings else {},
        "trained_on": sorted({document.cell for document in run.training}),
        "sentences": sum(len(document.spans) for document in run.training),
        "cells": {},
        "not_run": {},
    }


def complete(run: Run, config: Config, output: Path, device: str | None) -> None:
    """Trains and scores what is not yet saved. A baseline that could not run is tried again."""
    result, model = saved_result(run, output), output / "models" / run.key
    if not (missing := [cell for key, cell in run.cells.items() if key not in result["cells"]]):
        return

    def save() -> None:
        write_json(output / "runs" / f"{run.key}.json", result)

    if run.settings is None:
        split = open_baseline(run.kind, run.training)
    else:
        if not model.exists():
            log.info("training %s on %s", run.key, ", ".join(result["trained_on"]))
            start = time.perf_counter()
            train_model(run.kind, run.settings, [("train", run.training)], model, device=device)
            result["training_seconds"] = round(time.perf_counter() - start)
            result["development"] = read_manifest(model).get("development")
            save()
        splitter = splitter_named(str(model), device)
        split = lambda document: predict(splitter, [document])[0]  # noqa: E731

    result["not_run"] = {}
    for cell in tqdm(missing, f"scoring {run.key}", leave=False, unit="cell", disable=None):
        try:
            result["cells"][cell.key] = measure(split, cell, config.timings)
        except (UnavailableError, MissingExtraError) as error:
            result["not_run"][cell.key] = str(error)
        save()
    for cause in sorted(set(result["not_run"].values())):
        log.warning("not run: %s", cause)
    if run.settings and not config.keep_models:
        shutil.rmtree(model)


def measure(split: Split, cell: Cell, timings: int) -> dict[str, float]:
    split(replace(cell.documents[0], text="Loading is not timed."))
    start = time.perf_counter()
    for _ in range(timings):
        predictions = list(map(split, cell.documents))
    seconds = (time.perf_counter() - start) / timings
    characters = sum(len(document.text) for document in cell.documents)
    return score(cell.documents, predictions)["macro"] | {"characters": characters, "seconds": seconds}
