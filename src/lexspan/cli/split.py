"""lexspan split"""

import argparse
import json
import sys
from pathlib import Path

from tqdm import tqdm

from lexspan.cli.options import add_convention, add_device, add_model, chosen_splitter
from lexspan.core.errors import InputError
from lexspan.core.inputs import JSON_LINES, STDIN, find_files, read_records, suffix_of
from lexspan.core.outputs import open_output
from lexspan.core.records import Record
from lexspan.core.span import Span


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Split legal text into sentences. The language needs no flag."
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help="a text or JSON Lines file, a folder, or - for stdin"
    )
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
    parser.add_argument(
        "--format",
        choices=["text", "jsonl"],
        help="one sentence a line, or one document a line with offsets (default: jsonl if OUT is named so)",
    )
    parser.add_argument("-o", "--output", type=Path, default=Path("-"), metavar="OUT", help="default: stdout")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    splitter = chosen_splitter(arguments)
    files = find_files(arguments.inputs)
    target = arguments.output
    if target.is_file() and any(file != STDIN and file.samefile(target) for file in files):
        raise InputError(f"{target}: the output would replace an input; choose another name")
    as_json = arguments.format == "jsonl" or (not arguments.format and suffix_of(target) in JSON_LINES)
    size = None if STDIN in files else sum(file.stat().st_size for file in files)
    # A bar needs a terminal, and one that the results don't go to.
    hide_bar = True if target == Path("-") and sys.stdout.isatty() else None

    with open_output(target) as output, tqdm(total=size, unit="B", unit_scale=True, delay=1, disable=hide_bar) as bar:
        separator = ""
        for record in (record for file in files for record in read_records(file, bar.update)):
            spans = splitter.split(record.text, convention=arguments.convention, abbreviations=arguments.abbreviation)
            result = json_line(record, spans) if as_json else separator + text_lines(spans)
            output.write(result.encode(errors="backslashreplace"))  # a lone surrogate becomes its JSON escape
            output.flush()
            separator = "\n"


def json_line(record: Record, spans: list[Span]) -> str:
    offsets = [{"start": span.start, "end": span.end} for span in spans]
    return json.dumps({"id": record.id, **record.fields, "spans": offsets}, ensure_ascii=False) + "\n"


def text_lines(spans: list[Span]) -> str:
    """Each line break, with the white space around it, shows as one space."""
    return "".join(" ".join(filter(None, map(str.strip, span.text.splitlines()))) + "\n" for span in spans)
