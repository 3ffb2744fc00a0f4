"""lexspan evaluate"""

import argparse
import json
from pathlib import Path

from lexspan.cli.options import add_convention, add_model, chosen_splitter
from lexspan.core.inputs import JSON_LINES, find_files
from lexspan.sentences.corpus import read_labelled, read_predictions
from lexspan.sentences.scoring import Scores, predict, score


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Score the first and last token of each sentence, and whole sentences, in percent."
    parser.add_argument("gold", nargs="+", type=Path, metavar="GOLD", help="labelled JSON Lines, or a folder")
    source = parser.add_mutually_exclusive_group()
    add_model(source)
    source.add_argument("--predictions", type=Path, metavar="FILE", help="any system's spans, as JSON Lines")
    add_convention(parser, "corpus")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    gold = [document for file in find_files(arguments.gold, JSON_LINES) for document in read_labelled(file)]
    if arguments.predictions:
        predictions = read_predictions(arguments.predictions, gold)
    else:
        predictions = predict(chosen_splitter(arguments), gold, arguments.convention)
    scores = score(gold, predictions)
    print(json.dumps(scores, indent=2) if arguments.format == "json" else table(scores))


def table(scores: Scores) -> str:
    width = max(map(len, scores))
    header = " " * width + "".join(f"{title:>11}" for title in ["precision", "recall", "F1", "exact F1"])
    rows = (cell.ljust(width) + "".join(f"{x:11.2f}" for x in figures.values()) for cell, figures in scores.items())
    return "\n".join([header, *rows])
