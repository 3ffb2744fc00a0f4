"""Prints each splitter's F1 in each language under the default convention, for general text and for law.

Usage: python benchmarks/by_language.py GOLD.jsonl

Some corpora cut lists otherwise than the convention does. The last column shows what that costs: it scores lexspan
against the gold after the convention's rules have been applied to it.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from compare import SPLITTERS, locate

from lexspan.sentences.assembly import assemble
from lexspan.sentences.corpus import Labelled, read_labelled
from lexspan.sentences.scoring import score

SHOWN = ["lexspan, reading", "nupunkt, default", "nupunkt, line_breaks", "sakurs", "sentencex"]


def by_the_rules(document: Labelled) -> Labelled:
    sentences = assemble(document.text, [end for _, end in document.spans], True)
    return replace(document, spans=[(sentence.start, sentence.end) for sentence in sentences])


def main(gold: list[Labelled]) -> None:
    found = {name: [locate(SPLITTERS[name](d.text, d.lang), d.text) for d in gold] for name in SHOWN}
    columns = {name: score(gold, spans) for name, spans in found.items()}
    columns["lexspan, gold recut"] = score(map(by_the_rules, gold), found[SHOWN[0]])
    print(f"| Text | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for kind in sorted({document.kind for document in gold}):
        cells = sorted({document.cell for document in gold if document.kind == kind})
        for name, some in [*((cell, [cell]) for cell in cells), (f"**{kind}, mean**", cells)]:
            figures = (fmean(scores[cell]["f1"] for cell in some) for scores in columns.values())
            print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gold", type=Path)
    main(read_labelled(parser.parse_args().gold))
