"""lexspan outline"""

import argparse

from lexspan.cli.batches import add_batch, run_batch
from lexspan.pipeline.jobs.find import Find
from lexspan.pipeline.jobs.outline import Outline


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Find the chapters, articles, clauses and list items of legal text, with their citations."
    add_batch(parser)
    meaning = "print only the unit with this citation, such as 'Art. 17(3)(b)', under its headings and lead-ins"
    parser.add_argument("--at", metavar="CITATION", help=meaning)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    return run_batch(Outline() if arguments.at is None else Find(citation=arguments.at), arguments)
