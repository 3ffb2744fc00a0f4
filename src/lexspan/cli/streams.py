"""Where a command's one result goes."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path

from lexspan.annotations.annotated import Annotated
from lexspan.core.errors import InputError
from lexspan.core.inputs import JSON_LINES, STDIN, suffix_of
from lexspan.core.outputs import encoded, open_output

SUFFIXES = {"jsonl": (*JSON_LINES, ".json"), "json": (".json",), "parquet": (".parquet",), "html": (".html", ".htm")}


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path("-"), metavar="OUT", help="default: stdout")


def add_format(parser: argparse.ArgumentParser, *formats: str) -> None:
    parser.add_argument("--format", choices=["text", *formats], help="default: by the name of OUT, else text")
    parser.set_defaults(formats=formats)


def chosen_format(arguments: argparse.Namespace) -> str:
    suffix = suffix_of(Path(arguments.output))
    return str(arguments.format or next((name for name in arguments.formats if suffix in SUFFIXES[name]), "text"))


def check_apart(target: Path, files: list[Path]) -> None:
    if target.is_file() and any(file != STDIN and file.samefile(target) for file in files):
        raise InputError(f"{target}: the output would replace an input; choose another name")


def show(text: str, target: Path = Path("-")) -> None:
    with open_output(target) as output:
        output.write(encoded(text + "\n"))


def write_annotated(documents: Iterable[Annotated], target: Path) -> None:
    with open_output(target) as output:
        output.writelines(encoded(json.dumps(document.fields(), ensure_ascii=False) + "\n") for document in documents)
