"""lexspan highlight"""

import argparse
from typing import Any

from lexspan.cli.options import add_device, add_threshold, chosen_highlighter
from lexspan.cli.streams import add_streams, json_line, one_line, printable, stream, wants_json
from lexspan.core.records import Record
from lexspan.evidence.highlighter import Evidence


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Mark the words of each text that support a label."
    parser.add_argument("--model", metavar="DIR", required=True, help="a model folder or Hugging Face id")
    parser.add_argument("--label", action="append", required=True, help="may be repeated")
    add_threshold(parser)
    add_device(parser)
    add_streams(parser, "one highlight a line, or one text and label a line with offsets")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    model, as_json = chosen_highlighter(arguments), wants_json(arguments)

    def result_of(record: Record) -> str:
        found = model.evidence(record.text, list(dict.fromkeys(arguments.label)), arguments.threshold)
        if as_json:
            return "".join(json_line(record, fields_of(evidence)) for evidence in found)
        lines = [str(record.id), *(line for evidence in found for line in lines_of(evidence))]
        return "".join(printable(line) + "\n" for line in lines)

    stream(arguments, result_of)


def fields_of(evidence: Evidence) -> dict[str, Any]:
    spans = [{"start": h.start, "end": h.end, "text": h.text, "score": h.score} for h in evidence.highlights]
    return {"label": evidence.label, "spans": spans}


def lines_of(evidence: Evidence) -> list[str]:
    spans = [f"    {h.score:.2f}  {h.start}-{h.end}  {one_line(h.text)}" for h in evidence.highlights]
    return [f"  {evidence.label}", *(spans or ["    (nothing marked)"])]
