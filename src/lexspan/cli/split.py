"""lexspan split"""

import argparse
from typing import Any

from lexspan.cli.batches import add_batch, portable, run_batch
from lexspan.cli.options import add_convention, add_device, add_model
from lexspan.pipeline.jobs import Split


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
    parser.add_argument("--abbreviation", action="append", default=[], metavar="WORD", help=meaning)


def splitter_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    return {"model": portable(arguments.model), "device": arguments.device, "abbreviations": (*arguments.abbreviation,)}


def run(arguments: argparse.Namespace) -> int:
    job = Split(**splitter_settings(arguments), convention=arguments.convention)
    return run_batch(job, arguments)
