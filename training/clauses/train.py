"""Trains the bundled model of clauses. Usage: python train.py DATA OUTPUT"""

import json
import sys
from pathlib import Path
from random import Random
from typing import Any

from boilerplate import mark_boilerplate
from headed import KINDS, mark_headed_kinds
from written import BOILERPLATE, written_contracts

from lexspan.annotations.annotated import Annotated, annotated_of
from lexspan.annotations.corpus import read_annotated
from lexspan.evidence.fast.model import FastHighlighter
from lexspan.evidence.fast.training import Unscored, train
from lexspan.evidence.fast.weights import write_weights
from lexspan.evidence.whole import Marks, gold_of, pooled, tallies_of
from lexspan.files.inputs import read_records
from lexspan.files.model_folder import new_model_folder, write_manifest
from lexspan.outline.tree.units import outline_of
from lexspan.text.document import Document

TEST_LABELS = Path(__file__).with_name("test_labels.jsonl")
EPOCHS, SEED = 12, 0
SHORT_PART = 1500  # characters, at least


def excerpted_contracts(data: Path, whole: list[Annotated]) -> list[Annotated]:
    """Of some training contracts, the data has only the paragraphs that hold a clause. Those are joined."""
    known, contracts = {contract.group for contract in whole}, dict[str, Annotated]()
    for paragraph in read_annotated(data / "evidence/cuad/train.jsonl.gz"):
        if paragraph.group not in known:
            contract = contracts.setdefault(paragraph.source, Annotated(paragraph.source, "", paragraph.group))
            offset = len(contract.text)
            contract.text += f"{paragraph.text}\n\n"
            for annotator in paragraph.annotators:
                for label, spans in paragraph.by(annotator).items():
                    contract.add(annotator, label, [(offset + start, offset + end) for start, end in spans])
    return list(contracts.values())


def short_part(contract: Annotated, random: Random) -> Annotated:
    """A few of its sections. Without these, the written contracts would teach that a short text is full of clauses."""
    edges = [0, *outline_of(Document(contract.text)).starts, len(contract.text)]
    first = random.choice(edges[:-1])
    last = next((edge for edge in edges if edge >= first + SHORT_PART), edges[-1])
    part = Annotated(contract.id, contract.text[first:last], contract.group, contract.annotators)
    for annotator in contract.annotators:
        for label, spans in contract.by(annotator).items():
            inside = [(max(a, first) - first, min(b, last) - first) for a, b in spans if a < last and first < b]
            if inside:
                part.add(annotator, label, inside)
    return part


def unlike_texts(data: Path) -> list[str]:
    """Statutes, judgments and everyday prose, in which nothing is to be found."""
    files = "outline/train.jsonl.gz", "sentences/train.jsonl.gz", "sentences/extra/general.jsonl.gz"
    return [x.text for file in files for x in read_records(data / file) if x.fields.get("family") != "contract"]


def figures_of_headed_kinds(model: FastHighlighter, data: Path) -> dict[str, Any]:
    """They have no gold in the folds, so they are scored on the test contracts, which a model has labelled."""
    texts = {record.id: record.text for record in read_records(data / "evidence/cuad_whole/test.jsonl.gz")}
    pairs: list[tuple[Marks, Marks]] = []
    for record in read_records(TEST_LABELS):
        record.fields["text"] = texts[record.id]
        contract = annotated_of(record)
        kinds = (kind for kind in model.suggest(contract.text) if kind.label in KINDS)
        found = {kind.label: contract.words.touched_by((x.start, x.end) for x in kind.highlights) for kind in kinds}
        pairs.append((found, gold_of(contract)))
    return {label: pooled([own]) | {"scored_on": TEST_LABELS.name} for label, own in tallies_of(pairs).items()}


def main(data: Path, output: Path) -> None:
    whole = list(read_annotated(data / "evidence/cuad_whole/train.jsonl.gz"))
    excerpted, written, unlike = excerpted_contracts(data, whole), written_contracts(), unlike_texts(data)
    mark_headed_kinds(whole + excerpted, written)
    for contract in whole:
        mark_boilerplate(contract)
    random = Random(SEED)
    parts = [short_part(contract, random) for contract in whole]
    unscored = Unscored(written + excerpted + parts, [*KINDS, BOILERPLATE], BOILERPLATE)
    weights, development = train(whole, unlike, EPOCHS, SEED, unscored)
    development["labels"] |= figures_of_headed_kinds(FastHighlighter(weights), data)
    sources = {"cuad_whole/train.jsonl.gz": whole, "cuad/train.jsonl.gz": excerpted, "written.jsonl": written}
    manifest = {
        "kind": "fast-evidence",
        "settings": {"preset": "fast", "seed": SEED, "epochs": EPOCHS},
        "training_data": [{"file": name, "documents": len(some)} for name, some in sources.items()],
        "unlike_texts": len(unlike),
        "development": development,
    }
    with new_model_folder(output) as folder:
        write_weights(folder, weights)
        write_manifest(folder, manifest)
    print(json.dumps(development["scores"], indent=2))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
