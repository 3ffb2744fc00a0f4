"""lexspan annotations import"""

import argparse
import logging
from itertools import pairwise
from pathlib import Path

from lexspan.annotations.exports.files import exports_in, find_exports
from lexspan.annotations.exports.importer import Importer
from lexspan.annotations.exports.placing import UNITS
from lexspan.cli.streams import add_output, check_apart, write_annotated
from lexspan.core.errors import InputError
from lexspan.render.terminal import printable

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Turn exports of Label Studio, doccano, Prodigy or brat, or a table with one highlight a row, "
        "into annotated JSON Lines. The tool is told from each file."
    )
    parser.add_argument("exports", nargs="+", type=Path, metavar="EXPORT", help="a file, a zip or a folder")
    parser.add_argument(
        "--offsets",
        choices=UNITS,
        help="what the offsets count where the export does not store the marked text "
        "(default: utf-16 for doccano, else code-points)",
    )
    add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    files, importer = find_exports(arguments.exports), Importer(arguments.offsets)
    check_apart(arguments.output, files)
    for export in exports_in(files):
        account = importer.add(export)
        for refusal in account.refusals:
            log.warning("%s", printable(refusal))
        log.info("%s (%s): %s", printable(export.name), export.tool, account)
    if not (documents := importer.documents()):
        raise InputError(f"{arguments.exports[0]}: it holds no text")
    write_annotated(documents, arguments.output)
    labels = {label for document in documents for label in document.marks}
    people = {name for document in documents for name in document.annotators}
    log.info("texts: %d, annotators: %d, labels: %d", len(documents), len(people), len(labels))
    for names in labels, people:
        alike = sorted(names, key=lambda name: (name.casefold(), name))
        for one, other in pairwise(alike):
            if one.casefold() == other.casefold():
                log.warning("%r and %r differ only in letter case, and are kept apart", one, other)
