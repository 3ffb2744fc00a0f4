"""lexspan highlight"""

import argparse

from lexspan.cli.batches import add_batch, run_batch
from lexspan.cli.options import (
    add_device,
    add_encoder,
    add_label_threshold,
    add_labels,
    add_model,
    add_threshold,
    add_urgent,
    chosen_descriptions,
    count,
)
from lexspan.pipeline.jobs.highlight import Highlight
from lexspan.text.highlight import LIMITS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Mark the words of each text that support a label. Without --label, suggest the labels that apply. " + LIMITS
    )
    source = parser.add_mutually_exclusive_group()
    add_model(source, " (default: none, which needs no training but is weaker)")
    add_labels(source)
    asked = parser.add_mutually_exclusive_group()
    asked.add_argument("--label", action="append", help="may be repeated")
    asked.add_argument("--top", type=count, metavar="N", help="give the N likeliest labels, whether they apply or not")
    add_threshold(parser)
    add_label_threshold(parser)
    add_urgent(parser)
    add_encoder(parser)
    add_device(parser)
    add_batch(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    labels = {"descriptions": chosen_descriptions(arguments), "labels": tuple(dict.fromkeys(arguments.label or ()))}
    return run_batch(Highlight.of(vars(arguments) | labels), arguments)
