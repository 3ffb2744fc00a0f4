"""lexspan evaluate sentences"""

import argparse
import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from lexspan.cli.options import add_convention, add_device, add_model
from lexspan.cli.streams import add_format, add_output, check_apart, chosen_format, show
from lexspan.files.inputs import JSON_LINES, find_files
from lexspan.pipeline.loading import splitter_named
from lexspan.render import pages, views
from lexspan.sentences.baselines import BASELINES, open_baseline
from lexspan.sentences.corpus import Labelled, read_corpus, read_predictions
from lexspan.sentences.mistakes import MISTAKE_KINDS, Mistake, find_mistakes
from lexspan.sentences.scoring import Scores, predict, score
from lexspan.text.errors import InputError
from lexspan.text.escapes import printable
from lexspan.text.offsets import Offsets

COLUMNS = ("precision", "recall", "F1", "exact F1")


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
    add_format(parser, "json", "html")
    add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    if bool(arguments.train) != (arguments.baseline == "nltk-trained"):
        raise InputError("--baseline nltk-trained and --train go together: the one is trained on the other")
    files = find_files(arguments.gold, JSON_LINES)
    gold = read_corpus(files)
    check_apart(arguments.output, files + find_files(filter(None, [arguments.predictions])))
    predictions = predictions_for(gold, arguments)
    scores = score(gold, predictions)
    mistakes = list(find_mistakes(gold, predictions)) if arguments.errors else None
    if mistakes is not None:
        counts = count_kinds(mistakes)
        result: object = {"scores": scores, "counts": counts, "errors": list(map(asdict, mistakes))}
        text = "\n".join([*map(mistake_line, mistakes), "", count_table(counts), "", table(scores)]).lstrip("\n")
    else:
        result, text = scores, table(scores)
    if (form := chosen_format(arguments)) != "text":
        text = report(scores, mistakes) if form == "html" else json.dumps(result, indent=2, ensure_ascii=False)
    show(text, arguments.output)


def predictions_for(gold: list[Labelled], arguments: argparse.Namespace) -> list[list[Offsets]]:
    if arguments.predictions:
        return read_predictions(arguments.predictions, gold)
    with tqdm(gold, unit="document", delay=1, leave=False, disable=None) as documents:
        if arguments.baseline:
            return list(map(open_baseline(arguments.baseline, read_corpus(arguments.train)), documents))
        return predict(splitter_named(arguments.model, arguments.device), documents, arguments.convention)


def table(scores: Scores) -> str:
    width = max(map(len, scores))
    header = " " * width + "".join(f"{title:>11}" for title in COLUMNS)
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


def report(scores: Scores, mistakes: list[Mistake] | None) -> str:
    rows = ([cell, *(f"{x:.2f}" for x in figures.values())] for cell, figures in scores.items())
    sections = [pages.section("Scores", pages.table(["", *COLUMNS], rows))]
    if mistakes is not None:
        counts = ([kind, *errors.values()] for kind, errors in count_kinds(mistakes).items())
        sections.append(pages.section("Errors", pages.table(["kind", "missed", "false"], counts)))
        for kind in MISTAKE_KINDS:
            own = [
                (f"{x.id}, at {x.offset:,}", x.error == "missed", x.before, x.after) for x in mistakes if x.kind == kind
            ]
            sections += [pages.section(kind.capitalize(), views.boundaries(own))] if own else []
    return pages.report("Sentence boundaries", sections)
