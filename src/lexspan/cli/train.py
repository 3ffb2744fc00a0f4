"""lexspan train"""

import argparse
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lexspan.cli.evaluate import table
from lexspan.core.extras import needs_extra
from lexspan.core.inputs import JSON_LINES, find_files
from lexspan.core.model_folder import new_model_folder, write_manifest
from lexspan.sentences.corpus import read_labelled, read_unlabelled
from lexspan.sentences.fast.model import FastSplitter, write_weights
from lexspan.sentences.scoring import predict, score

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Train a sentence splitter, and save it as a folder for --model and lexspan.load."
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="labelled JSON Lines, or a folder")
    parser.add_argument("--kind", choices=[FastSplitter.kind], default=FastSplitter.kind, help="default: fast")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the model folder to write")
    files: dict[str, Any] = {"nargs": "+", "action": "extend", "type": Path, "default": [], "metavar": "PATH"}
    parser.add_argument("--unlabelled", help="more text, to learn abbreviations and capitals from", **files)
    parser.add_argument("--test", help="labelled data to score the model on; it plays no part in training", **files)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with needs_extra("train", "training"):
        from lexspan.sentences.fast.training import Settings, train

    sources = [(file, read_labelled(file)) for file in find_files(arguments.data, JSON_LINES)]
    sources += [(file, read_unlabelled(file)) for file in find_files(arguments.unlabelled)]
    test = [document for file in find_files(arguments.test, JSON_LINES) for document in read_labelled(file)]
    settings = Settings(seed=arguments.seed)

    with new_model_folder(arguments.output) as folder:
        weights = train([document for _, documents in sources for document in documents], settings)
        scores = score(test, predict(FastSplitter(weights), test)) if test else {}
        training_data = [
            {"file": file.name, "documents": len(documents), "sentences": sum(len(d.spans) for d in documents)}
            for file, documents in sources
        ]
        write_weights(folder, weights)
        write_manifest(
            folder,
            {"kind": arguments.kind, "settings": asdict(settings), "training_data": training_data, "scores": scores},
        )
    log.info("saved the model in %s", arguments.output)
    if scores:
        print(table(scores))
