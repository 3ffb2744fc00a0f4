"""Options that several commands take."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexspan.evidence.descriptions import Descriptions, read_descriptions
from lexspan.evidence.highlighter import Highlighter
from lexspan.files.settings import Option
from lexspan.pipeline.loading import highlighter_named
from lexspan.sentences.splitter import CONVENTIONS, Convention

PATHS: dict[str, Any] = {"nargs": "+", "action": "extend", "type": Path, "default": [], "metavar": "PATH"}


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, not {text!r}")
    return int(text)


def add_model(parser: argparse._ActionsContainer, default: str = " (default: bundled)") -> None:
    parser.add_argument("--model", metavar="DIR", help=f"a model folder or Hugging Face id{default}")


def add_labels(parser: argparse._ActionsContainer, default: str = " (default: 32 areas of law)") -> None:
    meaning = f"with no trained model: each label with a plain description, as TOML, JSON or a table{default}"
    parser.add_argument("--labels", type=Path, metavar="FILE", help=meaning)


def add_device(parser: argparse.ArgumentParser) -> None:
    meaning = "cpu, cuda, ... (default: a CUDA GPU, if there is one and the work needs PyTorch)"
    parser.add_argument("--device", metavar="NAME", help=meaning)


def add_encoder(parser: argparse.ArgumentParser) -> None:
    meaning = "with no trained model: a sentence-transformers id or folder, to compare texts with descriptions"
    parser.add_argument("--encoder", metavar="NAME", help=meaning)


def add_label_threshold(parser: argparse.ArgumentParser) -> None:
    meaning = "the least score of a suggested label, from 0 to 1 (default: the model's own)"
    parser.add_argument("--label-threshold", type=float, metavar="P", help=meaning)


def add_urgent(parser: argparse.ArgumentParser) -> None:
    meaning = "a label that needs a person, judged on every sentence and from faint signs; may be repeated"
    parser.add_argument("--urgent", action="append", default=[], metavar="LABEL", help=meaning)


def add_convention(parser: argparse.ArgumentParser, default: Convention) -> None:
    parser.add_argument(
        "--convention",
        choices=CONVENTIONS,
        default=default,
        help="reading keeps list markers with their sentence; corpus cuts as the training corpora do "
        "(default: %(default)s)",
    )


def add_threshold(parser: argparse.ArgumentParser) -> None:
    meaning = "the least score of a highlight, from 0 to 1: a lower one marks more (default: the model's own)"
    parser.add_argument("--threshold", type=float, metavar="P", help=meaning)


def add_settings(parser: argparse.ArgumentParser, options: Mapping[str, Option], description: str) -> None:
    group = parser.add_argument_group("settings", description)
    for name, option in options.items():
        form: dict[str, Any] = {"type": option.type, "metavar": "NAME" if option.type is str else "N"}
        if option.choices:
            form = {"choices": option.choices}
        elif option.type is bool:
            form = {"action": argparse.BooleanOptionalAction}
        group.add_argument("--" + name.replace("_", "-"), help=option.meaning, default=argparse.SUPPRESS, **form)


def chosen_settings(arguments: argparse.Namespace, options: Mapping[str, Option]) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if name in options}


def chosen_descriptions(arguments: argparse.Namespace) -> Descriptions | None:
    return None if arguments.labels is None else read_descriptions(arguments.labels)


def chosen_highlighter(arguments: argparse.Namespace) -> Highlighter:
    return highlighter_named(arguments.model, chosen_descriptions(arguments), arguments.device, arguments.encoder)
