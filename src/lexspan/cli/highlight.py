"""lexspan highlight"""

import argparse
from typing import Any

from lexspan.cli.options import add_device, add_labels, add_model, add_threshold, chosen_highlighter, count
from lexspan.cli.streams import add_streams, json_line, one_line, printable, stream, wants_json
from lexspan.core.highlight import Suggestion
from lexspan.core.records import Record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Mark the words of each text that support a label. Without --label, suggest the labels that apply. "
        "This sorts texts, and gives no legal advice."
    )
    source = parser.add_mutually_exclusive_group()
    add_model(source, " (default: none, which needs no training but is weaker)")
    add_labels(source)
    asked = parser.add_mutually_exclusive_group()
    asked.add_argument("--label", action="append", help="may be repeated")
    asked.add_argument("--top", type=count, metavar="N", help="give the N likeliest labels, whether they apply or not")
    add_threshold(parser)
    add_device(parser)
    add_streams(parser, "one highlight a line, or one text and label a line with offsets")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    model, as_json = chosen_highlighter(arguments), wants_json(arguments)
    scored = model.label_threshold is not None

    def result_of(record: Record) -> str:
        if arguments.label:
            found = model.evidence(record.text, list(dict.fromkeys(arguments.label)), arguments.threshold)
        else:
            found = model.suggest(record.text, top=arguments.top, threshold=arguments.threshold)
        if as_json:
            results = [fields_of(one, scored) for one in found] or [{"label": None, "spans": []}]
            return "".join(json_line(record, result) for result in results)
        lines = [line for one in found for line in lines_of(one, scored)] or ["  (no label applies)"]
        return "".join(printable(line) + "\n" for line in [str(record.id), *lines])

    stream(arguments, result_of)


def fields_of(found: Suggestion, scored: bool) -> dict[str, Any]:
    spans = [{"start": h.start, "end": h.end, "text": h.text, "score": h.score} for h in found.highlights]
    return {"label": found.label, **({"score": found.score} if scored else {}), "spans": spans}


def lines_of(found: Suggestion, scored: bool) -> list[str]:
    spans = [f"    {h.score:.2f}  {h.start}-{h.end}  {one_line(h.text)}" for h in found.highlights]
    return [f"  {found.label}" + f" ({found.score:.2f})" * scored, *(spans or ["    (nothing marked)"])]
