"""lexspan experiment"""

import argparse
from pathlib import Path

from lexspan.cli.options import add_device
from lexspan.cli.streams import show
from lexspan.text.extras import needs_extra


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Train and score a grid of models. Finished runs are kept, so the same command resumes."
    parser.add_argument("config", type=Path, metavar="CONFIG.toml", help="the grid")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="for runs, tables and chart")
    parser.add_argument("--data", metavar="SOURCE", help="a folder or Hugging Face data set, in place of the grid's")
    add_device(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with needs_extra("experiment", "an experiment"):
        from lexspan.experiments.experiment import run_experiment

    report = run_experiment(arguments.config, arguments.output, arguments.data, arguments.device)
    show(report.rstrip())
