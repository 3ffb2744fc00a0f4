"""lexspan annotations agreement"""

import argparse
import json
from pathlib import Path

from lexspan.annotations.corpus import ANNOTATED, read_corpus
from lexspan.cli.options import add_model, count
from lexspan.cli.streams import add_format, add_output, check_apart, chosen_format, show
from lexspan.files.inputs import find_files
from lexspan.pipeline.loading import highlighter_named
from lexspan.render.agreement import fields_of, html_of, text_of
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Show how far the annotators agree, by label and by annotator, and the most disputed texts."
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="annotated JSON Lines or CoNLL, or a folder")
    parser.add_argument("--top", type=count, default=10, metavar="N", help="disputed texts to list (default: 10)")
    add_model(parser, ", whose highlights the HTML report shows beside the annotators'")
    add_format(parser, "json", "html")
    add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with needs_extra("annotations", "measuring agreement"):
        from lexspan.annotations.agreement import agreement_of
    form = chosen_format(arguments)
    if arguments.model and form != "html":
        raise InputError("--model shows only in a report; add --format html")
    files = find_files(arguments.data, ANNOTATED)
    check_apart(arguments.output, files)
    agreement = agreement_of(read_corpus(files, needs_spans=False), arguments.top)
    if form == "html":
        result = html_of(agreement, highlighter_named(arguments.model, None, None) if arguments.model else None)
    else:
        result = (
            text_of(agreement) if form == "text" else json.dumps(fields_of(agreement), indent=2, ensure_ascii=False)
        )
    show(result, arguments.output)
