"""lexspan train evidence"""

import argparse
import logging
from pathlib import Path

from lexspan.annotations.corpus import read_corpus, read_sources
from lexspan.cli.evaluate_evidence import table
from lexspan.cli.options import PATHS, add_device, add_settings, chosen_settings
from lexspan.cli.streams import show
from lexspan.evidence.settings import OPTIONS, settings_for
from lexspan.files.inputs import find_files, read_records, suffix_of
from lexspan.files.tables import TABLES
from lexspan.pipeline.training import train_categories, train_tagger
from lexspan.text.errors import InputError
from lexspan.text.highlight import SURE_FROM

SUMMARY = """Cross-validated accuracy: {accuracy:.1f}% of {texts:,} texts, each left out in turn.
The commonest category alone would give {commonest:.1f}%.
{sure:.1f}% score {sure_from} or more, and {accuracy_when_sure:.1f}% of those are right. The rest would go to a person.
"""

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Train a highlighter, and save it as a folder for --model and lexspan.load."
    meaning = "annotated JSON Lines or CoNLL, or a folder; with --label-column, a spreadsheet"
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help=meaning)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--test", help="annotated data to score the model on; it plays no part in training", **PATHS)
    parser.add_argument("--unlike", help="texts of other kinds, in which a fast model is to find nothing", **PATHS)
    sheet = parser.add_argument_group("a sheet with no highlights", "It takes no setting but --encoder.")
    sheet.add_argument("--text-column", default="text", metavar="NAME", help="of each request (default: text)")
    sheet.add_argument("--label-column", metavar="NAME", help="of its category, or several")
    add_device(parser)
    add_settings(parser, OPTIONS, "Each changes one of the preset's.")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    if arguments.label_column is not None:
        run_on_sheets(arguments)
        return
    if arguments.text_column != "text" or any(suffix_of(path) in TABLES for path in arguments.data):
        raise InputError("to learn from a sheet, name the column of its categories with --label-column")
    settings = settings_for(chosen_settings(arguments, OPTIONS))
    sources = read_sources(arguments.data)
    test = read_corpus(arguments.test)
    unlike = [record.text for file in find_files(arguments.unlike) for record in read_records(file)]
    scores = train_tagger(settings, sources, arguments.output, device=arguments.device, test=test, unlike=unlike)
    log.info("saved the model in %s", arguments.output)
    if scores:
        show(table(scores))


def run_on_sheets(arguments: argparse.Namespace) -> None:
    settings = chosen_settings(arguments, OPTIONS)
    encoder = settings.pop("encoder", None)
    if others := [*settings, *(name for name in ("test", "unlike") if getattr(arguments, name))]:
        raise InputError(f"--{others[0].replace('_', '-')} is for annotated data, and cannot go with --label-column")
    sheets, columns = find_files(arguments.data, TABLES), (arguments.text_column, arguments.label_column)
    scores = train_categories(sheets, *columns, arguments.output, encoder, arguments.device)
    log.info("saved the model in %s", arguments.output)
    show(SUMMARY.format(**scores, sure_from=SURE_FROM) + "\n" + table(scores["categories"]))
