"""What split, chunk and highlight have in common: their inputs, outputs, workers and limits."""

import argparse
import logging
import os
import sys
from dataclasses import fields
from pathlib import Path

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from lexspan.batch.formats import Format, Html, JsonLines, Text
from lexspan.batch.jobs import Job
from lexspan.batch.run import Run
from lexspan.batch.shards import INPUTS
from lexspan.batch.work import Task
from lexspan.batch.workers import workers_for
from lexspan.cli.options import count
from lexspan.cli.streams import add_format, check_apart, chosen_format
from lexspan.core.errors import InputError
from lexspan.core.extras import needs_extra
from lexspan.core.fingerprints import fingerprint
from lexspan.core.inputs import find_files
from lexspan.core.limits import LIMITS, Limits
from lexspan.core.outputs import is_stream

SOME_FAILED = 3  # the exit status
LIMIT_HELP = {
    "max_file_size": "MB of a file that is one document",
    "max_unpacked_size": "MB of the XML in a DOCX, or of the text and fonts in a PDF",
    "max_nesting": "depth of elements in HTML or DOCX",
    "max_line_length": "MB of a JSON line",
}

log = logging.getLogger(__name__)


def add_batch(parser: argparse.ArgumentParser) -> None:
    meaning = "a text, PDF, DOCX, HTML, JSON Lines or Parquet file, a folder, or - for stdin"
    parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT", help=meaning)
    meaning = "the text's key in JSON Lines, or its column in Parquet (default: text)"
    parser.add_argument("--text-column", default="text", metavar="NAME", help=meaning)
    add_format(parser, "jsonl", "parquet", "html")
    meaning = "a file, or a folder/ for a file a shard (default: stdout)"
    parser.add_argument("-o", "--output", default="-", metavar="OUT", help=meaning)
    workers = parser.add_mutually_exclusive_group()
    workers.add_argument("--jobs", type=count, default=1, metavar="N", help="processes on this machine (default: 1)")
    workers.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler, such as tcp://127.0.0.1:8786")
    limits = parser.add_argument_group("limits")
    for name, meaning in LIMIT_HELP.items():
        flag, default = "--" + name.replace("_", "-"), getattr(LIMITS, name)
        limits.add_argument(flag, type=count, default=default, metavar="N", help=f"{meaning} (default: {default})")


def portable(name: str | None) -> str | None:
    """A model or tokenizer, named so that a worker finds it from any working directory."""
    return str(Path(name).absolute()) if name and Path(name).exists() else name


def stamp_of(*names: str | None) -> str:
    paths = [Path(name) for name in names if name and Path(name).exists()]
    files = sorted(file for path in paths for file in ([path] if path.is_file() else path.glob("*.json")))
    return fingerprint((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files)


def run_batch(job: Job, arguments: argparse.Namespace) -> int:
    files, target = find_files(arguments.inputs, INPUTS), Path(arguments.output)
    to_folder = arguments.output.endswith(("/", os.sep)) or target.is_dir()
    check_apart(target, files)
    for path in arguments.inputs if to_folder else ():
        if target.resolve().is_relative_to(path.resolve()) or path.resolve().is_relative_to(target.resolve()):
            raise InputError(f"{target}: the output would mix with the input {path}; choose another folder")
    if arguments.scheduler and not to_folder and is_stream(target):
        raise InputError("--scheduler needs -o, with a file or folder on a disk that the workers share")
    limits = Limits(**{field.name: getattr(arguments, field.name) for field in fields(Limits)})
    to_terminal = arguments.output == "-" and sys.stdout.isatty()
    task = Task(job, format_for(arguments, job.title, to_folder, to_terminal), arguments.text_column, limits)

    if arguments.jobs == 1 and not arguments.scheduler:
        job.find("")  # so that a bad model is refused before a pipe is waited for
    size = sum(file.stat().st_size for file in files) if all(map(Path.is_file, files)) else None
    # A bar needs a terminal, and one that the results don't go to.
    bar = tqdm(total=size, unit="B", unit_scale=True, delay=1, disable=to_terminal or None)
    with workers_for(arguments.jobs, arguments.scheduler) as workers, bar, logging_redirect_tqdm():
        run = Run(task, files, workers, bar.update)
        run.to_folder(target) if to_folder else run.to_file(target)
    if run.failures and run.documents:
        log.error("documents done: %d; failures, listed above: %d", run.documents, run.failures)
        return SOME_FAILED
    return int(run.failures > 0)


def format_for(arguments: argparse.Namespace, title: str, to_folder: bool, to_terminal: bool) -> Format:
    name = "jsonl" if to_folder and not arguments.format else chosen_format(arguments)
    if name == "parquet":
        if to_terminal:
            raise InputError("Parquet is no text for a terminal; name a file with -o")
        with needs_extra("parquet", "writing Parquet"):
            from lexspan.batch.parquet import Parquet
        return Parquet()
    if name == "html":
        if to_folder:
            raise InputError("a report is one file; give -o a name such as report.html")
        return Html(title)
    return JsonLines() if name == "jsonl" else Text(coloured=to_terminal and not os.environ.get("NO_COLOR"))
