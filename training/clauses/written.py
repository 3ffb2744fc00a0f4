"""Deals the model-written clauses into short contracts."""

import json
from pathlib import Path
from random import Random
from typing import Any

from lexspan.annotations.annotated import Annotated

CLAUSES = Path(__file__).with_name("written.jsonl")
PER_CONTRACT = 8
ANNOTATOR = "model"
BOILERPLATE = "Boilerplate"

Clause = dict[str, Any]


def written_contracts() -> list[Annotated]:
    """Each comes with its headings and without. The two are one group, so no fold is scored on what it has seen."""
    clauses = [json.loads(line) for line in CLAUSES.read_text(encoding="utf-8").splitlines()]
    Random(0).shuffle(clauses)
    return [
        contract_of(clauses[first : first + PER_CONTRACT], f"written {first}", has_headings)
        for first in range(0, len(clauses), PER_CONTRACT)
        for has_headings in (True, False)
    ]


def contract_of(clauses: list[Clause], name: str, has_headings: bool) -> Annotated:
    contract = Annotated(name, "AGREEMENT", group=name, annotators=[ANNOTATOR])
    for number, clause in enumerate(clauses, 1):
        contract.text += f"\n\n{number}. {clause['heading']}." if has_headings else f"\n\n{number}."
        for sentence in clause["sentences"]:
            start = len(contract.text) + 1
            contract.text += f" {sentence['text']}"
            for label in [BOILERPLATE] if clause["style"] == "boilerplate" else sentence["labels"]:
                contract.add(ANNOTATOR, label, [(start, len(contract.text))])
    return contract
