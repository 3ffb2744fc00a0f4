"""lexspan train evidence"""

import argparse
import logging
from pathlib import Path

from lexspan.annotations.corpus import ANNOTATED, read_annotated, read_corpus
from lexspan.cli.evaluate_evidence import table
from lexspan.cli.options import PATHS, add_device, add_settings, chosen_settings
from lexspan.core.extras import needs_extra
from lexspan.core.inputs import find_files
from lexspan.evidence.settings import OPTIONS, settings_for

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Train a highlighter, and save it as a folder for --model and lexspan.load."
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="annotated JSON Lines or CoNLL, or a folder")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--test", help="annotated data to score the model on; it plays no part in training", **PATHS)
    add_device(parser)
    add_settings(parser, OPTIONS, "Each changes one of the preset's.")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    settings = settings_for(chosen_settings(arguments, OPTIONS))
    sources = [(file.name, read_annotated(file)) for file in find_files(arguments.data, ANNOTATED)]
    test = read_corpus(arguments.test)
    with needs_extra("neural", "training an evidence model"):
        from lexspan.evidence.training import train_model

    scores = train_model(settings, sources, arguments.output, device=arguments.device, test=test)
    log.info("saved the model in %s", arguments.output)
    if scores:
        print(table(scores))
