"""What the commands over documents have in common: their inputs, outputs, workers and limits."""

import argparse
import logging
import os
from contextlib import nullcontext
from dataclasses import fields
from pathlib import Path

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from lexspan.batch.cutting import INPUTS
from lexspan.batch.formats import Format, Html, JsonLines, Text
from lexspan.batch.grid import GridReport
from lexspan.batch.run import Run
from lexspan.batch.sheets import Delimited
from lexspan.batch.work import Task
from lexspan.batch.workers import RESUME, Processes, Workers
from lexspan.cli.options import count
from lexspan.cli.streams import add_format, check_apart, chosen_format, those_that_are
from lexspan.files.fingerprints import stamp_of
from lexspan.files.inputs import TEXT, find_files, suffix_of
from lexspan.files.limits import LIMITS, Limits
from lexspan.files.locations import URL, location, storage_errors
from lexspan.files.outputs import STDOUT, is_stream, is_terminal
from lexspan.files.tables import SHEETS
from lexspan.pipeline.jobs.clauses import Clauses
from lexspan.pipeline.jobs.job import Job
from lexspan.readers.formats import FORMATTED, OUTLOOK
from lexspan.render.results import VIEWS
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra

SOME_FAILED = 3  # the exit status
LIMIT_HELP = {
    "max_file_size": "MB of a file that is one document",
    "max_unpacked_size": "MB of the XML in a DOCX, or of the text and fonts in a PDF",
    "max_nesting": "depth of elements in HTML or DOCX",
    "max_line_length": "MB of a JSON line",
}

log = logging.getLogger(__name__)


def add_batch(parser: argparse.ArgumentParser) -> None:
    meaning = "text, PDF, DOCX, HTML, e-mail, JSON Lines, Parquet or a spreadsheet; a folder; s3://...; - for stdin"
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=meaning)
    meaning = "the text's key in JSON Lines, or its column in a table (default: text)"
    parser.add_argument("--text-column", default="text", metavar="NAME", help=meaning)
    parser.add_argument("--ocr", action="store_true", help="read the pages of a PDF that have no text with Tesseract")
    add_format(parser, "jsonl", "parquet", "html", "csv", "tsv", "xlsx")
    parser.add_argument("--rows", action="store_true", help="write one record for each span, with a stable id")
    meaning = "a file, or a folder/ for a file a shard; either may be a URL (default: stdout)"
    parser.add_argument("-o", "--output", default="-", metavar="OUT", help=meaning)
    workers = parser.add_mutually_exclusive_group()
    workers.add_argument("--jobs", type=count, metavar="N", help="workers on this machine (default: 1)")
    workers.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler, such as tcp://127.0.0.1:8786")
    limits = parser.add_argument_group("limits")
    meaning = "seconds for a document (default: 60, and more for a large one, a neural model or OCR)"
    limits.add_argument("--timeout", type=count, metavar="N", help=meaning)
    for name, meaning in LIMIT_HELP.items():
        flag, default = "--" + name.replace("_", "-"), getattr(LIMITS, name)
        limits.add_argument(flag, type=count, default=default, metavar="N", help=f"{meaning} (default: {default})")


def portable(name: str | None) -> str | None:
    """A model or tokenizer, named so that a worker finds it from any working directory."""
    return str(Path(name).absolute()) if name and Path(name).exists() else name


def run_batch(job: Job, arguments: argparse.Namespace) -> int:
    urls = [name for name in [arguments.output, *arguments.inputs] if URL.match(name)]
    try:
        with storage_errors(urls[0]) if urls else nullcontext():
            run = finished_run(job, arguments)
    except KeyboardInterrupt:
        log.error("interrupted" if arguments.output == "-" else f"interrupted; {RESUME}")
        raise
    if run.failures and run.documents:
        log.error("documents done: %d; failures, listed above: %d", run.documents, run.failures)
        return SOME_FAILED
    return int(run.failures > 0)


