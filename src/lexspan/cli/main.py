"""Parses the command line, and turns each failure into one line and an exit status."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Sequence
from threading import RLock
from typing import NoReturn

from tqdm import tqdm

from lexspan import LexspanError, __version__
from lexspan.batch.logs import start_logging
from lexspan.cli import (
    annotations_aggregate,
    annotations_agreement,
    annotations_export,
    annotations_import,
    chunk,
    clauses,
    evaluate_evidence,
    evaluate_sentences,
    experiment,
    highlight,
    outline,
    serve,
    split,
    train_evidence,
    train_sentences,
)
from lexspan.text.escapes import printable

log = logging.getLogger("lexspan")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def build_parser() -> Parser:
    parser = Parser(prog="lexspan", description="Find spans in legal text.")
    parser.add_argument("--version", action="version", version=f"lexspan {__version__}")
    commands = parser.add_subparsers(required=True, title="commands", metavar="COMMAND")
    split.configure(commands.add_parser("split", help="split text into sentences"))
    chunk.configure(commands.add_parser("chunk", help="pack sentences into chunks for retrieval"))
    outline.configure(commands.add_parser("outline", help="find the tree of articles and clauses"))
    clauses.configure(commands.add_parser("clauses", help="find the clauses of contracts, as a review grid"))
    highlight.configure(commands.add_parser("highlight", help="suggest labels, and mark the words that support them"))
    jobs = commands.add_parser("train", help="train a model on your own data").add_subparsers(required=True)
    train_sentences.configure(jobs.add_parser("sentences", help="train a sentence splitter"))
    train_evidence.configure(jobs.add_parser("evidence", help="train a highlighter"))
    jobs = commands.add_parser("evaluate", help="score against labelled data").add_subparsers(required=True)
    evaluate_sentences.configure(jobs.add_parser("sentences", help="score a sentence splitter or its predictions"))
    evaluate_evidence.configure(jobs.add_parser("evidence", help="score a highlighter or its predictions"))
    jobs = commands.add_parser("annotations", help="work with annotators' highlights").add_subparsers(required=True)
    annotations_import.configure(jobs.add_parser("import", help="read an annotation tool's export"))
    annotations_export.configure(jobs.add_parser("export", help="write data or suggestions for an annotation tool"))
    annotations_agreement.configure(jobs.add_parser("agreement", help="measure how far the annotators agree"))
    annotations_aggregate.configure(jobs.add_parser("aggregate", help="turn their spans into one set"))
    experiment.configure(commands.add_parser("experiment", help="run a grid of training and scoring"))
    serve.configure(commands.add_parser("serve", help="serve a local page and a JSON API"))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    start_logging()
    tqdm.set_lock(RLock())  # its own is a file in /dev/shm
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that drafts are removed
    try:
        status: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except LexspanError as error:
        log.error("%s", error)
        return 1
    except OSError as error:
        log.error("%s: %s", error.filename or "output", error.strerror or error)
        return 1
    except MemoryError:
        log.error("there is not enough memory")
        return 1
    return status or 0
