"""lexspan annotations agreement"""

import argparse
import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexspan.annotations.corpus import ANNOTATED, read_corpus
from lexspan.cli.options import count
from lexspan.cli.streams import add_output, check_apart, one_line, printable, show
from lexspan.core.errors import InputError
from lexspan.core.extras import needs_extra
from lexspan.core.inputs import find_files

if TYPE_CHECKING:
    from lexspan.annotations.agreement import Agreement, Figures

HEADINGS = ["        pairwise F1   F1 to others   alpha", "texts   span   word   span   word   word  label"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Show how far the annotators agree, by label and by annotator, and the most disputed texts."
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="annotated JSON Lines or CoNLL, or a folder")
    parser.add_argument("--top", type=count, default=10, metavar="N", help="disputed texts to list (default: 10)")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with needs_extra("annotations", "measuring agreement"):
        from lexspan.annotations.agreement import agreement_of
    files = find_files(arguments.data, ANNOTATED)
    check_apart(arguments.output, files)
    documents = read_corpus(files)
    if all(len(document.annotators) < 2 for document in documents):
        raise InputError("agreement needs a text that two annotators saw, and the data has none")
    agreement = agreement_of(documents, arguments.top)
    as_json = arguments.format == "json"
    show(
        json.dumps(fields_of(agreement), indent=2, ensure_ascii=False) if as_json else text_of(agreement),
        arguments.output,
    )


def fields_of(agreement: "Agreement") -> dict[str, Any]:
    disputes = [{"id": d.document.id, "disputed_words": d.disputed_words} for d in agreement.disputes]
    return vars(agreement) | {"disputes": disputes}


def text_of(agreement: "Agreement") -> str:
    width = max(len(printable(name)) for name in ["all labels", *agreement.labels, *agreement.annotators])
    parts = [
        table("label", [*agreement.labels.items(), ("all labels", agreement.overall)], width),
        table("annotator", list(agreement.annotators.items()), width),
    ]
    if agreement.disputes:
        lines = (
            printable(f"{d.disputed_words:7.1f}  {d.document.id}  {one_line(d.document.text[:200])[:70]}")
            for d in agreement.disputes
        )
        parts.append("\n".join(["Most disputed texts, by words in dispute", *lines]))
    return "\n\n".join(parts)


def table(title: str, rows: list[tuple[str, "Figures"]], width: int) -> str:
    lines = [f"{'':{width}}  {HEADINGS[0]}", f"{title:{width}}  {HEADINGS[1]}"]
    lines += (f"{printable(name):{width}}" + "".join(f"{x:>7}" for x in shown(figures)) for name, figures in rows)
    return "\n".join(lines)


def shown(figures: Mapping[str, float | None]) -> list[str]:
    decimals = {key: 2 if key.endswith("alpha") else 1 if key.endswith("f1") else 0 for key in figures}
    return ["–" if value is None else f"{value:.{decimals[key]}f}" for key, value in figures.items()]