def finished_run(job: Job, arguments: argparse.Namespace) -> Run:
    inputs, target = list(map(location, arguments.inputs)), location(arguments.output, changing=True)
    to_folder = arguments.output.endswith(("/", os.sep)) or (target != STDOUT and target.is_dir())
    # A folder of contracts often has an index beside them, which holds no texts.
    files = files_apart(inputs, INPUTS if arguments.text_column == "text" else INPUTS + SHEETS, target, to_folder)
    if arguments.scheduler and not to_folder and is_stream(target):
        raise InputError("--scheduler needs -o, with a file or folder that the workers can reach")
    limits = Limits(**{field.name: getattr(arguments, field.name) for field in fields(Limits)})
    to_terminal = is_terminal(target)
    output_format = format_for(arguments, job, to_folder, to_terminal)
    names = {key: portable(name) for key, name in vars(job).items() if key in ("model", "tokenizer", "encoder")}
    job = job.replace(**names, stamp=stamp_of(job.model_files()))
    task = Task(job, output_format, arguments.text_column, limits, arguments.ocr, arguments.timeout)

    size = None if any(map(is_stream, files)) else sum(file.stat().st_size for file in files if file.exists())
    # A bar needs a terminal, and one that the results don't go to.
    bar = tqdm(total=size, unit="B", unit_scale=True, delay=1, disable=to_terminal or None)
    run = Run(task, files, workers_for(arguments, job, files), bar.update)
    try:
        with bar, logging_redirect_tqdm():
            run.to_folder(target) if to_folder else run.to_file(target)
    finally:
        run.workers.stop()
    return run


def files_apart(inputs: list[Path], suffixes: tuple[str, ...], target: Path, to_folder: bool) -> list[Path]:
    """Lists the input's files, and refuses an output among them. A file that `>` has just created is left out."""
    advice = dict.fromkeys(SHEETS, "to read a spreadsheet, name its file, or its column with --text-column")
    files = find_files(inputs, suffixes, advice={".msg": f"lexspan does not read {OUTLOOK}"} | advice)
    if is_stream(target):
        made = [file for file in those_that_are(target, files) if file not in inputs and not file.stat().st_size]
        files = [file for file in files if file not in made] or files
    check_apart(target, files)
    if to_folder:
        linked = {file.parent for file in set(files) - set(inputs)}  # a link may lead out of an input
        for path in [*inputs, *sorted(linked, key=str)]:
            if is_within(target, path) or is_within(path, target):
                raise InputError(f"{target}: the output would mix with the input {path}; choose another folder")
    return files


def is_within(path: Path, folder: Path) -> bool:
    outer = folder.resolve().parts
    return path.resolve().parts[: len(outer)] == outer


def workers_for(arguments: argparse.Namespace, job: Job, files: list[Path]) -> Workers:
    if arguments.scheduler:
        with needs_extra("dask", "--scheduler"):
            from lexspan.batch.cluster import Cluster
        return Cluster(arguments.scheduler)
    if arguments.jobs or arguments.timeout or is_batch(files, job):
        return Processes(arguments.jobs or 1)
    job.check()  # so that a bad model is refused before a pipe is waited for
    return Workers()


def is_batch(files: list[Path], job: Job) -> bool:
    """A pipe, a single document and a small file of records are not worth the wait for a worker to start."""
    file, *others = files
    if others or is_stream(file) or not file.is_file():
        return bool(others)
    return suffix_of(file) not in TEXT + FORMATTED and file.stat().st_size > job.shard_size


def format_for(arguments: argparse.Namespace, job: Job, to_folder: bool, to_terminal: bool) -> Format:
    name = "jsonl" if to_folder and not arguments.format else chosen_format(arguments)
    if arguments.rows and name == "text" and not arguments.format:
        name = "jsonl"
    if arguments.rows and name in ("text", "html"):
        raise InputError(f"--rows writes records, and so cannot go with the {name} format")
    if name == "parquet":
        if to_terminal:
            raise InputError("Parquet is no text for a terminal; name a file with -o")
        with needs_extra("parquet", "writing Parquet"):
            from lexspan.batch.parquet import Parquet
        return Parquet(arguments.rows)
    if name in ("csv", "tsv", "xlsx") and to_folder:
        raise InputError(f"a sheet is one file; give -o a name such as results.{name}")
    if name in ("csv", "tsv"):
        return Delimited("," if name == "csv" else "\t")
    if name == "xlsx":
        if to_terminal:
            raise InputError("a workbook is no text for a terminal; name a file with -o")
        with needs_extra("sheets", "writing a workbook"):
            from lexspan.batch.excel import Excel
        return Excel()
    if name == "html":
        if to_folder:
            raise InputError("a report is one file; give -o a name such as report.html")
        return GridReport() if isinstance(job, Clauses) else Html(VIEWS[type(job)].title)
    return (
        JsonLines(arguments.rows) if name == "jsonl" else Text(coloured=to_terminal and not os.environ.get("NO_COLOR"))
    )
