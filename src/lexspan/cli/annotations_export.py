"""lexspan annotations export"""

import argparse
import logging
from pathlib import Path

from lexspan.annotations.corpus import ANNOTATED
from lexspan.annotations.tasks.task import read_tasks
from lexspan.annotations.tasks.writing import TOOLS, write_tasks
from lexspan.cli.streams import add_output, check_apart
from lexspan.files.inputs import find_files

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Write annotated data or a model's suggestions for an annotation tool, with its labelling configuration. "
        "A suggestion is nobody's vote until a person has checked it."
    )
    meaning = "annotated data, the JSON Lines that highlight writes, or a folder"
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help=meaning)
    parser.add_argument("--to", choices=TOOLS, required=True, help="for brat, OUT is a new folder")
    add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    files = find_files(arguments.data, ANNOTATED)
    check_apart(arguments.output, files)
    tasks = read_tasks(files)
    write_tasks(tasks, arguments.to, arguments.output)
    annotated, suggested = sum(bool(x.document.annotators) for x in tasks), sum(bool(x.suggested) for x in tasks)
    log.info("texts: %d, with annotations: %d, with suggestions: %d", len(tasks), annotated, suggested)
