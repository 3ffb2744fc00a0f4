"""Prints how well and how fast lexspan suggests and highlights with no training.

Usage: python benchmarks/untrained.py EVIDENCE_FOLDER

data/requests.jsonl, on which its settings were partly chosen, is model-written and model-labelled.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import fmean, median

from scipy.stats import mannwhitneyu

import lexspan
from lexspan.annotations.corpus import read_annotated
from lexspan.annotations.votes import cases_of
from lexspan.core.inputs import read_records, read_toml
from lexspan.evidence.baselines import RANDOM, baseline_tallies
from lexspan.evidence.predictions import predict
from lexspan.evidence.scoring import scores_of, tally
from lexspan.loading import untrained_highlighter

OWN = Path(__file__).with_name("data")
FEWEST_POSITIVES = 20


def ranking(path: Path) -> None:
    """An area that is in neither a story's labels nor its negatives is unknown, and is not scored."""
    labels, stories = read_toml(OWN / "learned-hands.toml"), [record.fields for record in read_records(path)]
    scores = [{x.label: x.score for x in lexspan.suggest(s["text"], labels=labels, top=len(labels))} for s in stories]
    print("| Area | Positives | ROC AUC |\n|---|--:|--:|")
    areas = []
    for label in labels:
        yes, no = (
            [own[label] for own, story in zip(scores, stories, strict=True) if label in story[key]]
            for key in ("labels", "negatives")
        )
        if len(yes) < FEWEST_POSITIVES:
            continue
        areas.append(mannwhitneyu(yes, no).statistic / len(yes) / len(no))
        print(f"| {label} | {len(yes)} | {areas[-1]:.3f} |")
    print(f"| Mean | | {fmean(areas):.3f} |\n")


def marking(path: Path, labels: dict[str, str]) -> list[float]:
    cases = list(cases_of(read_annotated(path)))
    systems = (
        map(tally, cases, predict(untrained_highlighter(tuple(labels.items())), cases)),
        baseline_tallies(RANDOM, cases),
        (tally(case, [range(len(case.document.words))]) for case in cases),
    )
    return [scores_of(tallies)["majority word"]["f1"] for tallies in systems]


def seconds_for_a_request() -> float:
    text = " ".join(" ".join(record.text for record in read_records(OWN / "requests.jsonl")).split()[:200])
    times = []
    for _ in range(11):
        start = time.perf_counter()
        lexspan.suggest(text, top=32)
        times.append(time.perf_counter() - start)
    return median(times)


def main(folder: Path) -> None:
    print(f"200 words, for all 32 areas: {seconds_for_a_request():.2f} s\n")
    ranking(folder / "learned_hands.jsonl.gz")
    corpora = {
        "opp115/test": read_toml(OWN / "opp115.toml"),
        "contractnli": json.loads((folder / "contract_label_descriptions.json").read_bytes())["contractnli"],
    }
    print("| Word F1 | No training | Random | Every word |\n|---|--:|--:|--:|")
    for name, labels in corpora.items():
        print(f"| {name} |" + "".join(f" {f1:.1f} |" for f1 in marking(folder / f"{name}.jsonl.gz", labels)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
