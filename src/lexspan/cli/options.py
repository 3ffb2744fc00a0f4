"""Options that several commands take."""

import argparse

from lexspan.loading import bundled_splitter, load
from lexspan.sentences.splitter import CONVENTIONS, Convention, Splitter


def add_model(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--model", metavar="DIR", help="a model folder or Hugging Face id (default: bundled)")


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="NAME", help="for PyTorch models: cpu, cuda, ... (default: a GPU if any)")


def add_convention(parser: argparse.ArgumentParser, default: Convention) -> None:
    parser.add_argument(
        "--convention",
        choices=CONVENTIONS,
        default=default,
        help="reading keeps list markers with their sentence; corpus cuts as the training corpora do "
        "(default: %(default)s)",
    )


def chosen_splitter(arguments: argparse.Namespace) -> Splitter:
    return bundled_splitter() if arguments.model is None else load(arguments.model, device=arguments.device)
