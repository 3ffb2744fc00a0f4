"""Prints how well and how fast the bundled tagger sorts requests, real and model-written.

Usage: python benchmarks/triage.py DATA_FOLDER

The tagger was trained on none of these. data/requests has short, model-written requests in six languages, and the ids
of the stories in lay_danger that tell of a near deadline. Both are model-labelled.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

import lexspan
from lexspan.annotations.corpus import read_annotated
from lexspan.annotations.votes import cases_of
from lexspan.evidence.predictions import predict, suggestion_counts
from lexspan.evidence.scoring import scores_of, tally
from lexspan.files.inputs import read_records
from lexspan.pipeline.loading import untrained_highlighter
from lexspan.text.counts import Counts

OWN = Path(__file__).with_name("data") / "requests"
SAFETY = "Personal safety"
COLUMNS = "First area right", "Danger found", "No label if not legal", "False alarms", "Labels that are right"


def sorted_requests(path: Path) -> list[dict]:
    """Each with the labels that it gets, and its reasons for a person."""
    requests, start = [record.fields for record in read_records(path)], time.process_time()
    for request in requests:
        found = lexspan.suggest(request["text"])
        request.update(found=[one.label for one in found], reasons=[reason.code for reason in found.reasons])
    print(f"\n{path.name}: {len(requests) / (time.process_time() - start):.0f} requests a CPU second")
    return requests


def print_row(name: str, shares: list[float]) -> None:
    print(f"| {name} |" + "".join(f" {100 * share:.1f} |" for share in shares))


def phrases_and_areas(path: Path) -> None:
    stories, model = read_annotated(path), untrained_highlighter()
    cases = list(cases_of(stories))
    for setup, scores in scores_of(map(tally, cases, predict(model, cases))).items():
        print(f"{path.name}: {setup} F1 {scores['f1']:.1f}")
    print(f"{path.name}: suggested areas F1 {sum(suggestion_counts(model, stories, None).values(), Counts()).f1:.1f}")


def danger_and_deadlines(path: Path) -> None:
    stories, near = sorted_requests(path), (OWN / "near-deadlines.txt").read_text(encoding="utf-8").split()
    groups = {name: [story for story in stories if story["danger"] == name] for name in ("danger", "unclear", "none")}
    groups["near deadline"] = [story for story in stories if story["id"] in near]
    groups["none, and no near deadline"] = [story for story in groups["none"] if story["id"] not in near]
    print("| Stories | Danger | Possible danger | Near deadline | A person sees it |\n|---|--:|--:|--:|--:|")
    for name, own in groups.items():
        raised = [
            fmean(kind in story["reasons"] for story in own) for kind in ("danger", "possible_danger", "deadline")
        ]
        print_row(f"{len(own)} {name}", [*raised, fmean(bool(story["reasons"]) for story in own)])


def first_areas(path: Path) -> None:
    firsts = [([*(x for x in one["found"] if x != SAFETY), None][0], one["areas"]) for one in sorted_requests(path)]
    print(f"First area right: {fmean(first in areas for first, areas in firsts):.1%}")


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


def by_language(path: Path) -> None:
    requests = sorted_requests(path)
    print(f"| Language | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for language in [*sorted({request["lang"] for request in requests}), "all"]:
        print_row(language, figures([request for request in requests if language in (request["lang"], "all")]))


def cold_start() -> tuple[float, float]:
    """The seconds of a new process for one request: on the clock, and of the processor."""
    start, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "lexspan", "highlight", "-"]
    subprocess.run(command, input=b"My landlord kept the deposit.", capture_output=True, check=True)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(data: Path) -> None:
    phrases_and_areas(data / "evidence/lay_spans.jsonl.gz")
    danger_and_deadlines(data / "evidence/lay_danger.jsonl.gz")
    first_areas(data / "evidence/lay_requests.jsonl.gz")
    by_language(OWN / "unseen.jsonl")
    by_language(OWN / "test.jsonl")
    print("\nA cold start: {:.2f} s, and {:.2f} CPU seconds".format(*min(cold_start() for _ in range(3))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
