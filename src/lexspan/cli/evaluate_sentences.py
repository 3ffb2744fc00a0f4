"""lexspan evaluate sentences"""

import argparse
import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from lexspan.cli.options import add_convention, add_device, add_model, chosen_splitter
from lexspan.cli.streams import printable, show
from lexspan.core.errors import InputError
from lexspan.core.records import Offsets
from lexspan.sentences.baselines import BASELINES, open_baseline
from lexspan.sentences.corpus import Document, read_corpus, read_predictions
from lexspan.sentences.mistakes import MISTAKE_KINDS, Mistake, find_mistakes
from lexspan.sentences.scoring import Scores, predict, score


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Score the first and last token of each sentence, and whole sentences, in percent."
    parser.add_argument("gold", nargs="+", type=Path, metavar="GOLD", help="labelled JSON Lines, or a folder")
    source = parser.add_mutually_exclusive_group()
    add_model(source)
    source.add_argument("--baseline", choices=BASELINES, help="another library's splitter")
    source.add_argument("--predictions", type=Path, metavar="FILE", help="any system's spans, as JSON Lines")
    parser.add_argument("--train", nargs="+", type=Path, default=[], metavar="PATH", help="the data for nltk-trained")
    add_device(parser)
    add_convention(parser, "corpus")
    parser.add_argument("--errors", action="store_true", help="list missed and false boundaries, and count their kinds")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    if bool(arguments.train) != (arguments.baseline == "nltk-trained"):
        raise InputError("--baseline nltk-trained and --train go together: the one is trained on the other")
    gold = read_corpus(arguments.gold)
    predictions = predictions_for(gold, arguments)
    scores = score(gold, predictions)
    if arguments.errors:
        mistakes = list(find_mistakes(gold, predictions))
        counts = count_kinds(mistakes)
        result: object = {"scores": scores, "counts": counts, "errors": list(map(asdict, mistakes))}
        text = "\n".join([*map(mistake_line, mistakes), "", count_table(counts), "", table(scores)]).lstrip("\n")
    else:
        result, text = scores, table(scores)
    show(json.dumps(result, indent=2, ensure_ascii=False) if arguments.format == "json" else text)


def predictions_for(gold: list[Document], arguments: argparse.Namespace) -> list[list[Offsets]]:
    if arguments.predictions:
        return read_predictions(arguments.predictions, gold)
    with tqdm(gold, unit="document", delay=1, leave=False, disable=None) as documents:
        if arguments.baseline:
            return list(map(open_baseline(arguments.baseline, read_corpus(arguments.train)), documents))
        return predict(chosen_splitter(arguments), documents, arguments.convention)


def table(scores: Scores) -> str:
    width = max(map(len, scores))
    header = " " * width + "".join(f"{title:>11}" for title in ["precision", "recall", "F1", "exact F1"])
    rows = (cell.ljust(width) + "".join(f"{x:11.2f}" for x in figures.values()) for cell, figures in scores.items())
    return "\n".join([header, *rows])


def mistake_line(mistake: Mistake) -> str:
    context = f"{mistake.before}‖{mistake.after}"
    return printable(f"{mistake.id}:{mistake.offset}  {mistake.error}, {mistake.kind}:  {context}")


def count_kinds(mistakes: list[Mistake]) -> dict[str, dict[str, int]]:
    counts = Counter((mistake.kind, mistake.error) for mistake in mistakes)
    return {kind: {error: counts[kind, error] for error in ("missed", "false")} for kind in MISTAKE_KINDS}


def count_table(counts: dict[str, dict[str, int]]) -> str:
    rows = [("", "missed", "false"), *((kind, *errors.values()) for kind, errors in counts.items())]
    return "\n".join("{:20}{:>8}{:>8}".format(*row) for row in rows)
