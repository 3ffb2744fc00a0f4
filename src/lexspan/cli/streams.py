"""Where a command's one result goes."""

import argparse
import os
import stat
from pathlib import Path

from lexspan.files.inputs import JSON_LINES, STDIN, name_of, suffix_of
from lexspan.files.locations import is_remote
from lexspan.files.outputs import STDOUT, encoded, open_output
from lexspan.text.errors import InputError

SUFFIXES = {"jsonl": (*JSON_LINES, ".json"), "json": (".json",), "parquet": (".parquet",), "html": (".html", ".htm")}
SUFFIXES |= {"csv": (".csv",), "tsv": (".tsv",), "xlsx": (".xlsx",)}
# Text under such a name would not open.
OFFICE = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".rtf", ".pdf", ".xml")
NO_TEXT = (*OFFICE, ".zip", ".7z", ".rar", ".tar", ".tgz", ".bz2", ".zst", ".lz4")


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path("-"), metavar="OUT", help="default: stdout")


def add_format(parser: argparse.ArgumentParser, *formats: str) -> None:
    parser.add_argument("--format", choices=["text", *formats], help="default: by the name of OUT, else text")
    parser.set_defaults(formats=formats)


def chosen_format(arguments: argparse.Namespace) -> str:
    suffix = suffix_of(Path(arguments.output))
    name = arguments.format or next((name for name in arguments.formats if suffix in SUFFIXES[name]), "text")
    if suffix in NO_TEXT and suffix not in SUFFIXES.get(name, ()):
        writable = ", ".join([".txt", *(SUFFIXES[each][0] for each in arguments.formats)])
        raise InputError(f"{arguments.output}: this result cannot be written as {suffix}; the choices are {writable}")
    return str(name)


def check_apart(target: Path, files: list[Path]) -> None:
    if same := those_that_are(target, files):
        raise InputError(f"{name_of(same[0])}: the output would replace an input, or add to it; choose another name")


def those_that_are(target: Path, files: list[Path]) -> list[Path]:
    """The files that are the target itself, be it under another name or through a shell's redirection."""
    written = identity(target, 1)
    return [file for file in files if identity(file, 0) == written] if written else []


def identity(path: Path, standard: int) -> object:
    """The device and inode of a regular file, else None. `standard` is the descriptor that "-" stands for."""
    if is_remote(path):
        return str(path)
    try:
        facts = os.fstat(standard) if path == STDIN else path.stat()
    except OSError:
        return None
    return (facts.st_dev, facts.st_ino) if stat.S_ISREG(facts.st_mode) else None


def show(text: str, target: Path = STDOUT) -> None:
    """A report for people, which may reach a terminal through a pipe."""
    with open_output(target, escaped=True) as output:
        output.write(encoded(text + "\n"))
