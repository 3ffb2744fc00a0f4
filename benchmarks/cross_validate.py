"""Cross-validates the fast splitter's settings inside its training data, split by document.

Usage: python benchmarks/cross_validate.py TRAIN.jsonl [--extra PATH] [--unlabelled PATH] [--set dropout=0.2]
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from lexspan.cli.evaluate_sentences import table
from lexspan.files.inputs import find_files
from lexspan.sentences.corpus import Labelled, read_labelled, read_unlabelled
from lexspan.sentences.fast.model import FastSplitter
from lexspan.sentences.fast.training import Settings, train
from lexspan.sentences.scoring import predict, score

FOLDS = 4


def predict_fold(documents: list[Labelled], others: list[Labelled], settings: Settings, fold: int) -> list:
    kept = [document for number, document in enumerate(documents) if number % FOLDS != fold]
    return predict(FastSplitter({"corpus": train(kept + others, settings)}), documents[fold::FOLDS])


def main(arguments: argparse.Namespace) -> None:
    documents = sorted(read_labelled(arguments.train), key=lambda document: document.cell)
    others = [document for file in find_files(arguments.extra) for document in read_labelled(file)]
    others += [document for file in find_files(arguments.unlabelled) for document in read_unlabelled(file)]
    settings = Settings(**{name: json.loads(value) for name, value in (s.split("=") for s in arguments.set)})
    with ProcessPoolExecutor() as pool:
        folds = list(pool.map(partial(predict_fold, documents, others, settings), range(FOLDS)))
    print(table(score(documents, [folds[n % FOLDS][n // FOLDS] for n in range(len(documents))])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("--extra", type=Path, nargs="+", default=[], help="labelled data for every fold")
    parser.add_argument("--unlabelled", type=Path, nargs="+", default=[])
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE")
    main(parser.parse_args())
