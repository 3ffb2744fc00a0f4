"""Prints how fast lexspan and Flair train and run an evidence tagger, on the same cases in this one run.

Usage: python benchmarks/against_flair.py ANNOTATED.jsonl FLAIR_VENV/bin/python
"""

import argparse
import json
import logging
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.corpus import read_annotated
from lexspan.annotations.votes import cases_of, majority
from lexspan.evidence.predictions import predict
from lexspan.evidence.settings import Settings, settings_for
from lexspan.evidence.tagging.model import TaggingHighlighter
from lexspan.neural.encoder import Encoder
from lexspan.neural.evidence.training import TAGGERS, fit_tagger

OURS = {
    "lexspan, the paper's recipe": {"preset": "paper"},
    "the same, with no encoder dropout and frozen embeddings": {
        "preset": "paper",
        "encoder_dropout": False,
        "freeze_embeddings": True,
    },
    "lexspan, default": {},
}


def lexspan_seconds(settings: Settings, train: list[Annotated], test: list[Annotated], folder: Path) -> list[float]:
    labels = sorted({label for document in train + test for label in document.marks})
    tagger = TAGGERS[settings.preset](Encoder.pretrained(settings.encoder), labels, settings.length)
    one_group = [replace(document, group="all") for document in train]  # so that none is held out
    start = time.perf_counter()
    decoding, _ = fit_tagger(tagger, one_group, settings, folder / "checkpoint")
    trained = time.perf_counter()
    predict(TaggingHighlighter(tagger.network(), decoding), list(cases_of(test)))
    (folder / "checkpoint").unlink()
    return [trained - start, time.perf_counter() - trained]


def plain_cases(documents: list[Annotated]) -> list[dict]:
    return [
        {
            "words": list(case.document.words),
            "label": case.label,
            "spans": [(span.start, span.stop) for span in majority(case.voters.values())],
        }
        for case in cases_of(documents)
    ]


def main(arguments: argparse.Namespace, folder: Path) -> None:
    marked = [document for document in read_annotated(arguments.data) if any(cases_of([document]))]
    drawn = Random(0).sample(marked, 2 * arguments.texts)
    train, test = drawn[::2], drawn[1::2]
    common = {"encoder": arguments.encoder, "batch_size": arguments.batch_size}
    job = common | {"train": plain_cases(train), "test": plain_cases(test)}
    (folder / "job.json").write_text(json.dumps(job))
    subprocess.run([arguments.flair_python, Path(__file__).with_name("flair_tagger.py"), folder], check=True)
    seconds = {"Flair": json.loads((folder / "seconds.json").read_text())}
    for name, options in OURS.items():
        seconds[name] = lexspan_seconds(settings_for(options | common | {"epochs": 1}), train, test, folder)

    counts = len(job["train"]), len(job["test"])
    print(f"{counts[0]} cases to train on and {counts[1]} to predict, in batches of {arguments.batch_size}\n")
    print("| Tagger | Training, cases/s | Times Flair | Prediction, cases/s | Times Flair |\n|---|--:|--:|--:|--:|")
    for name, times in seconds.items():
        rows = zip(counts, times, seconds["Flair"], strict=True)
        print(f"| {name} |" + "".join(f" {count / own:.1f} | {flair / own:.1f} |" for count, own, flair in rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("flair_python", type=Path)
    parser.add_argument("--encoder", default=Settings.encoder)
    parser.add_argument("--batch-size", type=int, default=16)
    parser.add_argument("--texts", type=int, default=150, help="to train on, and as many others to predict")
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), Path(folder))
