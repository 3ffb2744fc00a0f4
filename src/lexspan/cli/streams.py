"""What the commands that go through documents one by one have in common."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from tqdm import tqdm

from lexspan.annotations.annotated import Annotated
from lexspan.core.errors import InputError
from lexspan.core.inputs import JSON_LINES, STDIN, find_files, read_records, suffix_of
from lexspan.core.outputs import open_output
from lexspan.core.records import Record


def add_streams(parser: argparse.ArgumentParser, formats: str) -> None:
    meaning = "a text or JSON Lines file, a folder, or - for stdin"
    parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT", help=meaning)
    parser.add_argument("--format", choices=["text", "jsonl"], help=f"{formats} (default: jsonl if OUT is named so)")
    add_output(parser)


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path("-"), metavar="OUT", help="default: stdout")


def wants_json(arguments: argparse.Namespace) -> bool:
    return bool(arguments.format == "jsonl" or (not arguments.format and suffix_of(arguments.output) in JSON_LINES))


def check_apart(target: Path, files: list[Path]) -> None:
    if target.is_file() and any(file != STDIN and file.samefile(target) for file in files):
        raise InputError(f"{target}: the output would replace an input; choose another name")


def stream(arguments: argparse.Namespace, result_of: Callable[[Record], str]) -> None:
    """Writes each document's result as it comes. As text, an empty line parts them."""
    files, target = find_files(arguments.inputs), arguments.output
    check_apart(target, files)
    size = None if STDIN in files else sum(file.stat().st_size for file in files)
    # A bar needs a terminal, and one that the results don't go to.
    hide_bar = True if target == Path("-") and sys.stdout.isatty() else None
    with open_output(target) as output, tqdm(total=size, unit="B", unit_scale=True, delay=1, disable=hide_bar) as bar:
        before, between = "", "" if wants_json(arguments) else "\n"
        for record in (record for file in files for record in read_records(file, bar.update)):
            output.write(encoded(before + result_of(record)))
            output.flush()
            before = between


def show(text: str, target: Path = Path("-")) -> None:
    with open_output(target) as output:
        output.write(encoded(text + "\n"))


def write_annotated(documents: Iterable[Annotated], target: Path) -> None:
    with open_output(target) as output:
        output.writelines(encoded(json.dumps(document.fields(), ensure_ascii=False) + "\n") for document in documents)


def encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # a lone surrogate becomes its JSON escape


def json_line(record: Record, results: Mapping[str, Any]) -> str:
    return json.dumps({"id": record.id, **record.fields, **results}, ensure_ascii=False) + "\n"


def one_line(text: str) -> str:
    """Each line break, with the white space around it, shows as one space."""
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def printable(line: str) -> str:
    """Line breaks and control characters are shown as escapes."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in line)
