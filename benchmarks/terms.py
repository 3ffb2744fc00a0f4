"""Scores `lexspan.definitions` against publishers' markup and on model-labelled passages, and times long glossaries.

Usage: python benchmarks/terms.py CORPORA

data/terms-gold.jsonl has the offsets of every term that its passages define. A term is found if a span overlaps it.
"""

import argparse
import json
import logging
import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from time import process_time

from reading_data import documents_in

import lexspan

GOLD = Path(__file__).with_name("data") / "terms-gold.jsonl"


def against_markup(corpora: Path) -> None:
    sys.path.insert(0, str(corpora / "tools"))
    from score_references import score

    def predicted(document: dict) -> dict:
        return {"terms": [{"start": x.term.start, "end": x.term.end} for x in lexspan.definitions(document["text"])]}

    for family, layers in score(documents_in(corpora / "data/references/test.jsonl.gz").values(), predicted).items():
        for layer in sorted(layers.keys() & {"terms", "terms precision"}):
            print(f"{family:8}{layer:16}", "  ".join(f"{name} {value:.4g}" for name, value in layers[layer].items()))


def labelled(corpora: Path) -> None:
    counts: dict[str, Counter] = defaultdict(Counter)
    for passage in map(json.loads, GOLD.read_text(encoding="utf-8").splitlines()):
        text = documents_in(corpora / "data" / passage["file"])[passage["id"]]["text"]
        terms = [each.term for each in lexspan.definitions(text)]
        found = [[term.start, term.end] for term in terms if passage["start"] <= term.start < passage["end"]]
        gold = passage["terms"]
        for row in passage["lang"], "all":
            counts[row].update(gold=len(gold), given=len(found), exact=sum(term in found for term in gold))
            counts[row].update(found=overlapping(gold, found), right=overlapping(found, gold))
    for row, own in sorted(counts.items(), key=lambda item: (item[0] == "all", item[0])):
        recall, exact, precision = own["found"] / own["gold"], own["exact"] / own["gold"], own["right"] / own["given"]
        print(f"{row:4}{own['gold']:4} terms  recall {recall:.1%}  exact {exact:.1%}  precision {precision:.1%}")


def overlapping(spans: list[list[int]], others: list[list[int]]) -> int:
    return sum(any(start < other[1] and other[0] < end for other in others) for start, end in spans)


def seconds(text: str, *steps) -> list[float]:
    """The CPU time of each step, at best of three runs. A document keeps what an earlier step worked out."""
    runs = []
    for _ in range(3):
        document, times = lexspan.Document(text), []
        for step in steps:
            start = process_time()
            step(document)
            times.append(process_time() - start)
        runs.append(times)
    return [min(times) for times in zip(*runs, strict=True)]


def glossary(count: int) -> str:
    """A contract that defines so many terms, and uses each."""
    entries = "".join(f'"Service Level {number}" means the level that is agreed.\n' for number in range(count))
    clauses = "".join(f"{n + 2}. The Supplier shall meet Service Level {n} under clause 1.\n" for n in range(count))
    return f"1. Definitions\n{entries}{clauses}"


def time() -> None:
    for count in 1000, 4000, 16000:
        steps = lexspan.outline, lexspan.definitions, partial(lexspan.chunk, links=True)
        _, definitions, chunks = seconds(glossary(count), *steps)
        print(f"{count:6,} terms: definitions {definitions:.3f} s, then chunks with links {chunks:.3f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    corpora = parser.parse_args().corpora
    logging.disable()
    against_markup(corpora)
    labelled(corpora)
    time()
