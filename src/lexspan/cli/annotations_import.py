"""lexspan annotations import"""

import argparse
from pathlib import Path
from typing import get_args

from lexspan.annotations.corpus import write_annotated
from lexspan.annotations.exports.files import find_exports
from lexspan.annotations.exports.placing import UNITS
from lexspan.annotations.exports.table import ROLES
from lexspan.annotations.joining import SameName
from lexspan.cli.batches import SOME_FAILED
from lexspan.cli.streams import add_output, check_apart
from lexspan.pipeline.importing import import_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Turn exports of Label Studio, doccano, Prodigy, brat or INCEpTION, tables with one highlight a row, "
        "and earlier annotated data into one file of annotated JSON Lines. The tool is told from each file."
    )
    parser.add_argument("exports", nargs="+", type=Path, metavar="EXPORT", help="a file, a zip or a folder")
    parser.add_argument(
        "--same-name",
        choices=get_args(SameName),
        default="merge",
        help="where an annotator's name is in several files: keep all their marks, let a later round replace "
        "their earlier marks on a text, or take them for separate people (default: merge)",
    )
    parser.add_argument(
        "--column",
        type=role_and_title,
        action="append",
        default=[],
        metavar="ROLE=TITLE",
        help=f"the column of a table that holds one of: {', '.join(ROLES)}; may be repeated",
    )
    parser.add_argument(
        "--offsets",
        choices=UNITS,
        help="what the offsets count where the export does not store the marked text "
        "(default: utf-16 for doccano, else code-points)",
    )
    parser.add_argument(
        "--reviewed",
        action="store_true",
        help="suggestions that come back unchanged from doccano or brat were checked, and count as votes",
    )
    add_output(parser)
    parser.set_defaults(run=run)


def role_and_title(text: str) -> tuple[str, str]:
    role, _, title = text.partition("=")
    if not title:
        raise argparse.ArgumentTypeError(f"expected ROLE=TITLE, such as text=Problem, not {text!r}")
    return role, title


def run(arguments: argparse.Namespace) -> int:
    files = find_exports(arguments.exports)
    check_apart(arguments.output, files)
    columns = dict(arguments.column)
    documents, refusals = import_files(files, columns, arguments.same_name, arguments.offsets, arguments.reviewed)
    write_annotated(documents, arguments.output)
    return SOME_FAILED if refusals else 0
