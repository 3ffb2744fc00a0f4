"""Prints how well lexspan suggests and highlights with no training, on data that people labelled.

Usage: python benchmarks/untrained.py EVIDENCE_FOLDER [--every N]
"""

import argparse
import json
import tomllib
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from scipy.stats import mannwhitneyu

import lexspan
from lexspan.annotations.corpus import read_annotated
from lexspan.annotations.votes import cases_of
from lexspan.evidence.baselines import RANDOM, baseline_tallies
from lexspan.evidence.predictions import predict
from lexspan.evidence.scoring import scores_of, tally
from lexspan.files.inputs import read_records, read_toml
from lexspan.pipeline.loading import untrained_highlighter

OWN = Path(__file__).with_name("data")
FEWEST_POSITIVES = 20
COVERS = {
    "Accidents, Injuries, and Torts (Problems with Others)": ["Torts and compensation"],
    "Crime & Prisons": ["Criminal law"],
    "Estates & Wills": ["Wills, estates and probate", "Trusts/equity", "Guardianship and administration"],
    "Family": ["Family law"],
    "Health": ["Health"],
    "Housing": ["Housing and residential tenancies", "Property law", "Neighbourhood disputes"],
    "Immigration": ["Migration"],
    "Money, Debt, and Consumer Issues": ["Banking and finance", "Consumer law", "Insurance", "Tax"],
    "Small Business and IP": ["Corporate and commercial law", "Intellectual Property"],
    "Traffic and Cars": ["Fines and infringements"],
    "Work and Employment": ["Employees and volunteers"],
}


def ranking(stories: list[dict], scores: list[dict[str, float]], areas: Iterable[str]) -> None:
    """An area that is in neither a story's labels nor its negatives is unknown, and is not scored."""
    print("| Area | Positives | ROC AUC |\n|---|--:|--:|")
    aucs, right, wrong, missed = [], 0, 0, 0
    for area in areas:
        yes, no = (
            [own[area] for own, story in zip(scores, stories, strict=True) if area in story[key]]
            for key in ("labels", "negatives")
        )
        right += sum(score >= 0.5 for score in yes)
        missed += sum(score < 0.5 for score in yes)
        wrong += sum(score >= 0.5 for score in no)
        if len(yes) >= FEWEST_POSITIVES:
            aucs.append(mannwhitneyu(yes, no).statistic / len(yes) / len(no))
            print(f"| {area} | {len(yes)} | {aucs[-1]:.3f} |")
    print(f"| Mean | | {fmean(aucs):.4f} |\n")
    print(f"At 0.5: precision {right / (right + wrong):.1%}, recall {right / (right + missed):.1%},", end=" ")
    print(f"F1 {2 * right / (2 * right + wrong + missed):.1%}\n")


def described(stories: list[dict]) -> None:
    """With a description of each of Learned Hands' own areas."""
    labels = tomllib.loads((OWN / "learned-hands.toml").read_text(encoding="utf-8"))
    found = (lexspan.suggest(story["text"], labels=labels, top=len(labels)) for story in stories)
    ranking(stories, [{one.label: one.score for one in some} for some in found], labels)


def bundled(stories: list[dict]) -> None:
    """With the bundled areas. One of Learned Hands takes the best score of those that it covers."""
    found = [{one.label: one.score for one in lexspan.suggest(story["text"], top=32)} for story in stories]
    ranking(stories, [{area: max(map(own.get, some)) for area, some in COVERS.items()} for own in found], COVERS)
    print(f"Labels a story: {fmean(sum(score >= 0.5 for score in own.values()) for own in found):.2f}")
    print(f"Stories given Personal safety: {fmean(own['Personal safety'] >= 0.5 for own in found):.1%}\n")


def marking(path: Path, labels: dict[str, str]) -> list[float]:
    cases = list(cases_of(read_annotated(path)))
    systems = (
        map(tally, cases, predict(untrained_highlighter(tuple(labels.items())), cases)),
        baseline_tallies(RANDOM, cases),
        (tally(case, [range(len(case.document.words))]) for case in cases),
    )
    return [scores_of(tallies)["majority word"]["f1"] for tallies in systems]


def main(folder: Path, every: int) -> None:
    stories = [record.fields for record in read_records(folder / "learned_hands.jsonl.gz")][::every]
    described(stories)
    bundled(stories)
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
    parser.add_argument("--every", type=int, default=1, metavar="N", help="score one story in so many")
    main(**vars(parser.parse_args()))
