"""lexspan clauses"""

import argparse

from lexspan.cli.batches import add_batch, run_batch
from lexspan.cli.options import add_device, add_labels, add_model, add_threshold, chosen_descriptions
from lexspan.pipeline.jobs.clauses import Clauses


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Find the parties, dates and clauses of English contracts, each with its citation. "
        "A spreadsheet or a report gives the review grid. This gives no legal advice."
    )
    source = parser.add_mutually_exclusive_group()
    add_model(source, " (default: the bundled one)")
    add_labels(source, "")
    add_threshold(parser)
    add_device(parser)
    add_batch(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    return run_batch(Clauses.of(vars(arguments) | {"descriptions": chosen_descriptions(arguments)}), arguments)
