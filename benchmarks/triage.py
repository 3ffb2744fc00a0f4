"""Prints how well and how fast lexspan sorts the requests of a file in data/requests.

Usage: python benchmarks/triage.py [NAME]

The requests are model-written and model-labelled. Choose no setting by them: fit_areas.py cross-validates.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

import lexspan

DATA = Path(__file__).with_name("data") / "requests"
SAFETY = "Personal safety"
COLUMNS = "First area right", "Danger found", "No label if not legal", "False alarms", "Labels that are right"


def figures(requests: list[dict]) -> list[float]:
    """The first area and the false alarms are of the legal requests that tell of no danger."""
    unsafe = [request for request in requests if SAFETY in request["labels"]]
    legal = [request for request in requests if request["labels"] and SAFETY not in request["labels"]]
    return [
        fmean(bool(request["found"]) and request["found"][0] in request["labels"] for request in legal),
        fmean(SAFETY in request["found"] for request in unsafe),
        fmean(not request["found"] for request in requests if not request["labels"]),
        fmean(SAFETY in request["found"] for request in legal),
        fmean(label in request["labels"] for request in requests for label in request["found"]),
    ]


def print_figures(requests: list[dict]) -> None:
    print(f"| Language | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for language in [*sorted({request["lang"] for request in requests}), "all"]:
        own = [request for request in requests if language in (request["lang"], "all")]
        print(f"| {language} |" + "".join(f" {100 * share:.1f} |" for share in figures(own)))


def cold_start() -> tuple[float, float]:
    """The seconds of a new process for one request: on the clock, and of the processor."""
    start, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "lexspan", "highlight", "-"]
    subprocess.run(command, input=b"My landlord kept the deposit.", capture_output=True, check=True)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(name: str = "unseen.jsonl") -> None:
    requests = list(map(json.loads, (DATA / name).read_text(encoding="utf-8").splitlines()))
    lexspan.suggest("A first request opens the model.")
    start = time.process_time()
    for request in requests:
        request["found"] = [one.label for one in lexspan.suggest(request["text"])]
    speed = len(requests) / (time.process_time() - start)
    print_figures(requests)
    print(f"\n{speed:.0f} requests a CPU second")
    print("A cold start: {:.2f} s, and {:.2f} CPU seconds".format(*min(cold_start() for _ in range(3))))


if __name__ == "__main__":
    main(*sys.argv[1:])
