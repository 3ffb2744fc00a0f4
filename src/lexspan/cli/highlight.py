"""lexspan highlight"""

import argparse

from lexspan.batch.jobs import Highlight
from lexspan.cli.batches import add_batch, portable, run_batch, stamp_of
from lexspan.cli.options import add_device, add_labels, add_model, add_threshold, chosen_descriptions, count


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Mark the words of each text that support a label. Without --label, suggest the labels that apply. "
        "This sorts texts, and gives no legal advice."
    )
    source = parser.add_mutually_exclusive_group()
    add_model(source, " (default: none, which needs no training but is weaker)")
    add_labels(source)
    asked = parser.add_mutually_exclusive_group()
    asked.add_argument("--label", action="append", help="may be repeated")
    asked.add_argument("--top", type=count, metavar="N", help="give the N likeliest labels, whether they apply or not")
    add_threshold(parser)
    add_device(parser)
    add_batch(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    job = Highlight(
        model=portable(arguments.model),
        device=arguments.device,
        stamp=stamp_of(arguments.model),
        descriptions=chosen_descriptions(arguments),
        labels=tuple(dict.fromkeys(arguments.label or ())),
        top=arguments.top,
        threshold=arguments.threshold,
    )
    return run_batch(job, arguments)
