"""lexspan chunk"""

import argparse

from lexspan.cli.batches import add_batch, run_batch
from lexspan.cli.options import count
from lexspan.cli.split import add_splitter
from lexspan.pipeline.jobs.chunk import Chunk


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Pack whole sentences into chunks for a search index, along the outline and with citations."
    meaning = "the most characters in a chunk, or tokens with --tokenizer"
    parser.add_argument("--max-size", type=count, required=True, metavar="N", help=meaning)
    parser.add_argument("--tokenizer", metavar="NAME", help="a Hugging Face id, a folder or a tokenizer.json")
    meaning = "sentences that a chunk repeats from the one before (default: 0)"
    parser.add_argument("--overlap", type=int, default=0, metavar="N", help=meaning)
    parser.add_argument("--count-context", action="store_true", help="a chunk and its context must fit N together")
    meaning = "give each chunk the units that it refers to, and the definitions of its terms"
    parser.add_argument("--links", action="store_true", help=meaning)
    add_splitter(parser)
    add_batch(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    return run_batch(Chunk.of(vars(arguments)), arguments)
