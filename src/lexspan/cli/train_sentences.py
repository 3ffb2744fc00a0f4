"""lexspan train sentences"""

import argparse
import logging
from pathlib import Path

from lexspan.cli.evaluate_sentences import table
from lexspan.cli.options import PATHS, add_device, add_settings, chosen_settings
from lexspan.cli.streams import show
from lexspan.files.inputs import JSON_LINES, find_files
from lexspan.pipeline.kinds import KINDS
from lexspan.pipeline.training import OPTIONS, settings_for, train_model
from lexspan.sentences.corpus import read_corpus, read_labelled, read_unlabelled
from lexspan.text.errors import InputError

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Train a sentence splitter, and save it as a folder for --model and lexspan.load."
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="labelled JSON Lines, or a folder")
    parser.add_argument("--kind", choices=KINDS, default="fast", help="default: fast")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--unlabelled", help="more text, from which a fast model learns abbreviations", **PATHS)
    parser.add_argument("--test", help="labelled data to score the model on; it plays no part in training", **PATHS)
    add_device(parser)
    add_settings(parser, OPTIONS, "Each kind has its own defaults, and not all have every setting.")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    if arguments.unlabelled and arguments.kind != "fast":
        raise InputError(f"a {arguments.kind} model cannot learn from --unlabelled text; only a fast one can")
    settings = settings_for(arguments.kind, chosen_settings(arguments, OPTIONS))
    sources = [(file.name, read_labelled(file)) for file in find_files(arguments.data, JSON_LINES)]
    sources += [(file.name, read_unlabelled(file)) for file in find_files(arguments.unlabelled)]
    test = read_corpus(arguments.test)
    scores = train_model(arguments.kind, settings, sources, arguments.output, device=arguments.device, test=test)
    log.info("saved the model in %s", arguments.output)
    if scores:
        show(table(scores))
