"""lexspan split"""

import argparse

from lexspan.cli.batches import add_batch, run_batch
from lexspan.cli.options import add_convention, add_device, add_model
from lexspan.pipeline.jobs.split import Split


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Split legal text into sentences. The language needs no flag."
    add_splitter(parser)
    add_convention(parser, "reading")
    add_batch(parser)
    parser.set_defaults(run=run)


def add_splitter(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    add_device(parser)
    meaning = "a word such as Bekl. that ends no sentence; may be repeated"
    parser.add_argument(
        "--abbreviation", dest="abbreviations", action="append", default=[], metavar="WORD", help=meaning
    )


def run(arguments: argparse.Namespace) -> int:
    return run_batch(Split.of(vars(arguments)), arguments)
