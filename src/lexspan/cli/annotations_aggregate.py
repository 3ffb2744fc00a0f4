"""lexspan annotations aggregate"""

import argparse
from pathlib import Path

from lexspan.annotations.aggregation import METHODS, aggregate
from lexspan.annotations.corpus import ANNOTATED, read_corpus
from lexspan.cli.streams import add_output, check_apart, write_annotated
from lexspan.core.inputs import find_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write each text with one set of spans for each label, as annotated JSON Lines."
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="annotated JSON Lines or CoNLL, or a folder")
    meaning = "the words of more than half of the voters, of any, or by each voter's reliability (default: majority)"
    parser.add_argument("--method", choices=METHODS, default="majority", help=meaning)
    add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    files = find_files(arguments.data, ANNOTATED)
    check_apart(arguments.output, files)
    write_annotated(aggregate(read_corpus(files), arguments.method), arguments.output)
