"""lexspan train evidence"""

import argparse
import logging
from pathlib import Path

from lexspan.annotations.corpus import read_corpus, read_sources
from lexspan.cli.evaluate_evidence import table
from lexspan.cli.options import PATHS, add_device, add_settings, chosen_settings
from lexspan.cli.streams import show
from lexspan.evidence.settings import OPTIONS, settings_for
from lexspan.files.inputs import find_files, read_records
from lexspan.pipeline.training import train_tagger

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Train a highlighter, and save it as a folder for --model and lexspan.load."
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="annotated JSON Lines or CoNLL, or a folder")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--test", help="annotated data to score the model on; it plays no part in training", **PATHS)
    parser.add_argument("--unlike", help="texts of other kinds, in which a fast model is to find nothing", **PATHS)
    add_device(parser)
    add_settings(parser, OPTIONS, "Each changes one of the preset's.")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    settings = settings_for(chosen_settings(arguments, OPTIONS))
    sources = read_sources(arguments.data)
    test = read_corpus(arguments.test)
    unlike = [record.text for file in find_files(arguments.unlike) for record in read_records(file)]
    scores = train_tagger(settings, sources, arguments.output, device=arguments.device, test=test, unlike=unlike)
    log.info("saved the model in %s", arguments.output)
    if scores:
        show(table(scores))
