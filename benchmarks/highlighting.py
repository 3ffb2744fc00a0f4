"""Prints what it saves to encode a text once for all labels, and the memory for a long contract.

Usage: python benchmarks/highlighting.py MODEL ANNOTATED.jsonl
"""

import argparse
import resource
import time
from collections.abc import Callable
from pathlib import Path

import lexspan
from lexspan.annotations.corpus import read_annotated

TEXTS, WORDS = 60, 50_000


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(name: str, data: Path) -> None:
    model, texts = lexspan.load(name), [document.text for document in read_annotated(data)]
    some, labels = texts[:: len(texts) // TEXTS + 1], model.labels
    model.highlight(some[0], labels[0])
    apart = seconds(lambda: [model.highlight(text, label) for text in some for label in labels])
    print(f"{len(labels)} labels, one at a time: {apart / len(some) * 1000:.0f} ms a text")
    if model.label_threshold is not None:
        together = seconds(lambda: [model.suggest(text, top=len(labels)) for text in some])
        print(f"All at once: {together / len(some) * 1000:.0f} ms a text, {together / apart:.2f} of that")
    long, found = " ".join((" ".join(texts).split() * 10)[:WORDS]), []
    taken = seconds(lambda: found.extend(model.highlight(long, labels[0])))
    assert all(long[x.start : x.end] == x.text for x in found)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{WORDS:,} words: {taken:.0f} s, {len(found)} highlights, {memory:.0f} MB at the peak")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", metavar="model")
    parser.add_argument("data", type=Path)
    main(**vars(parser.parse_args()))
