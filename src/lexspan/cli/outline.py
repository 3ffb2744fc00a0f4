"""lexspan outline"""

import argparse

from lexspan.cli.batches import add_batch, run_batch
from lexspan.pipeline.jobs.outline import Outline


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Find the chapters, articles, clauses and list items of legal text, with their citations."
    add_batch(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    return run_batch(Outline(), arguments)
