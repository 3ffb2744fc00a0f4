"""Prints how many characters a second each model reads for all its labels, on one thread, from text to cited clauses.

Usage: OMP_NUM_THREADS=1 python benchmarks/clauses.py CONTRACTS.jsonl [--against MODEL]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import lexspan
from lexspan.annotations.corpus import read_annotated

ROUNDS = 5


def speed(find: Callable[[str], object], texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        find(text)
    return sum(map(len, texts)) / (time.process_time() - start)


def main(data: Path, against: str | None) -> None:
    texts = [document.text for document in read_annotated(data)]
    other = lexspan.load(against) if against else None
    ours, theirs = [], []
    for turn in range(ROUNDS):
        ours.append(speed(lexspan.clauses, texts))
        if other:
            theirs.append(speed(other.suggest, [texts[turn]]))
    print(f"lexspan.clauses: {max(ours):,.0f} characters a second")
    if other:
        print(f"{against}: {max(theirs):,.0f}, which is {max(ours) / max(theirs):.0f} times less")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--against", metavar="MODEL", help="a slow model, which reads one contract a round")
    main(**vars(parser.parse_args()))
