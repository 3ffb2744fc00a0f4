"""lexspan split"""

import argparse

from lexspan.cli.options import add_convention, add_device, add_model, chosen_splitter
from lexspan.cli.streams import add_streams, json_line, one_line, stream, wants_json
from lexspan.core.records import Record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Split legal text into sentences. The language needs no flag."
    add_model(parser)
    add_device(parser)
    add_convention(parser, "reading")
    parser.add_argument(
        "--abbreviation",
        action="append",
        default=[],
        metavar="WORD",
        help="a word such as Bekl. that ends no sentence; may be repeated",
    )
    add_streams(parser, "one sentence a line, or one document a line with offsets")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    splitter, as_json = chosen_splitter(arguments), wants_json(arguments)

    def result_of(record: Record) -> str:
        spans = splitter.split(record.text, convention=arguments.convention, abbreviations=arguments.abbreviation)
        if as_json:
            return json_line(record, {"spans": [{"start": span.start, "end": span.end} for span in spans]})
        return "".join(one_line(span.text) + "\n" for span in spans)

    stream(arguments, result_of)
