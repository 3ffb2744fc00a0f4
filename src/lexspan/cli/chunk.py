"""lexspan chunk"""

import argparse

from lexspan.batch.jobs import Chunk
from lexspan.cli.batches import add_batch, portable, run_batch, stamp_of
from lexspan.cli.options import count
from lexspan.cli.split import add_splitter, splitter_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Pack whole sentences into chunks for a search index, cutting at a new section where it can."
    meaning = "the most characters in a chunk, or tokens with --tokenizer"
    parser.add_argument("--max-size", type=count, required=True, metavar="N", help=meaning)
    parser.add_argument("--tokenizer", metavar="NAME", help="a Hugging Face id, a folder or a tokenizer.json")
    meaning = "sentences that a chunk repeats from the one before (default: 0)"
    parser.add_argument("--overlap", type=int, default=0, metavar="N", help=meaning)
    add_splitter(parser)
    add_batch(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    job = Chunk(
        **splitter_settings(arguments),
        max_size=arguments.max_size,
        overlap=arguments.overlap,
        tokenizer=portable(arguments.tokenizer),
        stamp=stamp_of(arguments.model, arguments.tokenizer),
    )
    return run_batch(job, arguments)
