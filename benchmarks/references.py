"""Scores `lexspan.references` against publishers' markup and on model-labelled passages, and times it.

Usage: python benchmarks/references.py SHARED_FOLDER [train] [test] [labelled] [find] [speed] [scaling]

    train, test  that part of references/, by its scorer
    labelled     data/references-gold.jsonl: each reference in its passages, with the offset of its target's number
    find         whether each citation that names one unit finds it, in the test outlines and judgments
    speed        references and definitions, beside the outline
    scaling      the time for each reference, as a document grows
"""

import json
import logging
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import Path
from time import process_time

import lexspan

GOLD = Path(__file__).with_name("data") / "references-gold.jsonl"
shared = Path(sys.argv[1])
sys.path.insert(0, str(shared / "tools"))
from score_evidence import read  # noqa: E402
from score_references import score  # noqa: E402


@cache
def records_in(name):
    return {record["id"]: record for record in read(str(shared / "data" / name))}


def predicted(text):
    """A target is the offset of its number, which a heading may stand above."""
    return [
        {"start": x.start, "end": x.end, "target": x.target and text.find(x.target.number or "", x.target.start)}
        for x in lexspan.references(text)
    ]


def against_markup(part):
    records = records_in(f"references/{part}.jsonl.gz").values()
    totals = defaultdict(Counter)
    for family, layers in score(records, lambda record: {"references": predicted(record["text"])}).items():
        for layer in sorted(layers.keys() & {"internal", "external"}):
            row = layers[layer]
            totals[layer].update({name: value * row["n"] if name != "n" else value for name, value in row.items()})
            print(f"{family:14}{layer:10}", "  ".join(f"{name} {value:.4g}" for name, value in row.items()))
    for layer, row in totals.items():
        shares = "  ".join(f"{name} {value / row['n']:.1f}" for name, value in row.items() if name != "n")
        print(f"{'all':14}{layer:10} n {row['n']}  {shares}")


def overlaps(reference, start, end):
    return reference["start"] < end and start < reference["end"]


def labelled():
    """Only the ends of a range are labelled, so the units between them are left out."""
    counts = defaultdict(Counter)
    for passage in map(json.loads, GOLD.read_text(encoding="utf-8").splitlines()):
        found = predicted(records_in(passage["file"])[passage["id"]]["text"])
        runs = (list(run) for _, run in groupby(found, key=itemgetter("start", "end")))
        found = [x for run in runs for x in run[:1] + run[1:][-1:]]
        found = [x for x in found if not any(overlaps(x, *span) for span in passage.get("unscored", ()))]
        own, gold = Counter(), passage["references"]
        for start, end, target in gold:
            matches = [x["target"] for x in found if overlaps(x, start, end)]
            own.update(gold=1, found=bool(matches), internal=target is not None)
            own.update(linked=target is not None and target in matches)
        for x in found:
            matches = [target for start, end, target in gold if overlaps(x, start, end)]
            if matches or passage["start"] <= x["start"] < x["end"] <= passage["end"]:
                own.update(given=1, real=bool(matches), links=x["target"] is not None)
                own.update(right=x["target"] is not None and x["target"] in matches)
        for row in passage["lang"], "all":
            counts[row].update(own)
    for row, own in sorted(counts.items(), key=lambda item: (item[0] == "all", item[0])):
        spans = f"recall {own['found'] / own['gold']:.1%}  precision {own['real'] / own['given']:.1%}"
        links = f"recall {own['linked'] / own['internal']:.1%}  precision {own['right'] / own['links']:.1%}"
        print(f"{row:4}{own['gold']:4} references: {spans}   {own['internal']:4} with a target: {links}")


def find():
    counts = Counter()
    for name in "outline", "judgments", "languages/outline":
        for record in records_in(f"{name}/test.jsonl.gz").values():
            document = lexspan.Document(record["text"])
            units = [unit for unit in lexspan.outline(document) if unit.number and unit.citation]
            uses = Counter(unit.citation for unit in units)
            counts.update(lexspan.find(document, x.citation) == x for x in units if uses[x.citation] == 1)
    print(f"{counts[True]} of {counts.total()} citations find their unit")


def seconds(text):
    """Of the outline, the references and the definitions: the least of three runs."""
    runs = []
    for _ in range(3):
        document, marks = lexspan.Document(text), [process_time()]
        for job in lexspan.outline, lexspan.references, lexspan.definitions:
            job(document)
            marks.append(process_time())
        runs.append([end - start for start, end in pairwise(marks)])
    return [min(times) for times in zip(*runs, strict=True)]


def speed():
    for name in "references/test", "outline/test", "evidence/cuad_whole/test":
        texts = [record["text"] for record in records_in(f"{name}.jsonl.gz").values()]
        outline, references, definitions = map(sum, zip(*map(seconds, texts), strict=True))
        times = f"outline {outline:.2f} s  references {references:.2f} s  definitions {definitions:.2f} s"
        print(f"{name:26}{times}  together {(references + definitions) / outline:.2f} times the outline")


def scaling():
    article = "Article {0}\n1. The seller shall act under paragraph 2.\n2. It is subject to Articles 1 and {0}(1).\n"
    for count in 500, 2000, 8000:
        references = seconds("".join(map(article.format, range(1, count + 1))))[1]
        print(f"{3 * count:6} references  {1e6 * references / (3 * count):.0f} µs each")


logging.disable()
for task in sys.argv[2:] or ["test", "labelled", "find", "speed", "scaling"]:
    print(f"== {task}")
    against_markup(task) if task in ("train", "test") else globals()[task]()
