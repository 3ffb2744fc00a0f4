"""lexspan annotations aggregate"""

import argparse
from pathlib import Path

from lexspan.annotations.aggregation import KEPT_LABELS, METHODS, aggregate
from lexspan.annotations.corpus import ANNOTATED, read_corpus, write_annotated
from lexspan.cli.streams import add_output, check_apart
from lexspan.files.inputs import find_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write each text with one set of spans for each label, as annotated JSON Lines."
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="annotated JSON Lines or CoNLL, or a folder")
    meaning = "the words of more than half of the voters, of any, or by each voter's reliability (default: majority)"
    parser.add_argument("--method", choices=METHODS, default="majority", help=meaning)
    meaning = "the labels that anybody chose, or more than half of those who saw the text (default: any)"
    parser.add_argument("--keep-labels", choices=KEPT_LABELS, default="any", help=meaning)
    add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    files = find_files(arguments.data, ANNOTATED)
    check_apart(arguments.output, files)
    documents = read_corpus(files, needs_spans=False)
    write_annotated(aggregate(documents, arguments.method, arguments.keep_labels), arguments.output)
